cimport cython
cimport spritecore_native.c as c

@cython.final
cdef class Guard:
    cdef str name
    cdef c.i64 depth
    cdef c.u64 owner

    cdef void check(self)
    cdef void enter(self)
    cdef void leave(self) noexcept
