cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records

cdef c.i64 number_of(object name) except? -1
cdef c.i64 mixing_of(object name) except? -1
cdef records.Paint paint_of(c.i64 blend, c.f64 opacity, c.u32 tint) noexcept nogil
cdef inline records.Paint ink_of(c.i64 blend, c.i64 mixing, c.f64 opacity, c.u32 tint, c.u32 dark_tint, c.Pixels palette, c.flag has_palette) noexcept nogil
cdef c.flag is_opaque(records.Paint paint) noexcept nogil
