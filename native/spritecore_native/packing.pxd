cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef inline c.i64 strips(records.Bits mask) noexcept nogil
cdef inline void pad(records.Bits out) noexcept nogil
cdef void pack_flags(c.Bytes flags, records.Bits out) noexcept nogil
cdef inline c.u64 alpha_bits(lanes.Lanes colours, c.i64 threshold) noexcept nogil
cdef inline c.u64 alpha_word(c.Pixels pixels, c.i64 first, c.i64 count, c.i64 threshold) noexcept nogil
cdef void pack_alpha(c.Pixels pixels, c.i64 pitch, c.i64 threshold, records.Bits out) noexcept nogil
cdef void unpack(records.Bits mask, c.Bytes flags) noexcept nogil
cdef inline void merge(records.Bits a, records.Bits b, c.i64 dx, c.i64 dy, c.i64 table, records.Bits out, c.flag has_a) noexcept nogil
cdef void combine(records.Bits a, records.Bits b, c.i64 dx, c.i64 dy, c.i64 table, records.Bits out) noexcept nogil
cdef void crop(records.Bits mask, c.i64 x, c.i64 y, records.Bits out) noexcept nogil
cdef void fill(records.Bits out) noexcept nogil
cdef void invert(records.Bits mask, records.Bits out) noexcept nogil
cdef void extract(records.Bits mask, c.i64 x, c.i64 y, c.flag flip_x, c.flag flip_y, records.Bits out) noexcept nogil
cdef inline c.u64 columns_of(records.Bits mask, c.i64 strip, c.u64 edge) noexcept nogil
cdef records.Edges bounds(records.Bits mask) noexcept nogil
