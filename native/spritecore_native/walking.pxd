cimport spritecore_native.c as c
cimport spritecore_native.crowds as crowds
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.walk_records as w

cdef c.i64 REACH

cdef class Town:
    cdef readonly c.i64 count, time, player, stride
    cdef readonly c.flag allows_diagonals
    cdef c.i64 key_x, key_y, columns, rows, event_count
    cdef c.flag prefers_across
    cdef c.u64 dice
    cdef crowds.Crowd crowd
    cdef c.Longs table, orders, events
    cdef c.Ints trails
    cdef c.Shorts zones
    cdef c.Bytes chances

cdef inline c.Longs row_of(Town town, c.i64 i) noexcept nogil
cdef inline records.Edges box_of(c.Longs row) noexcept nogil
cdef inline c.flag is_at_target(c.Longs row) noexcept nogil
cdef inline c.i64 facing_of(c.i64 dx, c.i64 dy, c.i64 otherwise) noexcept nogil
cdef c.i64 roll(Town town, c.i64 sides) noexcept nogil
cdef c.i64 zone_in(Town town, c.i64 column, c.i64 row) noexcept nogil
cdef inline c.flag is_tested(Town town, c.i64 i) noexcept nogil
cdef inline c.flag is_clear(Town town, records.Edges box) noexcept nogil
cdef inline c.flag is_free(Town town, c.i64 i, records.Edges box, c.i64 dx, c.i64 dy) noexcept nogil
cdef void relist(Town town, c.i64 i) noexcept nogil
cdef void lead(Town town, c.i64 i, c.i64 x, c.i64 y) noexcept nogil
cdef void note_zone(Town town, c.Longs row, c.i64 dx, c.i64 dy) noexcept nogil
cdef void shift(Town town, c.i64 i, c.i64 dx, c.i64 dy) noexcept nogil
cdef solid_records.Shift choose(Town town, c.i64 i, c.i64 dx, c.i64 dy, c.flag may_slide) noexcept nogil
cdef c.flag step(Town town, c.i64 i, c.i64 dx, c.i64 dy) noexcept nogil
cdef void aim(c.Longs row, c.i64 x, c.i64 y) noexcept nogil
cdef void read_keys(Town town) noexcept nogil
cdef void wander(Town town, c.i64 i) noexcept nogil
cdef void obey(Town town, c.Longs row) noexcept nogil
cdef inline void think(Town town, c.i64 i) noexcept nogil
cdef void tick(Town town) noexcept nogil
