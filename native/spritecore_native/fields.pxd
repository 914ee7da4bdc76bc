cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.blend as blend
cimport spritecore_native.c as c

cdef c.i64 SCALE_X, SCALE_Y, ROTATION, SKEW, SCALE, X, Y, Z, LAYER, OPACITY
cdef c.i64 VISIBLE, SMOOTH, ANTIALIAS, BILINEAR, FLIP_X, FLIP_Y
cdef c.i64 BLEND, MIXING, TINT, DARK_TINT, PALETTE, QUAD, CORNERS
cdef c.f64 MOST_SCALE
cdef c.u32 ALL_LAYERS
cdef tuple NAMES

cdef c.i64 number_of(object name) except? -1
cdef c.f64 lowest(c.i64 field) noexcept nogil
cdef c.f64 highest(c.i64 field) noexcept nogil
cdef c.u32 layer_bits(str name, object value) except? 0
cdef c.f64 check(actors.Actors table, c.i64 field, object value) except? -1
cdef object check_many(actors.Actors table, c.i64 field, object values, c.i64 count)
cdef c.flag is_single(c.i64 field, object values) except? -1
cdef object packed_colours(str name, object channels)
cdef inline void write(actors.Actors table, c.i64 row, c.i64 field, c.f64 value) noexcept nogil
cdef inline c.f64 read(actors.Actors table, c.i64 row, c.i64 field) noexcept nogil
cdef str blend_name(c.f64 value)
cdef object present_many(actors.Actors table, c.i64 field, object values)
cdef object corners_of(object quad, c.i64 count)
cdef c.Table check_quads(actors.Actors table, object quad, c.i64 count)
cdef object read_quads(actors.Actors table, object rows)
cdef inline void note_pose(actors.Actors table, c.i64 row) noexcept nogil
cdef void write_rare(actors.Actors table, c.i64 row, c.i64 field, c.f64 value) noexcept nogil
cdef str mixing_name(c.f64 value)
cdef inline void set_state(actors.Actors table, c.i64 row, c.i64 bit, c.flag is_set) noexcept nogil
cdef inline void note_change(actors.Actors table, c.i64 row) noexcept nogil
cdef void write_many(actors.Actors table, c.i64 start, c.Ints rows, c.i64 count, c.i64 field, c.Reals values, c.i64 stride) noexcept nogil
cdef void read_many(actors.Actors table, c.i64 start, c.Ints rows, c.i64 count, c.i64 field, c.Reals values) noexcept nogil
