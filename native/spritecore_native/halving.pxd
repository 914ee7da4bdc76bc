cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.gathering as gathering
cimport spritecore_native.grid as grid
cimport spritecore_native.threads as threads

cdef c.i64 FEWEST_MASKS, FEWEST_BOXES, LEAST_SPREAD, GAP

@cython.final
cdef class Halver(threads.Job):
    cdef gathering.Gatherer gatherer
    cdef grid.Index lower
    cdef c.i64 count, middle, upper_count
    cdef c.u32 layers

    cdef c.flag suits(self, c.i64 form, c.u32 layers) except -1
    cdef void build(self, c.i64 crew)

cdef void build_half(grid.Index index, c.i64 start, c.i64 end, c.flag is_pixels) noexcept nogil
