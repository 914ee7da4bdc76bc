cimport spritecore_native.c as c

cdef c.i64 SOUND, OUTSIDE, UNENDED, ENDLESS

cdef c.i64 unpack_column(
    c.Bytes data, c.i64 size, c.i64 at, c.i64 x, c.i64 width, c.i64 height,
    c.Pixels palette, c.Pixels pixels, c.Bytes indices,
) noexcept nogil
cdef c.i64 put_post(c.Bytes out, c.i64 at, c.i64 start, c.i64 length) noexcept nogil
cdef c.i64 pack_column(
    c.Bytes indices, c.Bytes solid, c.i64 x, c.i64 width, c.i64 height, c.Bytes out, c.i64 at
) noexcept nogil
