cimport cython
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.decals as decals
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records

@cython.final
cdef class Queue:
    cdef Queue following
    cdef object storage
    cdef c.i64 room, width, batch, count, area, hiding_area, paint_number, paint_key
    cdef c.flag is_opaque
    cdef records.Edges clip
    cdef paints.Pieces pieces
    cdef paints.Paints paint_table
    cdef c.Ints tops, bottoms, numbers, spans
    cdef c.Words whole_rows
    cdef records.Brush brush

    cdef void start(self, c.i64 batch, records.Edges clip) noexcept nogil
    cdef void use(self, records.Paint paint, c.i64 key) noexcept nogil
    cdef void add_look(self, c.i64 item, records.Looks looks, c.i64 look, c.i64 x, c.i64 y) noexcept nogil
    cdef void add_box(self, c.i64 item, c.i64 look, records.Edges box, c.flag is_cutout) noexcept nogil
    cdef inline c.i64 count_in(self, c.i64 left, records.Edges area, c.flag hides) noexcept nogil
