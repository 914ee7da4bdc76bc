cimport spritecore_native.c as c

cdef c.i64 slot_of(c.Ints slots, c.i64 size, c.Longs pairs, c.i64 i) noexcept nogil
