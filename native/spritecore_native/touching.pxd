cimport spritecore_native.actors as actors
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.figure_records as figure_records
cimport spritecore_native.figures as figures
cimport spritecore_native.grid as grid
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes
cimport spritecore_native.threads as threads
cimport spritecore_native.touch_records as columns

cdef c.i64 keep_touching(threads.Job job, actors.Actors table, grid.Index index, figure_records.Figures posed, records.Batch batch, c.i64 count) noexcept nogil
cdef inline c.flag figures_touch(actors.Actors table, records.Entries entries, figure_records.Figures posed, c.i64 a, c.i64 b) noexcept nogil
cdef c.i64 glance(records.Looks looks, c.Ints cards, records.Batch batch, c.i64 count) noexcept nogil
cdef void aim(c.Ints cards, c.Ints firsts, c.Ints seconds, c.i64 count, c.Ints plan) noexcept nogil
cdef inline lanes.Four choose(lanes.Lanes chosen, lanes.Four a, lanes.Four b) noexcept nogil
cdef inline c.flag meets(records.Looks looks, c.Ints plan) noexcept nogil
cdef c.i64 drop_marked(records.Batch batch, c.i64 count) noexcept nogil
