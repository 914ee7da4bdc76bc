cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.guard as guard
cimport spritecore_native.quads as quads
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler

cdef art.Art art_of(object source)

cdef class Surface:
    cdef readonly c.i64 width, height
    cdef readonly str order
    cdef guard.Guard guard
    cdef object memory, brush_storage
    cdef c.f64 camera_x, camera_y
    cdef records.Target target
    cdef records.Brush brush

    cdef records.Target view(self, object camera)
    cdef void fill_edges(self, records.Edges box, c.u32 pixel, object mode)
    cdef records.Paint check_paint(self, object mode, object mixing, object opacity, object tint, object dark_tint, object palette)
    cdef void draw_filtered(self, records.Look look, records.Placement placed, records.Paint paint, filters.Filter filter)
    cdef void draw_look(self, records.Look look, records.Placement placed, records.Paint paint)
