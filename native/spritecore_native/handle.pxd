cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.scene as scene

cdef class Handle:
    cdef readonly object world
    cdef readonly c.i64 id
    cdef actors.Actors _table
    cdef readonly c.i64 _era
    cdef c.i64 _last_row

    cdef void _attach(self, scene.Scene world, c.i64 row)
    cdef c.i64 _row(self) except? -1
    cdef c.f64 _read(self, c.i64 field) except? -1
    cdef void _write(self, c.i64 field, object value)
    cdef void _move_to(self, object x, object y)
