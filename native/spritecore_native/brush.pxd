cimport spritecore_native.blend as blend
cimport spritecore_native.c as c
cimport spritecore_native.inks as inks
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler

cdef c.i64 ROWS, COVERED_PITCH

cdef c.i64 words_for(c.i64 width) noexcept nogil
cdef object new_storage(c.i64 width, c.i64 count)
cdef records.Brush brush_in(c.Words words, c.Pixels pixels, c.i64 width, c.i64 number) noexcept nogil
cdef void uncover(records.Brush brush, c.i64 width) noexcept nogil
cdef inline c.flag choose_pixels(c.Words words, c.i64 skip, c.i64 width, records.Brush brush, records.Edges area, c.flag is_behind, c.flag covers) noexcept nogil
cdef void copy_to_tile(records.Look look, c.i64 origin, c.i64 rows, records.Paint paint, records.Brush brush) noexcept nogil
cdef inline void composite(records.Target target, c.i64 x, c.i64 y, records.Strip strip, records.Paint paint, c.flag is_cutout) noexcept nogil
cdef inline void draw_plain(records.Target target, records.Look look, records.Edges box, records.Paint paint, records.Brush brush, c.flag is_behind) noexcept nogil
cdef void draw_moved(records.Target target, records.Looks looks, c.i64 look, c.i64 x, c.i64 y, records.Paint paint, records.Brush brush, c.flag is_behind) noexcept nogil
cdef void draw_band(records.Target target, records.Look look, records.Placement placed, records.Paint paint, records.Brush brush, c.flag is_behind) noexcept nogil
cdef records.Target cut_to(records.Target target, records.Edges clip) noexcept nogil
cdef records.Target band_of(records.Target target, c.i64 top, c.i64 rows) noexcept nogil
cdef void draw(records.Target target, records.Look look, records.Placement placed, records.Paint paint, records.Brush brush) noexcept nogil
cdef records.Target seen_from(records.Target target, c.i64 x, c.i64 y) noexcept nogil
cdef void fill(records.Target target, records.Edges box, c.u32 pixel, records.Paint paint, records.Brush brush) noexcept nogil
