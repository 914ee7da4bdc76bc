cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.records as records

cdef class Box(arguments.CheckedBox):
    pass

cdef inline tuple fields_of(Box box)
cdef inline records.Edges edges_of(object other)
cdef inline Box made(records.Edges edges, object data)
cpdef Box as_box(str name, object value)
cpdef Box trusted_box(c.i64 left, c.i64 top, c.i64 right, c.i64 bottom, object data=*)
