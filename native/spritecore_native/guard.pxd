cimport cython
cimport spritecore_native.c as c

@cython.final
cdef class Guard:
    cdef str name
    cdef c.i64 depth
    cdef c.u64 owner
    cdef c.flag nests, is_shared
    cdef public object precondition

    cdef void check(self)
    cdef void check_idle(self)
    cdef void enter(self)
    cdef c.flag share(self) except -1
    cdef void leave(self) noexcept
    cdef object refusal(self)
