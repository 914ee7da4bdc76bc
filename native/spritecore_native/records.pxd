# The C meaning of each name in records.py.
cimport spritecore_native.c as c

ctypedef struct Edges:
    c.i64 left, top, right, bottom

ctypedef struct Bits:
    c.Words words
    c.i64 width, height, pitch

ctypedef struct Decal:
    c.i64 state
    c.Words cover
    c.Ints starts
    c.Words block
    c.Pixels spots
    c.Bytes indices
    c.i64 pitch
    c.i32 form
    c.flag is_indexed

ctypedef Decal* Decals

ctypedef struct Look:
    Bits solid
    Edges solid_box, image_box
    Decals decal
    c.flag is_cutout, is_indexed
    c.i64 width, height
    c.Pixels pixels
    c.Bytes indices
    c.i64 origin, x_step, y_step
    c.Ints boxes
    c.i64 box_count

ctypedef struct Step:
    c.i64 first, size, frame, frame_count, begins, ends, length
    c.flag loops

ctypedef struct Pose:
    c.f64 scale_x, scale_y, rotation, skew

ctypedef struct Matrix:
    c.f64 xx, xy, yx, yy

ctypedef struct Point:
    c.f64 x, y

ctypedef struct Sides:
    c.f64 top_x, top_y, left_x, left_y, twist_x, twist_y

ctypedef struct Perspective:
    c.f64 xs, xt, ys, yt, ws, wt

ctypedef struct Texels:
    c.f64 left, top, across, down, width, height

ctypedef struct Placement:
    Edges box, solid_box
    c.flag is_plain
    c.i32 warp
    c.Reals quad
    c.i64 u, ux, uy, v, vx, vy

ctypedef struct Paint:
    c.i32 blend, opacity, mixing, percent
    c.u32 tint, dark_tint
    c.flag is_tinted, has_palette
    c.Pixels palette

ctypedef struct Target:
    c.Pixels pixels
    c.i64 origin, pitch
    Edges clip
    c.flag is_bgr
    c.u32 alpha_fill

ctypedef struct Groups:
    c.Pixels pixels, spots
    c.i64 length, form, x, y

ctypedef struct Brush:
    c.Pixels tile
    c.Words words
    c.Pixels spots
    c.Words covered

ctypedef struct Entries:
    c.Ints lefts, tops, rights, bottoms, rows, extras

ctypedef struct Batch:
    c.Ints firsts, seconds, spare, runs
    c.i64 part

ctypedef struct Grid:
    c.i64 start, end, left, top, widest, tallest, x_shift, y_shift, columns, bands, stride, size
    c.flag wraps
    c.Ints starts

ctypedef Look* Looks
ctypedef Step* Steps
ctypedef Grid* Grids

cdef inline object new_looks(c.i64 count): return bytearray(count * sizeof(Look))
cdef inline object new_steps(c.i64 count): return bytearray(count * sizeof(Step))
cdef inline object new_grids(c.i64 count): return bytearray(count * sizeof(Grid))

cdef extern from "c.h":
    Looks looks_of "sc_address"(object storage) except? NULL
    Steps steps_of "sc_address"(object storage) except? NULL
    Grids grids_of "sc_address"(object storage) except? NULL

cdef inline Edges common(Edges a, Edges b) noexcept nogil:
    return Edges(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom))

cdef inline Edges moved(Edges box, c.i64 x, c.i64 y) noexcept nogil:
    return Edges(box.left + x, box.top + y, box.right + x, box.bottom + y)

cdef inline c.flag is_empty(Edges box) noexcept nogil:
    return (box.left >= box.right) | (box.top >= box.bottom)

cdef inline void put(Entries entries, c.i64 i, Edges box, c.i64 row, c.i64 extra) noexcept nogil:
    entries.lefts[i], entries.tops[i] = box.left, box.top
    entries.rights[i], entries.bottoms[i] = box.right, box.bottom
    entries.rows[i], entries.extras[i] = row, extra

cdef inline Edges box_of(Entries entries, c.i64 i) noexcept nogil:
    return Edges(entries.lefts[i], entries.tops[i], entries.rights[i], entries.bottoms[i])

cdef extern from "c.h":
    Decals NO_DECALS "NULL"
    Decals decals_of "sc_address"(object storage) except? NULL
    Decals decals_at "sc_at"(Decals decals, c.i64 number) nogil

cdef enum:
    EMPTY, CLAIMED, FILLED

cdef inline object new_decals(c.i64 count): return bytearray(count * sizeof(Decal))
cdef inline c.flag is_filled(Decals decal) noexcept nogil: return c.atomic_read(&decal.state, 0) == FILLED
cdef inline c.flag claim(Decals decal) noexcept nogil: return c.atomic_replace(&decal.state, 0, EMPTY, CLAIMED)
cdef inline void give_up(Decals decal) noexcept nogil: c.atomic_swap(&decal.state, 0, EMPTY)

cdef inline void publish(Decals decal, Decal contents) noexcept nogil:
    contents.state = CLAIMED
    decal[0] = contents
    c.atomic_swap(&decal.state, 0, FILLED)
