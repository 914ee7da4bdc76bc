cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.figure_records as figure_records
cimport spritecore_native.figures as figures
cimport spritecore_native.grid as grid
cimport spritecore_native.lanes as lanes
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes
cimport spritecore_native.threads as threads

cdef c.i64 BOUNDS, SOLID, EXTENT

@cython.final
cdef class Gatherer(threads.Job):
    cdef actors.Actors table
    cdef grid.Index index
    cdef object figure_storage
    cdef figure_records.Figures figures
    cdef c.i64 threads, form, start, end, parts, first_figure, figure_count, figure_room
    cdef c.flag has_complex, has_empty

    cdef void reserve_figures(self, c.i64 count)
    cdef c.i64 add_actors(self, c.i64 form, c.u32 layers, c.i64 count) except? -1
    cdef c.flag has_room(self, c.i64 count) noexcept nogil
    cdef void make_room(self, c.i64 count)
    cdef c.i64 complex_states(self) noexcept nogil
    cdef c.i64 add_simple(self, c.u32 layers, c.i64 count, c.i64 middle, c.flag is_lower) noexcept nogil
    cdef c.i64 list_complex(self, c.u32 layers, c.i64 count) noexcept nogil
    cdef void pose_bounds(self, c.i64 start, c.i64 end) noexcept nogil
    cdef c.i64 drop_empty(self) noexcept nogil

cdef inline void add_packed(records.Entries raw, c.i64 count, lanes.Four box, lanes.Lanes rows, lanes.Lanes extras, c.u64 kept) noexcept nogil
cdef c.i64 add_boxes(actors.Actors table, grid.Index index, c.i64 kind, c.u32 layers, c.i64 count) noexcept nogil
cdef c.i64 drop_distant(grid.Index index, c.i64 start, c.i64 end, c.i64 few_start, c.i64 few_end) noexcept nogil
