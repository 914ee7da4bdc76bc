cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.masks as masks
cimport spritecore_native.point_tests as point_tests
cimport spritecore_native.records as records
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps

cdef c.Pixels FIRST_ROWS

cdef class Ground(solids.Solid):
    cdef readonly c.i64 width, height, tile_width, tile_height, columns, rows
    cdef readonly c.flag _is_walled
    cdef readonly object _cells, _blocks
    cdef c.i64 blocks_across, blocks_in_tile, users
    cdef solid_records.Axis across, down
    cdef object step_storage
    cdef c.flag is_usual
    cdef c.Ints cells
    cdef c.Shorts lines
    cdef c.Pixels line_pairs, cell_lanes
    cdef c.Words words

    cdef void adopt(self, object blocks)

cdef solid_records.Axis axis_of(c.i64 side, c.i64 cells, c.i64 block_step, c.Ints steps) noexcept nogil
cdef inline c.i64 cell_of(solid_records.Axis axis, c.i64 pixel) noexcept nogil
cdef inline records.Edges clipped(Ground ground, records.Edges box) noexcept nogil
cdef inline c.flag is_within(Ground ground, records.Edges box) noexcept nogil
cdef inline solid_records.Piece piece_at(Ground ground, c.i64 x, c.i64 y) noexcept nogil
cdef inline lanes.Lanes rows_between(c.i64 top, c.i64 bottom, c.i64 lane) noexcept nogil
cdef inline c.flag has_bits(lanes.Lanes found) noexcept nogil
cdef inline c.flag meets_piece(Ground ground, solid_records.Piece piece, records.Edges box) noexcept nogil
cdef inline c.flag meets_few(Ground ground, records.Edges box, c.i64 span, c.flag is_usual) noexcept nogil
cdef inline c.flag meets_many(Ground ground, records.Edges box) noexcept nogil
cdef inline c.flag meets_within(Ground ground, records.Edges box) noexcept nogil
cdef inline c.flag meets(Ground ground, records.Edges box) noexcept nogil
cdef c.flag meets_mask(Ground ground, records.Bits mask, c.i64 x, c.i64 y) noexcept nogil
cdef void copy_bits(Ground ground, c.i64 x, c.i64 y, records.Bits out) noexcept nogil
cdef void hit_points(Ground ground, c.Ints xy, c.i64 count, c.Bytes hits) noexcept nogil
cdef inline lanes.Lanes times(lanes.Lanes value, c.i64 factor) noexcept nogil

@cython.final
cdef class Placings(point_tests.Probe):
    cdef Ground ground
    cdef masks.Bitmap shape
    cdef c.flag has_mask
