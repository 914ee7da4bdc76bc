cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.decals as decals
cimport spritecore_native.masks as masks
cimport spritecore_native.packing as packing
cimport spritecore_native.records as records

cdef dict KINDS

cpdef c.i64 kind_number(object name) except -1
cdef records.Edges turned(records.Edges box, c.i64 flips, c.i64 mirror_x, c.i64 mirror_y) noexcept nogil

@cython.final
cdef class Art:
    cdef object storage
    cdef list buffers
    cdef records.Looks looks

    cdef records.Bits keep(self, records.Bits source, records.Edges part, c.i64 flips)

@cython.final
cdef class Reel:
    cdef readonly tuple arts, frames, ends
    cdef readonly c.flag loops
