cimport cython
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.decals as decals
cimport spritecore_native.lanes as lanes
cimport spritecore_native.occlusion as occlusion
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef class Bands(threads.Job):
    cdef object storage, brush_storage, whole_storage
    cdef c.i64 threads, room, brush_width, count, area, hiding_area, band_rows, paint_number
    cdef c.flag is_opaque, culls
    cdef records.Target target
    cdef paints.Pieces pieces
    cdef paints.Paints paint_table
    cdef c.Ints tops, bottoms, lists
    cdef c.Words brushes, whole_rows

    cdef void add(self, c.i64 item) noexcept nogil
    cdef void draw_unpacked(self, records.Target band, records.Edges area, paints.Piece piece, records.Brush tools, c.flag is_behind) noexcept nogil
    cdef void use(self, records.Paint paint) noexcept nogil
    cdef void add_look(self, c.i64 item, records.Looks looks, c.i64 look, c.i64 x, c.i64 y) noexcept nogil
    cdef void add_box(self, c.i64 item, c.i64 look, records.Edges box, c.flag is_cutout) noexcept nogil
    @cython.final
    cdef inline c.i64 count_in(self, c.i64 left, records.Edges area, c.flag hides) noexcept nogil
    cdef void reserve(self, c.i64 count)
    cdef void paint(self, records.Target target, c.i64 item_count)
    cdef c.i64 add_batch(self, c.i64 item, c.i64 item_count) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef c.i64 list_crossing(self, c.i64 top, c.i64 bottom, c.Ints numbers) noexcept nogil
    cdef c.i64 find_spans(self, records.Target band, records.Brush tools, c.Ints numbers, c.Ints spans, c.i64 end) noexcept nogil
    @cython.final
    cdef inline void prefetch_cover(self, c.i64 band_top, c.i64 number) noexcept nogil
    @cython.final
    cdef inline void prefetch_groups(self, c.i64 band_top, c.i64 number, c.i64 span) noexcept nogil
    @cython.final
    cdef inline void draw_packed(self, records.Target band, records.Brush tools, c.i64 number, c.i64 span) noexcept nogil
    cdef c.i64 draw_run(self, records.Target band, records.Brush tools, c.Ints numbers, c.Ints spans, c.i64 end) noexcept nogil
