cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.threads as pool

cdef c.i64 PART
cdef c.f64 REACH

cdef inline c.f64 bearing(c.f64 x, c.f64 y) noexcept nogil
cdef inline c.f32 rough_bearing(c.f32 x, c.f32 y, c.f32 distance) noexcept nogil
cdef inline c.i32 sector_towards(c.f64 x, c.f64 y, c.f64 facing) noexcept nogil
cpdef c.i64 sector(object facing, object xy, object viewer, object y_down) except -1

cdef class Choice(pool.Job):
    cdef list buffers
    cdef c.i64 count, row_count
    cdef c.flag has_failed
    cdef c.Pixels table
    cdef c.Ints indices
    cdef c.Longs rows
    cdef c.Reals facings, xy
    cdef c.Bytes flips
    cdef c.f64 viewer_x, viewer_y, up

    cdef c.flag estimate(self, c.i64 start, c.i64 end) noexcept nogil
    cdef c.flag settle(self, c.i64 start, c.i64 end) noexcept nogil
    cdef c.flag measure(self, c.i64 start, c.i64 end) noexcept nogil
    cdef c.flag look_up(self, c.i64 start, c.i64 end) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil

cdef class Views:
    cdef readonly object _table
    cdef readonly dict _rows
    cdef c.Ints table
    cdef c.i64 row_count

    cpdef c.i64 number(self, object frame) except -1
