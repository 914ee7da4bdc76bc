cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.packing as packing
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.guard as guard
cimport spritecore_native.lanes as lanes
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.surface as surface

cdef inline lanes.Lanes column_sums(c.Words words, c.i64 rows, c.i64 x) noexcept nogil

cdef class Shimmer:
    cdef guard.Guard guard
    cdef list buffers
    cdef c.Pixels colours, replacements, choices, known, steps, upcoming, spill
    cdef object row_storage
    cdef c.Words words
    cdef c.i64 period, position, row_room

    cdef inline c.u32 search(self, c.u32 pixel) noexcept nogil
    cdef inline lanes.Lanes recolour(self, lanes.Lanes pixels, lanes.Lanes chosen) noexcept nogil
    cdef void learn(self, c.u64 unknown) noexcept nogil
    cdef void deal_steps(self, c.Words words, c.i64 rows, c.i64 width) noexcept nogil
    cdef void deal_choices(self, c.Words words, c.i64 rows, c.i64 width) noexcept nogil
    cdef inline void cover_row(self, records.Target target, c.i64 start, c.u64 word, c.i64 room) noexcept nogil
    cdef void cover(
        self, records.Target target, records.Look look, records.Placement placed, records.Edges area, c.Words words
    ) noexcept nogil
