cimport spritecore_native.actors as actors
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes
cimport spritecore_native.sorting as sorting
cimport spritecore_native.threads as threads

cdef c.i64 ROW, LOOK, FIRST_BAND, LAST_BAND, HIDES, FIELDS, SHORTEST_RUN

cdef inline c.flag is_filtered(c.i64 state) noexcept nogil

cdef class Painter(threads.Job):
    cdef actors.Actors table
    cdef sorting.Sorter sorter
    cdef object sprite_storage, bin_storage, brush_storage
    cdef c.i64 threads, sprite_room, bin_room, brush_width, area, binned, band_rows
    cdef c.u32 layers
    cdef records.Target target
    cdef c.Ints sprites, bins
    cdef c.Words brush_words
    cdef c.Pixels brush_pixels

    cdef void reserve_sprites(self, c.i64 count)
    cdef void draw(self, records.Target target, c.u32 layers)
    cdef records.Paint paint_of(self, c.i64 row) noexcept nogil
    cdef c.i64 gather(self) noexcept nogil
    cdef void bin(self, c.i64 count, c.i64 bands) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef void prefetch(self, records.Target band, c.i64 soon, c.i64 later, c.i64 lines) noexcept nogil
    cdef void draw_sprite(self, records.Target band, c.i64 sprite, records.Brush tools, c.flag is_behind) noexcept nogil
