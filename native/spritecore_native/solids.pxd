cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.threads as threads

cdef c.i64 REACH, BOXES_IN_PART, SWEEPS_IN_PART, COLUMNS

cdef class Solid(sweeps.Barrier):
    cdef c.flag test_boxes(self, c.Longs xywh, c.i64 count, c.Bytes hits) noexcept nogil
    cdef void share(self, threads.Job job, c.i64 parts)
    cdef readonly c.i64 threads  # Last, as it hides the module from the lines below it.
    cdef object cast_one(self, records.Edges box, c.i64 dx, c.i64 dy, object ignore)
    cdef object cast_all(self, object boxes, object ends, object ignore)

cpdef object lengths(str name, object values, c.i64 most)
cpdef c.i64 row_step(str name, object values, object shape) except -1
cpdef object each(str name, object values, object shape)
cpdef c.i64 skipped(object ignore) except -2
cpdef object all_skipped(object ignore)
cdef inline c.flag is_valid(c.i64 x, c.i64 y, c.i64 width, c.i64 height) noexcept nogil
cdef solid_records.Travel contact(Solid solid, records.Edges box, c.i64 dx, c.i64 dy, c.i64 skip) noexcept nogil
cdef records.Edges touched(Solid solid, records.Edges box, solid_records.Travel moved, c.i64 skip) noexcept nogil
cdef c.f64 fraction(solid_records.Travel moved, c.i64 dx, c.i64 dy) noexcept nogil

@cython.final
cdef class BoxTests(threads.Job):
    cdef Solid solid
    cdef readonly object boxes, result, scratch
    cdef c.i64 count
    cdef c.flag is_real, is_narrow, is_refused
    cdef c.Longs longs, widened
    cdef c.Ints ints
    cdef c.Reals reals
    cdef c.Bytes hits

    cdef c.flag widen(self, c.i64 first, c.i64 count, c.Longs out) noexcept nogil

@cython.final
cdef class Casts(threads.Job):
    cdef Solid solid
    cdef readonly object inputs, table, fractions
    cdef c.i64 count
    cdef c.Ints boxes, ends
    cdef c.Longs skips, rows
    cdef c.Reals shares
