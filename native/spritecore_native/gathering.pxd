cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.grid as grid
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes

cdef inline void add_packed(records.Entries raw, c.i64 count, lanes.Four box, lanes.Lanes rows, lanes.Lanes extras, c.u64 kept) noexcept nogil
cdef c.i64 add_actors(actors.Actors table, grid.Index index, c.flag is_pixels, c.u32 layers, c.i64 count) noexcept nogil
cdef c.i64 add_boxes(actors.Actors table, grid.Index index, c.i64 kind, c.u32 layers, c.i64 count) noexcept nogil
cdef c.i64 drop_distant(grid.Index index, c.i64 start, c.i64 end, c.i64 few_start, c.i64 few_end) noexcept nogil
