cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.scene as scene
cimport spritecore_native.shapes as shapes
cimport spritecore_native.surface as surface

cdef c.i64 SOLID

@cython.final
cdef class Tracer:
    cdef actors.Actors table
    cdef surface.Surface canvas
    cdef object camera
    cdef records.Target target
    cdef records.Paint paint
    cdef records.Brush tools
    cdef object storage
    cdef c.u32 layers, pixel

    cdef void trace_actor(self, c.i64 row, c.i64 kind) noexcept nogil
    cdef void fill(self, c.i64 left, c.i64 top, c.i64 right, c.i64 bottom) noexcept nogil
    cdef void outline(self, records.Edges box) noexcept nogil
    cdef void shade(self, records.Look look, records.Placement placed) noexcept nogil
