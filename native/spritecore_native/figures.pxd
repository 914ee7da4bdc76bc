cimport spritecore_native.c as c
cimport spritecore_native.figure_records as figure_records
cimport spritecore_native.lanes as lanes
cimport spritecore_native.magnified as magnified
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records

cdef c.i64 ROWS, COLUMN, FAR, STEEPEST, WIDEST

cdef c.i64 corner_cut(records.Bits mask) noexcept nogil
cdef inline figure_records.Figure figure_of(records.Look look, records.Placement placed, c.Ints cuts) noexcept nogil
cdef figure_records.Figure posed(records.Look look, c.i64 x, c.i64 y, records.Pose pose, c.Ints cuts) noexcept nogil
cdef inline figure_records.Figure cut_to(figure_records.Figure figure, records.Edges box) noexcept nogil
cdef inline c.flag is_solid(figure_records.Figure figure, c.i64 x, c.i64 y) noexcept nogil
cdef inline c.flag are_solid(figure_records.Figure a, figure_records.Figure b, c.i64 x, c.i64 y) noexcept nogil
cdef inline lanes.Lanes solid_lanes(figure_records.Figure figure, c.i64 x, c.i64 y, lanes.Lanes chosen) noexcept nogil
cdef inline c.flag touch_on_span(figure_records.Figure a, figure_records.Figure b, c.i64 x, c.i64 y, c.i64 end) noexcept nogil
cdef inline c.flag is_magnified(figure_records.Figure figure) noexcept nogil
cdef c.flag touch_by_halves(figure_records.Figure a, figure_records.Figure b) noexcept nogil
cdef inline void write_slab(c.Ints slab, c.f64 unit, c.i64 start, c.i64 x_step, c.i64 y_step, c.i64 low, c.i64 high) noexcept nogil
cdef inline void write_octagon(c.Ints slabs, c.f64 unit, figure_records.Figure figure, c.i64 first, c.i64 step) noexcept nogil
cdef inline c.i64 list_spans(c.Ints slabs, c.i64 shift, c.i64 width, c.i64 count, c.Ints spans) noexcept nogil
cdef c.flag touch(figure_records.Figure a, figure_records.Figure b) noexcept nogil
cdef inline c.flag touch_on_rows(figure_records.Figure a, figure_records.Figure b, c.i64 first, c.i64 step, c.i64 count, c.Ints spans) noexcept nogil
