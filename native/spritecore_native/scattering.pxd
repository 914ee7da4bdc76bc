cimport spritecore_native.arguments as arguments
cimport spritecore_native.bands as bands
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.paint_records as paints
cimport spritecore_native.placing as placing
cimport spritecore_native.queues as queues
cimport spritecore_native.records as records
cimport spritecore_native.scene as scene
cimport spritecore_native.surface as surface

cdef class Scatterer(bands.Bands):
    cdef scene.Scene world
    cdef c.Ints corners, steps
    cdef records.Looks looks

    cdef void add(self, c.i64 item, queues.Queue queue) noexcept nogil
    cdef void draw_unpacked(self, records.Target band, records.Edges area, paints.Piece piece, records.Paint paint, records.Brush tools, c.flag is_behind) noexcept nogil
