cimport spritecore_native.actors as actors
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.figures as figures
cimport spritecore_native.library as library
cimport spritecore_native.placing as placing
cimport spritecore_native.quads as quads
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler

cdef c.i64 BOUNDS, HOTSPOT

cdef c.i64 quad_kind(actors.Actors table, c.i64 row) noexcept nogil
cdef records.Placement quad_placement(actors.Actors table, c.i64 row, c.i64 look) noexcept nogil
cdef inline records.Placement placement(actors.Actors table, c.i64 row, c.i64 look) noexcept nogil
cdef inline records.Edges box_at(actors.Actors table, c.i64 row, c.Ints entry) noexcept nogil
cdef records.Edges bounds(actors.Actors table, c.i64 row) noexcept nogil
cdef records.Edges hotspot(actors.Actors table, c.i64 row, c.i64 index) noexcept nogil
cdef records.Edges solid_box(actors.Actors table, c.i64 row) noexcept nogil
cdef records.Edges extent(actors.Actors table, c.i64 row) noexcept nogil
cdef inline c.flag is_simple(actors.Actors table, c.i64 row) noexcept nogil
cdef inline records.Edges simple_box(actors.Actors table, c.i64 row) noexcept nogil
cdef c.flag touches_box(actors.Actors table, c.i64 row, records.Edges box) noexcept nogil
cdef inline c.Ints cuts_of(actors.Actors table, c.i64 look) noexcept nogil
cdef inline c.flag looks_touch(records.Look a, records.Placement a_placed, c.Ints a_cuts, records.Look b, records.Placement b_placed, c.Ints b_cuts) noexcept nogil
cdef c.flag touches_look(actors.Actors table, c.i64 row, records.Look other, records.Placement placed, c.Ints cuts) noexcept nogil
cdef c.flag touches(actors.Actors table, c.i64 row, c.i64 other) noexcept nogil
cdef inline records.Edges placed_box(actors.Actors table, c.i64 row, c.Ints entry) noexcept nogil
cdef inline c.flag box_meets(actors.Actors table, c.i64 row, c.i64 kind, records.Edges box) noexcept nogil
cdef c.flag boxes_meet(actors.Actors table, c.i64 row, c.i64 kind, c.i64 other, c.i64 other_kind) noexcept nogil
