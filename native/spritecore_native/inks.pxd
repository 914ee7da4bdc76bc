cimport spritecore_native.blend as blend
cimport spritecore_native.c as c
cimport spritecore_native.ink_records as modes
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef inline lanes.Lanes inverse(lanes.Lanes value) noexcept nogil
cdef inline lanes.Lanes formula(c.i64 mode, lanes.Lanes source, lanes.Lanes under) noexcept nogil
cdef inline c.flag is_tinted(records.Paint paint) noexcept nogil
cdef inline lanes.Lanes tinted(lanes.Lanes source, records.Paint paint) noexcept nogil
cdef inline lanes.Lanes mixed(lanes.Lanes source, lanes.Lanes under, records.Paint paint) noexcept nogil
cdef inline c.i64 composite_simple(records.Target target, c.Pixels onto, records.Strip strip, c.Ints groups, c.i64 count, c.i64 mode) noexcept nogil
cdef void composite_any(records.Target target, c.Pixels onto, records.Strip strip, records.Paint paint, c.Ints groups, c.i64 count) noexcept nogil
cdef void composite(records.Target target, c.i64 x, c.i64 y, records.Strip strip, records.Paint paint, c.flag is_cutout) noexcept nogil
