cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.guard as guard
cimport spritecore_native.placing as placing
cimport spritecore_native.quads as quads
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.strokes as strokes
cimport spritecore_native.threads as pool
cimport spritecore_native.transfers as transfers

cdef object ZERO, ONE

cdef art.Art art_of(object source)
cdef records.Matrix matrix_of(object scale, object rotation, object skew)

cdef class Surface:
    cdef readonly c.i64 width, height, threads
    cdef readonly object _threads_asked
    cdef readonly str order
    cdef guard.Guard _guard
    cdef object _memory
    cdef c.f64 _camera_x, _camera_y
    cdef records.Target _target

    cdef records.Target _view(self, object camera)
    cdef void _fill(self, records.Edges box, c.u32 pixel, object mode)
    cdef records.Paint _check_paint(self, object mode, object mixing, object opacity, object tint, object dark_tint, object palette)
    cdef void _apply(self, strokes.Stroke job, records.Edges box)
