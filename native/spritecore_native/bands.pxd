cimport cython
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.occlusion as occlusion
cimport spritecore_native.paint_records as paints
cimport spritecore_native.queues as queues
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef c.i64 list_crossing(queues.Queue queue, c.i64 top, c.i64 bottom) noexcept nogil
cdef c.i64 find_spans(queues.Queue queue, records.Target band, c.i64 end) noexcept nogil
cdef inline void prefetch_cover(queues.Queue queue, c.i64 band_top, c.i64 number) noexcept nogil
cdef inline void prefetch_groups(queues.Queue queue, c.i64 band_top, c.i64 number, c.i64 span) noexcept nogil

cdef class Bands(threads.Job):
    cdef queues.Queue queue
    cdef c.i64 threads, queue_count, batch, item_count, first, end, needed, band_rows
    cdef records.Target target

    cdef void add(self, c.i64 item, queues.Queue queue) noexcept nogil
    cdef void draw_unpacked(self, records.Target band, records.Edges area, paints.Piece piece, records.Paint paint, records.Brush tools, c.flag is_behind) noexcept nogil
    cdef void reserve(self, c.i64 room, c.i64 width, c.i64 count)
    cdef void paint(self, records.Target target, c.i64 item_count)
    cdef void fill(self, queues.Queue queue) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef void run_from(self, queues.Queue queue, c.i64 part, c.i64 distance) noexcept nogil
    @cython.final
    cdef inline void draw_packed(self, queues.Queue queue, c.i64 band_top, c.i64 number, c.i64 span) noexcept nogil
    cdef c.i64 draw_run(self, queues.Queue queue, records.Target band, c.i64 start, c.i64 end) noexcept nogil
