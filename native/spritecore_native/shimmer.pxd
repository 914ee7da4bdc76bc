cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.guard as guard
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.surface as surface

cdef class Shimmer:
    cdef guard.Guard guard
    cdef list buffers
    cdef c.Pixels colours, replacements
    cdef c.Ints shifts
    cdef c.Words known
    cdef c.i64 period, position

    cdef inline c.u32 replacement(self, c.u32 pixel, c.flag is_bgr) noexcept nogil
    cdef c.u32 search(self, c.u32 colour, c.flag is_bgr) noexcept nogil
    cdef void cover(
        self, records.Target target, records.Look look, records.Placement placed, records.Edges area, c.Words words
    ) noexcept nogil
