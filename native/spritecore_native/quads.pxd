cimport spritecore_native.c as c
cimport spritecore_native.records as records

cdef c.i64 AFFINE, FLAT, PROJECTIVE, BILINEAR
cdef c.u32 OUTSIDE
cdef c.f64 TIE_BREAK

cdef inline records.Sides sides_of(c.Reals quad) noexcept nogil
cdef inline c.f64 turn_at(records.Sides sides, c.f64 s, c.f64 t) noexcept nogil
cdef c.i64 kind_of(c.Reals quad, c.flag is_bilinear) noexcept nogil
cdef inline records.Perspective perspective_of(records.Sides sides) noexcept nogil
cdef records.Point point_at(c.Reals quad, c.i64 kind, c.f64 s, c.f64 t) noexcept nogil
cdef inline c.f64 divided(c.f64 value, c.f64 divisor) noexcept nogil
cdef inline c.u32 pixel_at(records.Texels grid, c.f64 s, c.f64 t) noexcept nogil
cdef inline c.u32 projective_pixel(records.Perspective view, records.Texels grid, c.f64 x, c.f64 y) noexcept nogil
cdef inline c.u32 pixel_on_row(records.Sides sides, records.Texels grid, c.f64 x, c.f64 y, c.f64 t) noexcept nogil
cdef inline c.u32 bilinear_pixel(records.Sides sides, records.Texels grid, c.f64 x, c.f64 y) noexcept nogil
cdef inline records.Texels texels_of(records.Look look, records.Placement placed) noexcept nogil
cdef inline records.Point centre_of(records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef c.u32 pixel_under(records.Look look, records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef void pixels_under(records.Look look, records.Placement placed, c.i64 x, c.i64 y, c.i32 count, c.Pixels out) noexcept nogil
