# The C meaning of each name in texel_records.py.
cimport spritecore_native.c as c

cdef enum:
    CI4, CI8, RGBA16, RGBA32, IA4, IA8, IA16, I4, I8

ctypedef struct Layout:
    c.i64 format, bits, width, height, stride, size
    c.flag is_bottom_up
    c.u32 alpha_fill
