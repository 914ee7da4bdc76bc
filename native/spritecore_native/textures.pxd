cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.texel_records as formats
cimport spritecore_native.texels as texels
cimport spritecore_native.threads as threads

cdef c.i64 SIDE, PART_PIXELS, SHARED_PIXELS, BRIEF_PIXELS
cdef dict KINDS
cdef object ndarray, empty, UINT8

cdef formats.Layout layout_of(object format, object width, object height, object stride, object flip_y, object opaque) except *
cpdef object bytes_in(str name, object data)
cdef void check_length(formats.Layout layout, c.i64 length) except *
cpdef object palette_table(object palette, c.i64 entries)
cdef c.i64 enough(c.i64 count, c.i64 entries) except -1
cdef object colours_for(formats.Layout layout, object palette)
cdef object target_for(object out, object shape, object data)
cdef object delivered(object target, object out)

cdef class Expansion(threads.Job):
    cdef formats.Layout layout
    cdef c.Bytes data
    cdef c.Longs offsets
    cdef c.Pixels colours, pixels
    cdef c.i64 palette_step, rows, part_rows

    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil

cdef void expand_all(formats.Layout layout, c.Bytes data, object offsets, c.Pixels colours, c.i64 palette_step, c.Pixels pixels, c.i64 most) except *
cdef tuple locate(formats.Layout layout, object data, object offsets)
cdef object palette_tables(object palettes, c.i64 count, c.i64 entries)
