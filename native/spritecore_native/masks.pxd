cimport spritecore_native.arguments as arguments
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.records as records

cdef c.i64 PIECE

cdef inline c.flag floor_piece(c.Reals items, c.i64 count, c.Ints piece) noexcept nogil
cdef inline c.flag copy_piece(c.Ints items, c.i64 count, c.i64 reach, c.Ints piece) noexcept nogil
cdef object hit_points(records.Bits mask, c.i64 left, c.i64 top, object xy)

cdef class Bitmap:
    cdef readonly object _storage
    cdef records.Bits bits
