cimport spritecore_native.c as c
cimport spritecore_native.figure_records as figure_records
cimport spritecore_native.records as records

cdef inline records.Edges pixels_under(figure_records.Figure figure) noexcept nogil
cdef inline records.Edges solid_part(records.Bits mask, records.Edges part) noexcept nogil
cdef inline c.i64 pixel_after(c.f64 place) noexcept nogil
cdef records.Edges solid_area(figure_records.Figure figure) noexcept nogil
