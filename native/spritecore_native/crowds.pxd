cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.records as records
cimport spritecore_native.sweeps as sweeps

cdef c.i64 FIELDS, NEXT, PREVIOUS, BUCKET

@cython.final
cdef class Crowd(sweeps.Barrier):
    cdef sweeps.Barrier rest
    cdef object storage
    cdef c.Ints members, buckets, widest, tallest, heads
    cdef c.i64 capacity, last_bucket
    cdef c.u64 levels

    cdef inline c.i64 bucket_of(self, c.i64 level, c.i64 column, c.i64 row) noexcept nogil
    cdef inline c.flag is_in(self, c.i64 member, records.Edges box) noexcept nogil
    cdef void lift(self, c.i64 member) noexcept nogil
    cdef void place(self, c.i64 member, records.Edges box) noexcept nogil
    cdef inline c.i64 member_near(self, c.i64 level, c.i64 left, c.i64 top, c.i64 right, c.i64 bottom, records.Edges box) noexcept nogil
    cdef inline c.i64 member_in(self, records.Edges box) noexcept nogil
