cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records

cdef c.i64 NOTHING, GROUND, NOBODY

cdef class Barrier:
    cdef c.flag exists

    cdef c.i64 find(self, records.Edges box, c.i64 skip) noexcept nogil
    cdef c.i64 find_between(self, c.i64 left, c.i64 top, c.i64 right, c.i64 bottom, c.i64 skip) noexcept nogil
    cdef c.flag is_near(self, records.Edges box, c.i64 skip) noexcept nogil
    cdef c.i64 depth(self, c.i64 x, c.i64 y, c.i64 skip) noexcept nogil
    cdef void enter(self, c.i64 searches)
    cdef void leave(self)

cdef Barrier OPEN

cdef inline c.flag is_large(records.Edges box) noexcept nogil
cdef c.i64 surface(Barrier platforms, records.Edges row, c.i64 skip) noexcept nogil
cdef inline c.i64 obstacle(Barrier solid, Barrier platforms, records.Edges box, c.i64 dx, c.i64 dy, c.i64 skip) noexcept nogil
cdef inline c.flag is_clear(Barrier solid, Barrier platforms, records.Edges box, c.i64 dx, c.i64 dy, c.i64 skip) noexcept nogil
cdef solid_records.Travel travel(Barrier solid, Barrier platforms, records.Edges box, c.i64 dx, c.i64 dy, c.i64 skip) noexcept nogil
cdef records.Edges first_pixel(Barrier solid, records.Edges box, c.i64 skip) noexcept nogil
