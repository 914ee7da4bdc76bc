cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.ground as ground
cimport spritecore_native.lanes as lanes
cimport spritecore_native.masks as masks
cimport spritecore_native.records as records
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps
cimport spritecore_native.tile_codes as tile_codes

cdef masks.Bitmap NO_MASK

cdef inline lanes.Lanes part_of_block(c.u64 columns, c.i64 top, c.i64 bottom, c.i64 lane) noexcept nogil
cdef inline void cut_block(records.Bits mask, c.i64 x, c.i64 y, c.i64 top, c.Shorts lines) noexcept nogil

cdef class Land(ground.Ground):
    cdef readonly c.i64 _tiles
    cdef object origin_storage, draft_storage
    cdef c.Ints origins
    cdef c.Pixels draft, brush
    cdef c.Shorts brush_lines
    cdef c.i64 shapes
    cdef list spare
    cdef dict uniform

    cdef c.i64 shape_in(self, c.i64 cell) noexcept
    cdef c.i64 origin_in(self, c.i64 cell) noexcept
    cdef c.i64 value_at(self, c.i64 column, c.i64 row) noexcept
    cdef void check_alone(self)
    cdef void put(self, c.i64 cell, c.i64 shape)
    cdef void reserve(self, c.i64 count)
    cdef c.i64 new_shape(self, c.i64 origin) except -1
    cdef void keep_draft(self, c.i64 shape) noexcept
    cdef void stamp(self, object shape, object x, object y, c.flag is_solid)
    cdef void stamp_cell(self, c.i64 column, c.i64 row, records.Edges box, masks.Bitmap mask, c.flag is_solid)
    cdef void adopt_draft(self, c.i64 cell, c.flag is_solid, c.flag is_uniform)
