cimport spritecore_native.arguments as arguments
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef c.i64 PIECE, PART

cdef inline c.flag copy_piece(c.Ints items, c.i64 count, c.i64 reach, c.Ints piece) noexcept nogil
cdef object hit_many(records.Bits mask, c.i64 left, c.i64 top, object xy)

cdef class Probe(threads.Job):
    cdef records.Bits mask
    cdef c.i64 left, top, total, part_size
    cdef object points, answers
    cdef c.flag is_narrow, is_wide, is_doubtful
    cdef c.Ints ints
    cdef c.Longs longs
    cdef c.Reals reals
    cdef c.Bytes hits

    cdef c.i64 prepare(self, object xy, c.i64 part_size) except -1
    cdef object result(self)
    cdef void test(self, c.Ints xy, c.i64 count, c.Bytes hits) noexcept nogil
    cdef c.flag narrow(self, c.i64 start, c.i64 count, c.Ints piece) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
