cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.blend as blending
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.compositing as compositing
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.surface as surface
cimport spritecore_native.threads as threads
cimport spritecore_native.tile_codes as tile_codes

cdef c.i64 BLANK, MOST_COLUMNS

@cython.final
cdef class Atlas:
    cdef readonly c.i64 count, width, height
    cdef c.i64 strips, pitch, code_shift
    cdef readonly object source
    cdef object storage
    cdef c.Pixels pixels, spots
    cdef c.Bytes forms

cdef class Tiling:
    cdef readonly c.i64 columns, rows, threads
    cdef readonly object _codes
    cdef readonly Atlas _atlas
    cdef object tile_set, shown_storage
    cdef c.Ints codes
    cdef c.i64 beyond, mode, mix
    cdef c.f64 factor_x, factor_y, strength
    cdef c.flag repeats

    @cython.final
    cdef inline c.i64 code_in(self, c.i64 column, c.i64 row) noexcept nogil
    cdef c.i64 admit(self, str name, object tile) except -1

@cython.final
cdef class Rows(threads.Job):
    cdef Tiling layer
    cdef Atlas atlas
    cdef object storage
    cdef c.Ints shown
    cdef c.Pixels pixels
    cdef records.Target target
    cdef records.Paint paint
    cdef c.flag is_opaque
    cdef c.i64 parts

    cdef void draw_tiles(self, c.i64 row, c.i64 first, c.i64 end, c.i64 top, c.i64 rows) noexcept nogil
    cdef inline void draw_strip(self, c.i64 start, c.i64 form, c.i64 x, c.i64 y, c.i64 rows) noexcept nogil
