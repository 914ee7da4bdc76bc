cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.paint_records as paints

cdef c.i64 words_for(c.i64 width) noexcept nogil
cdef void clear(c.Words covered, c.i64 width) noexcept nogil
cdef c.u64 expose(c.Words covered, c.i64 x, c.i64 y, c.i64 rows, c.Words words, c.u64 inside, c.flag covers, c.Words out) noexcept nogil
