cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.walk_records as w
cimport spritecore_native.walking as walking

@cython.final
cdef class Gaits:
    cdef tuple storage
    cdef c.Longs extents, walks, step_frames, step_ends

    cpdef c.i64 frame_of(self, walking.Town town, c.i64 i) except -1
