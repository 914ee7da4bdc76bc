cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records

cdef inline lanes.Lanes inverse(lanes.Lanes value) noexcept nogil
cdef inline lanes.Lanes formula(c.i64 mode, lanes.Lanes source, lanes.Lanes under) noexcept nogil
cdef inline lanes.Lanes faded_alpha(lanes.Lanes source, records.Paint paint) noexcept nogil
cdef inline lanes.Lanes over_opaque(lanes.Lanes source, lanes.Lanes under, records.Paint paint, c.i64 mode, c.i64 way) noexcept nogil
cdef inline lanes.Lanes over_translucent(lanes.Lanes source, lanes.Lanes under, records.Paint paint) noexcept nogil
cdef inline void draw_group(records.Target target, c.i64 place, c.Pixels pixels, c.i64 start, records.Paint paint, c.i64 mode, c.i64 way) noexcept nogil
cdef inline void copy_inside(records.Target target, records.Paint paint, records.Groups groups, c.i64 way) noexcept nogil
cdef inline void copy_rows(records.Target target, records.Paint paint, paints.Columns columns, c.i64 top, c.i64 rows, c.i64 way) noexcept nogil
cdef void copy_columns(records.Target target, records.Paint paint, paints.Columns columns, c.i64 top, c.i64 rows) noexcept nogil
cdef inline c.i64 draw_usual(records.Target target, records.Paint paint, records.Groups groups, c.Ints others, c.i64 mode, c.i64 way) noexcept nogil
cdef void draw_others(records.Target target, records.Paint paint, records.Groups groups, c.Ints others, c.i64 count, c.flag is_copy) noexcept nogil
cdef inline lanes.Lanes over_any(lanes.Lanes source, lanes.Lanes under, records.Paint paint) noexcept nogil
cdef inline c.i64 general_way(records.Paint paint) noexcept nogil
cdef inline c.i64 draw_whole(records.Target target, records.Paint paint, records.Groups groups, c.Ints others) noexcept nogil
cdef inline c.i64 draw_mixed(records.Target target, records.Paint paint, records.Groups groups, c.Ints others) noexcept nogil
cdef void draw(records.Target target, records.Paint paint, c.Pixels pixels, c.Pixels spots, c.i64 count, c.i64 form, c.i64 x, c.i64 y) noexcept nogil
