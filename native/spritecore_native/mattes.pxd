cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef void pack_white(c.Pixels pixels, records.Bits mask, c.Words white) noexcept nogil
cdef inline c.u64 runs_through(c.u64 white, c.u64 seeds) noexcept nogil
cdef inline c.i64 sow(c.Words white, c.Words seeds, c.Words stack, c.i64 count, c.i64 word, c.u64 pixels) noexcept nogil
cdef void flood(records.Bits mask, c.Words white, c.Words seeds, c.Words stack) noexcept nogil
cdef void fill(records.Bits mask, c.Pixels pixels)
