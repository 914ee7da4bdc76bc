"""The one sampler, which drawing, collision and picking all use.

A world pixel shows the pixel of the look that lies under its centre. A centre exactly on the line
between two takes the one with the higher coordinate.
"""

from __future__ import annotations

from . import bits, c, lanes, quads, records


def warped_word(
    look: records.Look, placed: records.Placement, x: c.i64, y: c.i64, wanted: c.u64
) -> c.u64:
    """`solid_word` for a warped look."""
    word: c.u64 = 0
    while wanted:
        i: c.i64 = c.lowest_bit(wanted)
        pixel: c.i64 = quads.pixel_under(look, placed, x + i, y)
        u: c.i64 = (pixel & 0xFFFF) - (look.solid_box.left - look.image_box.left)
        v: c.i64 = (pixel >> 16) - (look.solid_box.top - look.image_box.top)
        word |= c.shift_left(bits.hit(look.solid, u, v), i)
        wanted &= wanted - 1
    return word


def sample_warped(
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    area: records.Edges,
    brush: records.Brush,
) -> None:
    """`sample` for a warped look. A row of the tile first holds where its pixels come from."""
    row: c.i64
    for row in range(area.bottom - area.top):
        if not brush.words[row]:
            continue
        tile: c.Pixels = c.pixels_at(brush.tile, 64 * row)
        count: c.i64 = (c.highest_bit(brush.words[row]) | (lanes.WIDTH - 1)) + 1
        quads.pixels_under(look, placed, area.left, area.top + row, count, tile)
        word: c.u64 = 0
        i: c.i64 = 0
        while i < count:
            u: lanes.Lanes = lanes.both(lanes.load(tile, i), lanes.splat(0xFFFF))
            v: lanes.Lanes = lanes.shift_right(lanes.load(tile, i), 16)
            colours: lanes.Lanes = fetch(look, paint, u, v, inside(look.width, look.height, u, v))
            lanes.store(tile, i, colours)
            word |= lanes.to_bits(lanes.less(lanes.splat(0), lanes.shift_right(colours, 24))) << i
            i += lanes.WIDTH
        brush.words[row] &= word


def u_at(placed: records.Placement, x: c.i64, y: c.i64) -> c.i64:
    return placed.u + (x - placed.box.left) * placed.ux + (y - placed.box.top) * placed.uy


def v_at(placed: records.Placement, x: c.i64, y: c.i64) -> c.i64:
    return placed.v + (x - placed.box.left) * placed.vx + (y - placed.box.top) * placed.vy


def columns_under(placed: records.Placement, x: c.i64, y: c.i64) -> lanes.Lanes:
    """The look's columns under the world pixels from (x, y) rightward."""
    return lanes.ramp(u_at(placed, x, y), placed.ux)


def rows_under(placed: records.Placement, x: c.i64, y: c.i64) -> lanes.Lanes:
    return lanes.ramp(v_at(placed, x, y), placed.vx)


def inside(width: c.i64, height: c.i64, u: lanes.Lanes, v: lanes.Lanes) -> lanes.Lanes:
    return lanes.both(lanes.within(u, lanes.splat(width)), lanes.within(v, lanes.splat(height)))


def hit(look: records.Look, placed: records.Placement, x: c.i64, y: c.i64) -> c.flag:
    """Whether a world pixel is solid."""
    box: records.Edges = placed.solid_box
    if not (box.left <= x < box.right and box.top <= y < box.bottom):
        return False
    if placed.warp:
        return warped_word(look, placed, x, y, 1) != 0
    return bits.hit(
        look.solid,
        (u_at(placed, x, y) >> 32) - (look.solid_box.left - look.image_box.left),
        (v_at(placed, x, y) >> 32) - (look.solid_box.top - look.image_box.top),
    )


def solid_word(
    look: records.Look, placed: records.Placement, x: c.i64, y: c.i64, wanted: c.u64
) -> c.u64:
    """Of the wanted pixels from (x, y) rightward, all in `placed.solid_box`, the solid ones."""
    if placed.is_plain:
        return wanted & bits.window(look.solid, x - placed.solid_box.left, y - placed.solid_box.top)
    if placed.warp:
        return warped_word(look, placed, x, y, wanted)
    left: lanes.Lanes = lanes.splat(look.solid_box.left - look.image_box.left)
    top: lanes.Lanes = lanes.splat(look.solid_box.top - look.image_box.top)
    word: c.u64 = 0
    rest: c.u64 = wanted
    while rest:
        i: c.i64 = c.lowest_bit(rest)
        u: lanes.Lanes = lanes.subtract(columns_under(placed, x + i, y), left)
        v: lanes.Lanes = lanes.subtract(rows_under(placed, x + i, y), top)
        strip: lanes.Lanes = lanes.multiply(lanes.shift_right(u, 6), lanes.splat(look.solid.pitch))
        solid: lanes.Lanes = lanes.gather_bits(
            look.solid.words,
            lanes.add(strip, v),
            u,
            inside(look.solid.width, look.solid.height, u, v),
        )
        word |= c.shift_left(lanes.to_bits(solid), i)
        rest &= ~c.low_bits(i + lanes.WIDTH)
    return word & wanted


def prefetch_under(look: records.Look, placed: records.Placement, area: records.Edges) -> None:
    """Ask for the box of pixels that an area shows, since a gather waits for each line in turn."""
    v: c.i64
    across: c.i64 = area.right - area.left - 1
    down: c.i64 = area.bottom - area.top - 1
    u_start: c.i64 = u_at(placed, area.left, area.top)
    v_start: c.i64 = v_at(placed, area.left, area.top)
    box: records.Edges = records.Edges(
        u_start + min(across * placed.ux, 0) + min(down * placed.uy, 0) >> 32,
        v_start + min(across * placed.vx, 0) + min(down * placed.vy, 0) >> 32,
        (u_start + max(across * placed.ux, 0) + max(down * placed.uy, 0) >> 32) + 1,
        (v_start + max(across * placed.vx, 0) + max(down * placed.vy, 0) >> 32) + 1,
    )
    box = records.common(box, records.Edges(0, 0, look.width, look.height))
    if box.right - box.left > 128 or box.bottom - box.top > 128:  # Shrunk, so most are skipped.
        return
    for v in range(box.top, box.bottom):
        u: c.i64 = box.left
        while u < box.right + 15:
            c.prefetch_pixels(look.pixels, look.origin + v * look.y_step + u * look.x_step)
            u += 16


def sample(
    look: records.Look,
    placed: records.Placement,
    paint: records.Paint,
    area: records.Edges,
    brush: records.Brush,
) -> None:
    """Fill the brush's tile for an area of up to 64 by 64 world pixels in `placed.box`.

    The brush's words say which pixels are wanted, and are left with those that are not clear.
    """
    row: c.i64
    if placed.warp:
        sample_warped(look, placed, paint, area, brush)
        return
    prefetch_under(look, placed, area)
    for row in range(area.bottom - area.top):
        wanted: c.u64 = brush.words[row]
        if not wanted:
            continue
        word: c.u64 = 0
        i: c.i64 = c.lowest_bit(wanted) & -lanes.WIDTH
        while i <= c.highest_bit(wanted):
            u: lanes.Lanes = columns_under(placed, area.left + i, area.top + row)
            v: lanes.Lanes = rows_under(placed, area.left + i, area.top + row)
            chosen: lanes.Lanes = inside(look.width, look.height, u, v)
            if lanes.to_bits(chosen):
                colours: lanes.Lanes = fetch(look, paint, u, v, chosen)
                lanes.store(brush.tile, 64 * row + i, colours)
                word |= (
                    lanes.to_bits(lanes.less(lanes.splat(0), lanes.shift_right(colours, 24))) << i
                )
            i += lanes.WIDTH
        brush.words[row] = word & wanted


def fetch(
    look: records.Look, paint: records.Paint, u: lanes.Lanes, v: lanes.Lanes, chosen: lanes.Lanes
) -> lanes.Lanes:
    """The colours of a look's pixels, or clear in the lanes that are not chosen."""
    index: lanes.Lanes = lanes.add(
        lanes.multiply(v, lanes.splat(look.y_step)), lanes.splat(look.origin)
    )
    index = lanes.add(index, u) if look.x_step > 0 else lanes.subtract(index, u)
    colours: lanes.Lanes = lanes.gather(look.pixels, index, chosen)
    if paint.has_palette and look.is_indexed:
        entries: lanes.Lanes = lanes.gather_bytes(look.indices, index, chosen)
        limit: lanes.Lanes = lanes.either(colours, lanes.splat(0xFFFFFF))
        return lanes.min_channels(lanes.gather(paint.palette, entries, chosen), limit)
    return colours


def touch(
    a: records.Look, a_placed: records.Placement, b: records.Look, b_placed: records.Placement
) -> c.flag:
    """Whether a world pixel is solid in both. `figures` is far quicker, unless one is warped."""
    i: c.i64
    area: records.Edges = records.common(a_placed.solid_box, b_placed.solid_box)
    if a_placed.warp:  # The cheaper one goes first, and spares the other its clear pixels.
        a, a_placed, b, b_placed = b, b_placed, a, a_placed
    for i in range(8):
        # Every eighth row first, so that a hit is found early wherever it lies.
        y: c.i64 = area.top + ((5 * i + 4) & 7)
        while y < area.bottom and area.left < area.right:
            x: c.i64 = area.left
            while x < area.right:
                word: c.u64 = solid_word(a, a_placed, x, y, c.low_bits(area.right - x))
                if word and solid_word(b, b_placed, x, y, word):
                    return True
                x += 64
            y += 8
    return False


def touch_box(look: records.Look, placed: records.Placement, box: records.Edges) -> c.flag:
    """Whether a box holds a solid pixel."""
    y: c.i64
    if box.right - box.left == 1 and box.bottom - box.top == 1:
        return hit(look, placed, box.left, box.top)
    area: records.Edges = records.common(placed.solid_box, box)
    if placed.is_plain:
        corner: records.Edges = placed.solid_box
        return bits.any_in_box(look.solid, records.moved(area, -corner.left, -corner.top))
    for y in range(area.top, area.bottom):
        x: c.i64 = area.left
        while x < area.right:
            if solid_word(look, placed, x, y, c.low_bits(area.right - x)):
                return True
            x += 64
    return False
