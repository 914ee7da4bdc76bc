cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.crowds as crowds
cimport spritecore_native.motion as motion
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.threads as threads

cdef c.f64 REACH
cdef c.i64 LARGEST, BODIES_IN_PART, SCREENED_SIDE

cdef class Stepper:
    cdef readonly solids.Solid solid
    cdef readonly sweeps.Barrier _platforms
    cdef readonly c.i64 step_up, snap_down

    cdef void enter(self, c.i64 searches)
    cdef void leave(self)

cdef inline c.f64 goal_of(c.f64 start, c.f64 delta) noexcept nogil
cdef inline c.f64 settled(c.f64 start, c.f64 goal, c.i64 shift, c.flag is_stopped) noexcept nogil
cdef inline solid_records.Outcome move_by(sweeps.Barrier solid, sweeps.Barrier platforms, c.f64 x, c.f64 y, records.Edges shape, c.f64 dx, c.f64 dy, solid_records.Gait gait) noexcept nogil

@cython.final
cdef class Bodies(threads.Job):
    cdef readonly object xy, contacts
    cdef object inputs
    cdef sweeps.Barrier solid, platforms
    cdef solids.Solid scenery, ledges
    cdef crowds.Crowd crowd
    cdef c.i64 count, step_up, snap_down, size_step, offset_step, delta_step, skip_step, drop_step
    cdef c.flag is_crowded
    cdef c.Reals starts, deltas, ends
    cdef c.Ints sizes
    cdef c.Longs skips, offsets, hulls
    cdef c.Bytes drops, blockers, flags, near

    cdef void screen(self, c.i64 first, c.i64 count, c.Longs hulls, c.Bytes is_near) noexcept nogil
    cdef void flag_hits(self, solids.Solid solid, c.i64 first, c.i64 count, c.Longs hulls, c.Bytes is_near) noexcept nogil
    cdef void gather(self, object blockers)
    cdef inline records.Edges shape_of(self, c.i64 i) noexcept nogil
    cdef void take_place(self, c.i64 i, c.Reals xy) noexcept nogil
    cdef inline void advance(self, c.i64 i, sweeps.Barrier platforms) noexcept nogil
