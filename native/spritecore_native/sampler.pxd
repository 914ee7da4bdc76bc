cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.quads as quads
cimport spritecore_native.records as records

cdef c.u64 warped_word(records.Look look, records.Placement placed, c.i64 x, c.i64 y, c.u64 wanted) noexcept nogil
cdef void sample_warped(records.Look look, records.Placement placed, records.Paint paint, records.Edges area, records.Brush brush) noexcept nogil
cdef inline c.i64 u_at(records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef inline c.i64 v_at(records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef inline lanes.Lanes columns_under(records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef inline lanes.Lanes rows_under(records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef inline lanes.Lanes inside(c.i64 width, c.i64 height, lanes.Lanes u, lanes.Lanes v) noexcept nogil
cdef inline c.flag hit(records.Look look, records.Placement placed, c.i64 x, c.i64 y) noexcept nogil
cdef inline c.u64 solid_word(records.Look look, records.Placement placed, c.i64 x, c.i64 y, c.u64 wanted) noexcept nogil
cdef inline void prefetch_under(records.Look look, records.Placement placed, records.Edges area) noexcept nogil
cdef void sample(records.Look look, records.Placement placed, records.Paint paint, records.Edges area, records.Brush brush) noexcept nogil
cdef inline lanes.Lanes fetch(records.Look look, records.Paint paint, lanes.Lanes u, lanes.Lanes v, lanes.Lanes chosen) noexcept nogil
cdef c.flag touch(records.Look a, records.Placement a_placed, records.Look b, records.Placement b_placed) noexcept nogil
cdef c.flag touch_box(records.Look look, records.Placement placed, records.Edges box) noexcept nogil
