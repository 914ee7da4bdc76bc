cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.masks as masks
cimport spritecore_native.records as records

cdef c.i64 LEFT, RIGHT, ROW, LINK, RUN
cdef c.i64 AREA, FIRST, PIECE
cdef object new_tuple, empty, zeros, INT32, INT64

cdef inline c.u64 changes(records.Bits mask, c.i64 strip, c.i64 y) noexcept nogil
cdef c.i64 count_runs(records.Bits mask) noexcept nogil
cdef inline c.i64 root_of(c.Ints runs, c.i64 run) noexcept nogil
cdef c.i64 join_runs(records.Bits mask, c.i64 reach, c.Ints runs) noexcept nogil
cdef void gather_pieces(c.Ints runs, c.i64 size, c.i64 total, c.Longs pieces) noexcept nogil
cdef void paint(c.Ints runs, c.i64 run, c.i64 x, c.i64 y, records.Bits out) noexcept nogil
cdef inline c.i64 step_x(c.i64 heading) noexcept nogil
cdef c.i64 trace(records.Bits mask, c.i64 start_x, c.i64 start_y, c.Longs points, c.i64 room) noexcept nogil
cdef object outline_from(records.Bits mask, c.i64 x, c.i64 y, c.i64 room)

cdef class Pieces:
    cdef readonly masks.Bitmap _source
    cdef readonly object _table, _connectivity
    cdef object run_array
    cdef c.Ints runs
    cdef c.Longs pieces
    cdef c.i64 total

    cpdef object _piece(self, c.i64 piece, object mask_type, object pair_type)
