cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.bands as bands
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.lanes as lanes
cimport spritecore_native.paint_records as paints
cimport spritecore_native.queues as queues
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes
cimport spritecore_native.sorting as sorting
cimport spritecore_native.threads as threads

cdef c.i64 PART_ROWS, CACHED_STEPS

cdef inline c.flag is_filtered(c.i64 state) noexcept nogil

cdef class Lookout(threads.Job):
    cdef actors.Actors table
    cdef records.Edges clip
    cdef object storage
    cdef c.i64 room
    cdef c.Ints rows, ends

    cdef c.i64 search(self, actors.Actors table, records.Edges clip, c.i64 thread_count) except -1
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil

cdef class Painter(bands.Bands):
    cdef actors.Actors table
    cdef Lookout lookout
    cdef c.Ints rows
    cdef sorting.Sorter sorter
    cdef c.u32 layers

    cdef void draw(self, records.Target target, c.u32 layers)
    cdef void sort(self, c.i64 count) noexcept nogil
    @cython.final
    cdef inline c.flag are_painted_alike(self, c.i64 row, c.i64 other) noexcept nogil
    @cython.final
    cdef inline records.Paint paint_of(self, c.i64 row) noexcept nogil
    cdef void add(self, c.i64 item, queues.Queue queue) noexcept nogil
    cdef void draw_unpacked(self, records.Target band, records.Edges area, paints.Piece piece, records.Paint paint, records.Brush tools, c.flag is_behind) noexcept nogil
