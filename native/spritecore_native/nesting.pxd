cimport spritecore_native.actors as actors
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.handle as handle
cimport spritecore_native.library as library
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.scene as scene
cimport spritecore_native.shapes as shapes
cimport spritecore_native.threads as threads

cdef c.i64 NONE_SEEN, ALL_INSIDE, ONE_OUTSIDE, SCANNED_AREA, PART

cdef records.Edges texels_under(records.Look look, records.Placement placed, records.Edges box) noexcept nogil
cdef inline c.flag holds(records.Edges outer, records.Edges box) noexcept nogil
cdef c.flag covers(records.Look look, records.Placement placed, records.Edges box) noexcept nogil
cdef c.i64 scan(records.Look inner, records.Placement ours, records.Look outer, records.Placement theirs, records.Edges area, c.i64 known) noexcept nogil
cdef c.i64 search(records.Look inner, records.Placement ours, records.Look outer, records.Placement theirs, records.Edges area, c.i64 known) noexcept nogil
cdef c.flag lies_within(actors.Actors table, c.i64 inner, c.i64 outer) noexcept nogil

cdef class Nestings(threads.Job):
    cdef actors.Actors table
    cdef c.i64 count
    cdef c.Ints rows
    cdef c.Bytes answers

    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
