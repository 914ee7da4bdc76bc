cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.library as library
cimport spritecore_native.records as records

cdef c.i64 PAUSED, FINISHED, STOPS_WHEN_FINISHED, PACED, PRIMARY, UNREPORTED, LONGEST_WAIT, LATE, NEVER

cdef c.i64 step_at(records.Steps steps, c.i64 step, c.i64 time) noexcept nogil
cdef c.Table grown(c.Table columns, c.i64 used, c.i64 needed)
cdef c.Table saved(c.Table columns, c.i64 used)
cdef c.Table with_room(c.Table columns, c.Table rows)
cdef void refill(c.Table columns, c.i64 used, c.Table rows)

@cython.final
cdef class Tracks:
    cdef dict columns
    cdef c.i64 capacity, used, live, free, next_id, era, now
    cdef c.Longs ids, eras, dues, times, sinces, process
    cdef c.Ints steps, following, states, owners
    cdef c.Reals speeds

    cdef void adopt(self, c.Table columns)
    cdef tuple save(self)
    cdef void load(self, tuple state)
    cdef c.i64 current_era(self) noexcept nogil
    cdef void reserve(self, c.i64 more)
    cdef c.i64 start(self, records.Steps steps, c.i64 step, c.i64 row) noexcept nogil
    cdef c.i64 release(self, c.i64 track) noexcept nogil
    cdef void jump(self, records.Steps steps, c.i64 track, c.i64 step) noexcept nogil
    cdef void seek(self, records.Steps steps, c.i64 track, c.i64 time) noexcept nogil
    cdef inline void set_time(self, c.i64 track, c.i64 time, c.i64 step_ends) noexcept nogil
    cdef c.i64 take_one_step(self, library.Library known, c.Ints due, c.i64 count, c.Ints looks) noexcept nogil
    cdef inline c.i64 paced_time(self, c.i64 track) noexcept nogil
    cdef c.i64 time_of(self, records.Steps steps, c.i64 track) noexcept nogil
    cdef void pace(self, records.Steps steps, c.i64 track, c.f64 speed, c.flag is_paused) noexcept nogil
    cdef c.flag catch_up(self, records.Steps steps, c.i64 track) noexcept nogil
    cdef void let_pass(self, c.i64 units) noexcept nogil
