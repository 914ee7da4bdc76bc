cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records

cdef c.flag look_up(c.Pixels pixels, c.Bytes indices, c.i64 count, c.Pixels palette, c.Pixels out) noexcept nogil
cdef inline lanes.Lanes tinted(lanes.Lanes source, records.Paint paint) noexcept nogil
cdef void tint(c.Pixels pixels, c.i64 count, records.Paint paint, c.Pixels out) noexcept nogil
