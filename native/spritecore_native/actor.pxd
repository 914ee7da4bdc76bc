cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.box as boxing
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.handle as handle
cimport spritecore_native.playback as playback
cimport spritecore_native.queries as queries
cimport spritecore_native.records as records
cimport spritecore_native.scene as scene
cimport spritecore_native.shapes as shapes
cimport spritecore_native.tracks as tracks

cdef class Actor(handle.Handle):
    cdef c.i64 _step(self) except? -1
    cdef c.i64 _head(self) except? -1
    cdef c.i64 _row_of(self, handle.Handle other) except? -1
