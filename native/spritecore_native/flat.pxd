cimport spritecore_native.art as art
cimport spritecore_native.bits as bits
cimport spritecore_native.blend as blend
cimport spritecore_native.brush as brush
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.finders as finders
cimport spritecore_native.flat_records as flat_records
cimport spritecore_native.ground as ground
cimport spritecore_native.masks as masks
cimport spritecore_native.movers as movers
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.solids as solids
cimport spritecore_native.surface as surface
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.texel_records as formats
cimport spritecore_native.texels as texels

cdef c.i64 REACH, STEP, MOST_BOXES, MOST_SIDE, BLENDS
cdef finders.Finder FINDERS

cdef inline c.flag is_near(c.i64 x, c.i64 y) noexcept nogil
cdef inline c.i64 draw(records.Target target, records.Look look, c.i64 x, c.i64 y, records.Pose pose, c.f64 opacity, c.i64 mode, c.i64 tint) noexcept nogil

# Permanent: see flat.py.
cdef c.i64 mask_hit(masks.Bitmap mask, c.i64 x, c.i64 y) noexcept nogil
cdef c.i64 mask_hits(masks.Bitmap mask, c.Ints xy, c.i64 xy_size, c.Bytes out, c.i64 out_size) noexcept nogil
cdef c.i64 mask_overlaps(masks.Bitmap mask, masks.Bitmap other, c.i64 dx, c.i64 dy) noexcept nogil
cdef c.i64 mask_overlap_area(masks.Bitmap mask, masks.Bitmap other, c.i64 dx, c.i64 dy) noexcept nogil
cdef c.i64 frame_box(art.Art frame, c.i64 flips, c.i64 is_solid, c.Reals out, c.i64 size) noexcept nogil
cdef c.i64 frames_touch(art.Art frame, c.i64 flips, art.Art other, c.i64 other_flips, c.i64 dx, c.i64 dy) noexcept nogil
cdef c.i64 boxes_pair(c.Longs xywh, c.i64 size, c.Longs others, c.i64 others_size, c.i64 limit, c.Longs out, c.i64 out_size) noexcept nogil
cdef c.i64 boxes_sweep(c.Longs xywh, c.i64 size, c.i64 x, c.i64 y, c.i64 width, c.i64 height, c.i64 dx, c.i64 dy, c.Reals out, c.i64 out_size) noexcept nogil
cdef c.i64 terrain_blocked(ground.Ground terrain, c.i64 x, c.i64 y, c.i64 width, c.i64 height) noexcept nogil
cdef c.i64 terrain_blocked_many(ground.Ground terrain, c.Longs xywh, c.i64 size, c.Bytes out, c.i64 out_size) noexcept nogil
cdef c.i64 terrain_overlaps(ground.Ground terrain, masks.Bitmap mask, c.i64 x, c.i64 y) noexcept nogil
cdef c.i64 terrain_sweep(ground.Ground terrain, c.i64 x, c.i64 y, c.i64 width, c.i64 height, c.i64 dx, c.i64 dy, c.Reals out, c.i64 out_size) noexcept nogil
cdef c.i64 terrain_move(ground.Ground terrain, c.f64 x, c.f64 y, c.i64 left, c.i64 top, c.i64 width, c.i64 height, c.f64 dx, c.f64 dy, c.i64 step_up, c.i64 snap_down, c.Reals out, c.i64 out_size) noexcept nogil
cdef c.i64 ci4_expand(c.Bytes data, c.i64 size, c.Bytes palette, c.i64 palette_size, c.i64 is_rgba, c.Pixels out, c.i64 out_size) noexcept nogil
cdef c.i64 canvas_blit(surface.Surface canvas, art.Art frame, c.i64 flips, c.i64 x, c.i64 y, c.f64 scale_x, c.f64 scale_y, c.f64 rotation, c.f64 opacity, c.i64 mode, c.i64 tint) noexcept nogil
cdef c.i64 pixels_blit(c.Pixels pixels, c.i64 size, c.i64 width, art.Art frame, c.i64 flips, c.i64 x, c.i64 y, c.f64 scale_x, c.f64 scale_y, c.f64 rotation, c.f64 opacity, c.i64 mode, c.i64 tint) noexcept nogil
