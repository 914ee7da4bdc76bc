cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.transfers as transfers

cdef object PYGAME, SURFACE, GET_SIZE, GET_PITCH, GET_SHIFTS, GET_KEY, GET_ADDRESS, MUST_LOCK

@cython.final
cdef class View:
    cdef object owner
    cdef c.Pixels pixels
    cdef c.i64 width, height, pitch
    cdef c.flag is_bgr, has_alpha
    cdef c.u32 key

    cdef void convert(self)

cpdef tuple checked_size(object surface)
cdef View view_of(object surface)
