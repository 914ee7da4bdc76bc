cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef inline c.i64 strips(records.Bits mask) noexcept nogil
cdef inline c.flag hit(records.Bits mask, c.i64 x, c.i64 y) noexcept nogil
cdef void hit_many(records.Bits mask, c.i64 left, c.i64 top, c.Ints xy, c.i64 total, c.Bytes hits) noexcept nogil
cdef inline c.u64 window(records.Bits mask, c.i64 x, c.i64 y) noexcept nogil
cdef inline c.flag overlap(records.Bits a, records.Bits b, c.i64 dx, c.i64 dy) noexcept nogil
cdef c.i64 overlap_area(records.Bits a, records.Bits b, c.i64 dx, c.i64 dy) noexcept nogil
cdef records.Edges overlap_box(records.Bits a, records.Bits b, c.i64 dx, c.i64 dy) noexcept nogil
cdef c.flag any_in_box(records.Bits mask, records.Edges box) noexcept nogil
cdef c.i64 count(records.Bits mask) noexcept nogil
