cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.guard as guard
cimport spritecore_native.hud_machine as hud_machine
cimport spritecore_native.hud_records as hud

cdef c.i64 SPARE, MOST_TICKS

cdef class Elements:
    cdef hud_machine.Machine machine
    cdef readonly guard.Guard _guard
    cdef readonly object _wholes, _reals, _used
    cdef public object _no_events
    cdef object program, due, queue

    cdef void adopt(self, object wholes, object reals, object used) except *
    cdef void reserve(self, c.i64 slots) except *
    cdef void make_event_room(self) except *
    cdef c.flag holds(self, c.i64 id) noexcept
    cpdef c.i64 _slot(self, c.i64 id) except -1
    cpdef object events(self)

cdef class Handle:
    cdef readonly Elements hud
    cdef readonly c.i64 id

@cython.final
cdef class Property:
    cdef readonly str name
    cdef c.i64 column
    cdef c.f64 low, high
    cdef c.flag is_real
    cdef readonly c.flag makes_transform

    cdef c.f64 load(self, hud_machine.Machine machine, c.i64 slot) noexcept nogil
    cdef void store(self, hud_machine.Machine machine, c.i64 slot, c.f64 value) noexcept nogil
