cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c

cdef c.i64 FLAG_SHIFT

cdef inline c.i64 encode(c.i64 value, c.i64 tiles, c.flag is_square) noexcept nogil
cdef c.i64 decode(c.i64 code) noexcept nogil
cpdef c.i64 checked(str name, object value, c.i64 tiles, c.flag is_square) except -1
