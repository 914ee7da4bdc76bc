cimport spritecore_native.c as c
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.sweeps as sweeps

cdef c.i64 LEFT, RIGHT, UP, DOWN, INSIDE, BURIED_WAY

cdef inline c.i64 side(c.i64 dx, c.i64 dy) noexcept nogil
cdef inline c.flag is_in(sweeps.Barrier solid, records.Edges box, c.i64 skip) noexcept nogil
cdef inline c.flag stands(sweeps.Barrier solid, sweeps.Barrier platforms, records.Edges box, c.i64 skip) noexcept nogil
cdef inline c.i64 climb(sweeps.Barrier solid, sweeps.Barrier platforms, records.Edges box, c.i64 way, solid_records.Gait gait) noexcept nogil
cdef solid_records.Travel walk(sweeps.Barrier solid, sweeps.Barrier platforms, records.Edges box, c.i64 dx, solid_records.Gait gait) noexcept nogil
cdef c.i64 weight(sweeps.Barrier solid, records.Edges edge, c.i64 skip) noexcept nogil
cdef c.flag may_wriggle(sweeps.Barrier solid, sweeps.Barrier platforms, records.Edges box, c.i64 dx, c.i64 dy, c.i64 skip) noexcept nogil
cdef c.i64 lift(sweeps.Barrier solid, records.Edges box, solid_records.Gait gait) noexcept nogil
cdef solid_records.Shift move(sweeps.Barrier solid, sweeps.Barrier platforms, records.Edges box, c.i64 dx, c.i64 dy, c.i64 way_x, c.i64 way_y, solid_records.Gait gait) noexcept nogil
