cimport cython
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.packing as packing
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records

@cython.final
cdef class Rack:
    # Not `object`, which the collector could clear before `__dealloc__` reads it.
    cdef bytearray storage
    cdef records.Decals decals
    cdef c.i64 count

cdef c.flag is_cutout(c.Pixels pixels, c.i64 count) noexcept nogil
cdef inline c.i64 pack_row(c.Pixels source, c.i64 start, c.i64 step, c.u64 word, c.i64 spot, c.Pixels pixels, c.Pixels spots, c.i64 count) noexcept nogil
cdef c.i64 pack_tile(records.Brush brush, c.i64 rows) noexcept nogil
cdef c.i64 find_starts(records.Bits cover, c.Ints starts) noexcept nogil
cdef void find_cover(records.Look look, records.Bits cover, c.Words spare) noexcept nogil
cdef void copy_indices(records.Look look, c.Pixels spots, c.i64 count, c.Bytes indices) noexcept nogil
cdef c.flag fill(records.Look look) noexcept nogil
cdef c.flag prepare(records.Look look) noexcept nogil
