cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.c as c
cimport spritecore_native.handle as handle
cimport spritecore_native.tracks as tracks

@cython.final
cdef class Playback:
    cdef readonly handle.Handle actor
    cdef readonly c.i64 id, _era

    cdef c.i64 namesake(self) except? -1
    cdef c.i64 find(self) except? -1
    cdef c.i64 track(self) except? -1
    cdef c.i64 step(self) except? -1
    cdef c.flag has_state(self, c.i64 bit) except? -1
    cdef void pace(self, c.f64 speed, c.flag is_paused)
