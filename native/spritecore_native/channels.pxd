cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.staging as staging

@cython.final
cdef class Dispatcher:
    cdef public object current, owner
    cdef public c.flag is_running, is_stopped, is_recording, auto_puppet
    cdef public set changed

cdef class Channel:
    cdef public object _stage, _number, _span, _synced, _actor, _area
    cdef public Dispatcher _dispatcher
    cdef public dict _state
    cdef public set _held
    cdef public list _behaviours, _spans
    cdef public tuple _shift
    cdef public c.flag _puppet
    cdef public c.i64 _constraint

cdef class Property:
    cdef public object name, read, writer

cdef void write(Channel sprite, dict changes, c.flag holds)
cdef void apply(Channel sprite, dict changes)
cdef Channel peer_of(Channel sprite, object other)
cdef c.i64 last_up_to(list items, c.i64 frame, c.flag are_spans) except -2
cpdef object span_at(list spans, c.i64 frame)
cpdef object state_at(object span, c.i64 frame)
