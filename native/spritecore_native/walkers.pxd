cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.crowds as crowds
cimport spritecore_native.guard as guard
cimport spritecore_native.records as records
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.walk_records as w
cimport spritecore_native.walking as walking

cdef c.i64 EVENTS_IN_TICK

@cython.final
cdef class Walkers(walking.Town):
    cdef readonly guard.Guard guard, growth
    cdef readonly solids.Solid ground
    cdef readonly object zone_grid, chance_storage, table_storage
    cdef object trail_storage, order_storage, event_storage
    cdef list scripts, fired
    cdef dict script_starts
    cdef c.i64 orders_used

    cdef void adopt(self, object table, object trails)
    cdef void pack_scripts(self, c.i64 more)
    cdef c.i64 start_of(self, object script) except -1
    cdef void begin(self, c.i64 events)
    cdef void end(self)

cdef class Walker:
    cdef readonly Walkers _walkers
    cdef readonly c.i64 index

    cdef c.Longs row(self) except? NULL
