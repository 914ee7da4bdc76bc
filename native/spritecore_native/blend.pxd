cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef c.i64 NORMAL, ADD, MULTIPLY, LOOK_AHEAD, GROUP_ROOM
cdef c.i64 BY_ALPHA, BY_PERCENT
cdef c.u32 ALPHA, WHITE

cdef c.i64 number_of(object name) except? -1
cdef records.Paint paint_of(c.i64 blend, c.f64 opacity, c.u32 tint, c.Pixels palette, c.flag has_palette) noexcept nogil
cdef c.i64 mixing_of(object name) except? -1
cdef records.Paint ink_of(c.i64 blend, c.i64 mixing, c.f64 opacity, c.u32 tint, c.u32 dark_tint, c.Pixels palette, c.flag has_palette) noexcept nogil
cdef c.flag hides(records.Look look, records.Paint paint) noexcept nogil
cdef inline lanes.Lanes over(lanes.Lanes source, lanes.Lanes under, lanes.Lanes alpha, c.i64 blend) noexcept nogil
cdef inline lanes.Lanes blended(lanes.Lanes source, lanes.Lanes under, c.i64 blend) noexcept nogil
cdef inline lanes.Lanes over_translucent(lanes.Lanes source, lanes.Lanes under, lanes.Lanes alpha, c.i64 blend) noexcept nogil
cdef inline c.i64 composite_simple(c.Pixels onto, c.flag is_bgr, c.flag has_alpha, records.Strip strip, c.i64 opacity, c.Ints groups, c.i64 count, c.flag is_copy) noexcept nogil
cdef inline c.i64 composite_ordered(records.Target target, c.Pixels onto, records.Strip strip, c.i64 opacity, c.Ints groups, c.i64 count, c.flag is_copy) noexcept nogil
cdef void composite_any(records.Target target, c.Pixels onto, records.Strip strip, records.Paint paint, c.Ints groups, c.i64 count, c.flag is_copy) noexcept nogil
cdef inline c.Pixels lowest_row(records.Target target, c.i64 x, c.i64 y, c.i64 rows) noexcept nogil
cdef inline c.i64 list_groups(records.Strip strip, c.i64 pitch, c.Ints groups) noexcept nogil
cdef void composite(records.Target target, c.i64 x, c.i64 y, records.Strip strip, records.Paint paint, c.flag is_cutout) noexcept nogil
cdef void composite_solid(records.Target target, c.i64 x, c.i64 y, records.Strip strip, c.i64 width) noexcept nogil
