# The C meaning of each name in filter_records.py.
cimport spritecore_native.c as c

ctypedef struct Wrapping:
    c.i64 length
    c.f64 start, step

ctypedef struct Filter:
    Wrapping across, down
    c.flag repeats, smooth, antialias

ctypedef struct Ramp:
    c.i64 start, right, down

ctypedef struct Axis:
    Ramp inside
    c.i64 length
    Ramp texel
    c.i64 texels, sharpness
