cimport spritecore_native.arguments as arguments
cimport spritecore_native.box as boxes
cimport spritecore_native.c as c
cimport spritecore_native.masks as masks
cimport spritecore_native.packing as packing
cimport spritecore_native.records as records
cimport spritecore_native.surfaces as surfaces

cdef c.i64 SIDE
cdef object BOOL

cdef class Stencil(masks.Bitmap):
    pass

cdef Stencil unfilled(type kind, c.i64 width, c.i64 height)
cdef Stencil combined(Stencil mask, object other, object dx, object dy, c.i64 table)
