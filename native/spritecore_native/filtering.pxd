cimport spritecore_native.brush as brushes
cimport spritecore_native.c as c
cimport spritecore_native.filter_records as filters
cimport spritecore_native.lanes as lanes
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler

cdef c.f64 MOST_TEXELS

cdef filters.Filter covering(c.i64 width, c.i64 height, c.flag repeats, c.flag smooth, c.flag antialias) noexcept nogil
cdef records.Edges reach(records.Placement placed, c.flag antialias) noexcept nogil
cdef inline filters.Ramp scaled(filters.Ramp ramp, c.f64 factor, c.f64 shift) noexcept nogil
cdef inline c.i64 value_at(filters.Ramp ramp, c.i64 i, c.i64 j) noexcept nogil
cdef filters.Axis axis_of(filters.Ramp ramp, filters.Wrapping wrapping, c.i64 texels, c.i64 span, filters.Filter filter) noexcept nogil
cdef inline lanes.Lanes clamp(lanes.Lanes value, c.i64 highest) noexcept nogil
cdef inline lanes.Lanes coverage(filters.Axis axis, c.i64 i, c.i64 j, c.flag antialias) noexcept nogil
cdef inline c.i64 wrapped(c.i64 value, c.i64 period) noexcept nogil
cdef inline lanes.Lanes position(filters.Axis axis, c.i64 i, c.i64 j, c.flag repeats) noexcept nogil
cdef inline lanes.Lanes following(filters.Axis axis, lanes.Lanes texel) noexcept nogil
cdef inline lanes.Lanes share(filters.Axis axis, lanes.Lanes place) noexcept nogil
cdef inline lanes.Lanes with_alpha(lanes.Lanes colours, lanes.Lanes alpha) noexcept nogil
cdef inline lanes.Lanes between(lanes.Lanes a, lanes.Lanes b, lanes.Lanes share_of_b) noexcept nogil
cdef inline lanes.Lanes fetch(records.Look look, records.Paint paint, lanes.Lanes u, lanes.Lanes v, lanes.Lanes chosen) noexcept nogil
cdef inline lanes.Lanes colours_at(records.Look look, records.Paint paint, filters.Filter filter, filters.Axis across, filters.Axis down, c.i64 i, c.i64 j) noexcept nogil
cdef void draw(records.Target target, records.Look look, records.Placement placed, records.Paint paint, filters.Filter filter, records.Brush brush, records.Edges area) noexcept nogil
