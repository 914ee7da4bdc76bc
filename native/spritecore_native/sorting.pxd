cimport cython
cimport spritecore_native.c as c

@cython.final
cdef class Sorter:
    cdef object storage
    cdef c.i64 capacity
    cdef c.Words keys, spare_keys
    cdef c.Ints items, spare_items, starts

    cdef void reserve(self, c.i64 count)
    cdef void sort(self, c.i64 count) noexcept nogil
    cdef void insert_each(self, c.i64 count) noexcept nogil
    cdef void distribute(self, c.i64 count, c.i64 shift) noexcept nogil
