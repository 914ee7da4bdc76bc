# The C meaning of each name in c.py.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef float f32
ctypedef double f64
ctypedef bint flag
ctypedef uint8_t* Bytes
ctypedef uint16_t* Shorts
ctypedef int32_t* Ints
ctypedef int64_t* Longs
ctypedef uint32_t* Pixels
ctypedef uint64_t* Words
ctypedef double* Reals
ctypedef object Array
ctypedef object Table

cdef extern from "c.h":
    const bint COMPILED "1"
    Bytes bytes_of "sc_address"(object array) except? NULL
    Shorts shorts_of "sc_address"(object array) except? NULL
    Ints ints_of "sc_address"(object array) except? NULL
    Longs longs_of "sc_address"(object array) except? NULL
    Pixels pixels_of "sc_address"(object array) except? NULL
    Words words_of "sc_address"(object array) except? NULL
    Reals reals_of "sc_address"(object array) except? NULL
    object new_bytes "sc_new_bytes"(i64 size)
    Pixels pixels_from "sc_pixels_from"(object address, i64 count) except? NULL
    f64 plain_real "sc_plain_real"(object number)
    f64 real "sc_real"(object number) except? -1
    u64 thread_id "PyThread_get_thread_ident"() nogil
    int handle_signals "PyErr_CheckSignals"() except -1

cdef extern from "c.h" nogil:
    Ints stack_ints "sc_stack_ints"(i64 count)
    Words stack_words "sc_stack_words"(i64 count)
    Words allocate "sc_allocate"(i64 count)
    void free(Words words)
    flag is_null "!"(Words words)
    flag is_rare "sc_is_rare"(flag condition)
    Reals NO_REALS "NULL"
    Bytes NO_BYTES "NULL"
    Pixels NO_PIXELS "NULL"
    Bytes bytes_at "sc_at"(Bytes items, i64 index)
    Ints ints_at "sc_at"(Ints items, i64 index)
    Longs longs_at "sc_at"(Longs items, i64 index)
    Pixels pixels_at "sc_at"(Pixels items, i64 index)
    Words words_at "sc_at"(Words items, i64 index)
    Reals reals_at "sc_at"(Reals items, i64 index)

    u32 two_bytes "sc_two_bytes"(Bytes items, i64 index)
    u32 four_bytes "sc_four_bytes"(Bytes items, i64 index)
    void copy_bytes "memcpy"(Bytes target, Bytes source, i64 size)
    void copy_pixels "memcpy"(Pixels target, Pixels source, i64 size)
    void copy_to_pixels "memcpy"(Pixels target, Bytes source, i64 size)
    void copy_from_pixels "memcpy"(Bytes target, Pixels source, i64 size)

    i64 popcount "sc_popcount"(u64 word)
    i64 lowest_bit "__builtin_ctzll"(u64 word)
    i64 highest_bit "sc_highest_bit"(u64 word)
    u64 low_bits "sc_low_bits"(i64 count)
    u64 reverse_bits "sc_reverse_bits"(u64 word)

    i64 floor "sc_floor"(f64 value)
    i32 floor_small "sc_floor_small"(f64 value)
    f64 fabs(f64 value)
    f32 fabs32 "fabsf"(f32 value)
    f64 fmod(f64 value, f64 divisor)
    f64 sqrt(f64 value)

    void prefetch_pixels "sc_prefetch"(Pixels items, i64 index)
    void prefetch_ints "sc_prefetch"(Ints items, i64 index)
    void prefetch_reals "sc_prefetch"(Reals items, i64 index)
    void prefetch_longs "sc_prefetch"(Longs items, i64 index)
    void prefetch_words "sc_prefetch"(Words items, i64 index)
    i64 atomic_read "sc_atomic_read"(Longs cells, i64 index)
    i64 atomic_add "sc_atomic_add"(Longs cells, i64 index, i64 amount)
    i64 atomic_swap "sc_atomic_swap"(Longs cells, i64 index, i64 value)
    void pause "sc_pause"()
    void yield_core "sched_yield"()
    i64 nanoseconds "sc_nanoseconds"()
    flag cpu_has_avx2 "sc_cpu_has_avx2"()

cdef inline Bytes bytes_in(Words words) noexcept nogil: return <Bytes>words
cdef inline Ints ints_in(Words words) noexcept nogil: return <Ints>words
cdef inline Pixels pixels_in(Words words) noexcept nogil: return <Pixels>words
cdef inline u64 shift_left(u64 word, i64 count) noexcept nogil: return word << count
cdef inline u64 unsigned_of(i64 value) noexcept nogil: return <u64>value
cdef inline i32 wrap32(i64 value) noexcept nogil: return <i32>value
cdef inline f64 single(f64 value) noexcept nogil: return <float>value
cdef inline f32 to_f32(f64 value) noexcept nogil: return <f32>value
cdef inline i32 truncate32(f32 value) noexcept nogil: return <i32>value
cdef inline f64 to_real(i64 value) noexcept nogil: return value

cdef extern from * nogil:
    """
    #define sc_quotient(a, b) ((a) / (b))
    #define sc_ratio(a, b) ((double)(a) / (b))
    #define sc_remainder(a, b) ((a) % (b))
    """
    i64 quotient "sc_quotient"(i64 value, i64 divisor)
    i64 remainder "sc_remainder"(i64 value, i64 divisor)
    f64 ratio "sc_ratio"(f64 value, f64 divisor)
    f32 ratio32 "sc_quotient"(f32 value, f32 divisor)

cdef extern from "c.h":
    ctypedef void* Lock
    object new_lock "sc_new_lock"()
    Lock lock_of "sc_lock_of"(object handle)
    void wait "sc_wait"(Lock lock) nogil
    void signal "PyThread_release_lock"(Lock lock) nogil
    flag atomic_replace "sc_atomic_replace"(Longs cells, i64 index, i64 old, i64 new) nogil
