# The C meaning of each name in solid_records.py.
cimport spritecore_native.c as c
from spritecore_native.records cimport Edges

ctypedef struct Travel:
    c.i64 dx, dy, normal_x, normal_y, owner

ctypedef struct Piece:
    c.i64 block, left, top, right, bottom

ctypedef struct Axis:
    c.Ints steps
    c.i64 last, inverse, shift, in_two, in_three

ctypedef struct Gait:
    c.i64 step_up, snap_down, skip

ctypedef struct Outcome:
    c.f64 x, y
    c.i64 contacts

ctypedef struct Shift:
    c.i64 dx, dy, contacts

cdef inline c.i64 sign(c.i64 value) noexcept nogil:
    return (value > 0) - (value < 0)

cdef inline Edges stretched(Edges box, c.i64 dx, c.i64 dy) noexcept nogil:
    return Edges(box.left + min(dx, 0), box.top + min(dy, 0), box.right + max(dx, 0), box.bottom + max(dy, 0))

cdef inline Edges front(Edges box, c.i64 dx, c.i64 dy) noexcept nogil:
    # In arithmetic, since the direction is a branch that cannot be predicted.
    cdef c.i64 width = box.right - box.left, height = box.bottom - box.top
    return Edges(
        box.left + min(dx, 0) + (width & -(dx > 0)), box.top + min(dy, 0) + (height & -(dy > 0)),
        box.right + max(dx, 0) - (width & -(dx < 0)), box.bottom + max(dy, 0) - (height & -(dy < 0)))
