cimport spritecore_native.blend as blend
cimport spritecore_native.c as c
cimport spritecore_native.compositing as compositing
cimport spritecore_native.decals as decals
cimport spritecore_native.lanes as lanes
cimport spritecore_native.occlusion as occlusion
cimport spritecore_native.paint_records as paints
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.tints as tints

cdef c.i64 words_for(c.i64 width) noexcept nogil
cdef object new_storage(c.i64 width)
cdef records.Brush brush_in(c.Words words) noexcept nogil
cdef inline void draw_groups(records.Target target, records.Paint paint, records.Decals decal, c.i64 first, c.i64 count, c.i64 x, c.i64 y, c.Pixels tile) noexcept nogil
cdef inline void draw_decal(records.Target target, records.Paint paint, records.Decals decal, records.Edges box, c.Pixels tile) noexcept nogil
cdef void draw_tile(records.Target target, records.Paint paint, records.Brush brush, c.i64 x, c.i64 y, c.i64 rows, c.flag is_cutout) noexcept nogil
cdef void draw_sampled(records.Target target, records.Look look, records.Placement placed, records.Paint paint, records.Brush brush, records.Edges area, c.flag is_behind) noexcept nogil
cdef void draw(records.Target target, records.Look look, records.Placement placed, records.Paint paint, records.Brush brush) noexcept nogil
cdef inline records.Target clipped(records.Target target, records.Edges clip) noexcept nogil
cdef records.Target cut_to(records.Target target, records.Edges box) noexcept nogil
cdef records.Target seen_from(records.Target target, c.i64 x, c.i64 y) noexcept nogil
cdef void overwrite(records.Target target, records.Edges area, c.u32 pixel) noexcept nogil
cdef void fill(records.Target target, records.Edges box, c.u32 pixel, c.i64 mode, records.Brush brush) noexcept nogil
