cimport cython
cimport spritecore_native.art as art
cimport spritecore_native.bands as bands
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.filter_records as filters
cimport spritecore_native.filtering as filtering
cimport spritecore_native.hud_elements as hud_elements
cimport spritecore_native.hud_layout as hud_layout
cimport spritecore_native.hud_records as hud
cimport spritecore_native.paint_records as paints
cimport spritecore_native.placing as placing
cimport spritecore_native.queues as queues
cimport spritecore_native.records as records
cimport spritecore_native.surface as surface

cdef filters.Wrapping wrapping_of(c.i64 length, c.i64 step, c.flag is_flipped, c.flag from_corner, c.flag is_smooth) noexcept nogil

cdef class HudPainter(bands.Bands):
    cdef hud.Table table
    cdef list arts
    cdef dict numbers
    cdef object known, look_storage
    cdef records.Looks looks
    cdef c.Ints program, stamps
    cdef c.Reals camera
    cdef c.flag trims

    cdef c.i64 list_stamps(self, c.Ints slots, c.i64 count, c.Ints known) noexcept nogil
    cdef void resolve(self, object owner, c.Ints stamp) except *
    cdef records.Placement placement(self, c.Ints stamp, records.Edges box) noexcept nogil
    cdef void add(self, c.i64 item, queues.Queue queue) noexcept nogil
    @cython.final
    cdef inline c.flag is_plain(self, c.Ints stamp, records.Edges box) noexcept nogil
    @cython.final
    cdef inline records.Edges image_box(self, c.Ints stamp, records.Edges box) noexcept nogil
    @cython.final
    cdef inline c.u32 tint_of(self, c.Ints stamp) noexcept nogil
    cdef void draw_unpacked(self, records.Target band, records.Edges area, paints.Piece piece, records.Paint paint, records.Brush tools, c.flag is_behind) noexcept nogil
    cdef void draw_filtered(self, records.Target band, records.Edges area, c.Ints stamp, records.Paint paint, records.Brush tools) noexcept nogil
