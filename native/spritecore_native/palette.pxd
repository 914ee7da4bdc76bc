cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c

cdef class Palette:
    cdef readonly object _pixels
    cdef bytes _table
    cdef c.i64 _length
    cdef c.Pixels _colours

cpdef Palette as_palette(object colours)
