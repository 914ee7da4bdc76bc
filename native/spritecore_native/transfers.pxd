cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef class Pass(threads.Job):
    cdef c.Pixels target
    cdef c.i64 width, height, pitch, band

    cdef void fill(self, c.i64 top, c.i64 bottom) noexcept nogil
    cdef void perform(self, c.Pixels target, c.i64 width, c.i64 height, c.i64 pitch)
    cdef void perform_on(self, object thread_count, c.Pixels target, c.i64 width, c.i64 height, c.i64 pitch)

@cython.final
cdef class Move(Pass):
    cdef c.Pixels source
    cdef c.i64 origin, across, down

    cdef void turn(self, c.i64 top, c.i64 bottom) noexcept nogil

@cython.final
cdef class Widening(Pass):
    cdef c.Bytes source

@cython.final
cdef class Lookup(Pass):
    cdef c.Bytes indices, flags
    cdef c.Pixels colours, before
    cdef c.flag has_flags, has_before

@cython.final
cdef class Keying(Pass):
    cdef c.Pixels source
    cdef c.Bytes indices
    cdef c.flag is_indexed
    cdef c.u32 key

@cython.final
cdef class Conversion(Pass):
    cdef c.Pixels source
    cdef c.i64 origin, source_pitch
    cdef c.flag swaps, has_alpha
    cdef c.u32 key

@cython.final
cdef class Painting(Pass):
    cdef records.Bits mask
    cdef c.u32 solid, clear

cdef Move move(c.Pixels source, c.i64 origin, c.i64 across, c.i64 down)
cdef void move_bytes(c.Bytes source, c.i64 origin, c.i64 across, c.i64 down, c.Bytes target, c.i64 width, c.i64 height, c.i64 pitch) noexcept nogil
cdef Conversion conversion(c.Pixels source, c.i64 pitch, c.flag swaps, c.flag has_alpha, c.u32 key)
cdef inline lanes.Lanes converted(lanes.Lanes pixel, c.flag swaps, c.flag has_alpha, c.u32 key) noexcept nogil
cdef c.i64 highest(c.Bytes indices, c.i64 count) noexcept nogil
cdef Widening widening(c.Bytes source)
