cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.records as records

cpdef c.i64 coordinate(object name, object value) except? -1
cpdef tuple size_of(object state)
cdef c.i64 anchor_of(c.i64 point, c.i64 natural, c.i64 drawn, c.flag is_flipped) noexcept
cdef records.Edges local_edges(object state)
cdef object as_rect(records.Edges box)
cpdef object upright_rect(object state)
cpdef c.flag is_upright(object state) except -1
