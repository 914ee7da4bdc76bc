"""Structs that kernels pass by value. Immutable here, because C copies them. See records.pxd."""

from typing import Any, NamedTuple, TypeAlias

from . import c


class Edges(NamedTuple):
    """A half-open box."""

    left: c.i64
    top: c.i64
    right: c.i64
    bottom: c.i64


class Bits(NamedTuple):
    """A bitmap in strips 64 pixels wide: pixel (x, y) is bit x % 64 of word x // 64 * pitch + y.

    Bits past the width are 0, and so are the 15 or more rows that follow each strip.
    """

    words: c.Words
    width: c.i64
    height: c.i64
    pitch: c.i64


class Decal(NamedTuple):
    """An image in one orientation, packed for drawing. See `decals`."""

    state: c.i64
    """Whether it is empty, claimed or filled, which only the functions below may ask."""
    cover: c.Words
    """The pixels that are not wholly clear, laid out like `Bits`."""
    starts: c.Ints
    """For each word of the cover, the number of its first group."""
    block: c.Words
    """Starts with the pixels of the groups, and holds their spots and indices too."""
    spots: c.Pixels
    indices: c.Bytes
    pitch: c.i64
    form: c.i32
    is_indexed: c.flag


Decals: TypeAlias = list[Decal]


class Look(NamedTuple):
    """A frame in one of its four orientations. Boxes are relative to the actor's position."""

    solid: Bits
    """The collision mask, cropped to `solid_box`."""
    solid_box: Edges
    image_box: Edges
    decal: Decals
    is_cutout: c.flag
    """Whether every pixel is wholly clear or wholly opaque."""
    is_indexed: c.flag
    width: c.i64
    height: c.i64
    pixels: c.Pixels
    """Never flipped: pixel (x, y) of the look is item origin + x * x_step + y * y_step."""
    indices: c.Bytes
    origin: c.i64
    x_step: c.i64
    y_step: c.i64
    boxes: c.Ints
    """Kind, left, top, right and bottom of each box. The first is the frame's bounds."""
    box_count: c.i64


class Step(NamedTuple):
    """A frame's place in its reel. Reels lie end to end in a library."""

    first: c.i64
    size: c.i64
    frame: c.i64
    """The index that callers know it by."""
    frame_count: c.i64
    begins: c.i64
    ends: c.i64
    length: c.i64
    """The time that the reel takes, or 0 if it is not an animation."""
    loops: c.flag


class Pose(NamedTuple):
    """What is done to a look about the actor's position: scale, then skew, then rotation."""

    scale_x: c.f64
    scale_y: c.f64
    rotation: c.f64
    skew: c.f64


class Matrix(NamedTuple):
    """Takes (x, y) to (xx * x + xy * y, yx * x + yy * y)."""

    xx: c.f64
    xy: c.f64
    yx: c.f64
    yy: c.f64


class Point(NamedTuple):
    x: c.f64
    y: c.f64


class Sides(NamedTuple):
    """A quad from its first corner: (s, t) of the unit square is at s top + t left + s t twist."""

    top_x: c.f64
    top_y: c.f64
    left_x: c.f64
    left_y: c.f64
    twist_x: c.f64
    twist_y: c.f64


class Perspective(NamedTuple):
    """Takes (s, t) to (xs * s + xt * t, ys * s + yt * t) / (ws * s + wt * t + 1)."""

    xs: c.f64
    xt: c.f64
    ys: c.f64
    yt: c.f64
    ws: c.f64
    wt: c.f64


class Texels(NamedTuple):
    """(s, t) is on pixel (left + s * across, top + t * down) of an image of this size."""

    left: c.f64
    top: c.f64
    across: c.f64
    down: c.f64
    width: c.f64
    height: c.f64


class Placement(NamedTuple):
    """A look's place in the world.

    The centre of world pixel (box.left + i, box.top + j) lies on the look's pixel
    (u + i * ux + j * uy, v + i * vx + j * vy), all in 32.32 fixed point.

    A warped look has whole numbers there instead: `quad` is relative to world pixel (uy, vx), and
    the point s across it and t down it lies on the look's pixel (u + s * ux, v + t * vy).
    """

    box: Edges
    """Holds every pixel of the image."""
    solid_box: Edges
    """Holds every solid pixel."""
    is_plain: c.flag
    """Whether the look is only moved, so that it fills `box` pixel for pixel."""
    warp: c.i32
    """`quads.PROJECTIVE` or `quads.BILINEAR`, or 0 if the look is not warped."""
    quad: c.Reals
    u: c.i64
    ux: c.i64
    uy: c.i64
    v: c.i64
    vx: c.i64
    vy: c.i64


class Paint(NamedTuple):
    """How a sprite's pixels are coloured and combined with the target's."""

    blend: c.i32
    opacity: c.i32
    mixing: c.i32
    percent: c.i32
    tint: c.u32
    dark_tint: c.u32
    is_tinted: c.flag
    has_palette: c.flag
    palette: c.Pixels


class Target(NamedTuple):
    """Pixels to draw on: (x, y) is item origin + y * pitch + x."""

    pixels: c.Pixels
    origin: c.i64
    pitch: c.i64
    clip: Edges
    is_bgr: c.flag
    alpha_fill: c.u32
    """ORed into each pixel read, so that a target without alpha counts as opaque."""


class Groups(NamedTuple):
    """Groups of eight pixels on their way to a target, with spots that count from (x, y)."""

    pixels: c.Pixels
    spots: c.Pixels
    length: c.i64
    form: c.i64
    x: c.i64
    y: c.i64


class Brush(NamedTuple):
    """One thread's scratch memory for drawing."""

    tile: c.Pixels
    words: c.Words
    """For each row of the tile, which of its 64 pixels count."""
    spots: c.Pixels
    covered: c.Words


class Entries(NamedTuple):
    """The columns of a list of boxes. `rows` names each one's actor; `extras` is its user's."""

    lefts: c.Ints
    tops: c.Ints
    rights: c.Ints
    bottoms: c.Ints
    rows: c.Ints
    extras: c.Ints


class Batch(NamedTuple):
    """Where one part of a search collects its candidate pairs."""

    firsts: c.Ints
    seconds: c.Ints
    spare: c.Ints
    """As long as those two, for the one who sifts."""
    runs: c.Ints
    part: c.i64


class Grid(NamedTuple):
    """Entries `start` to `end` of a spatial index, sorted by the cell of their top-left corner."""

    start: c.i64
    end: c.i64
    left: c.i64
    top: c.i64
    widest: c.i64
    tallest: c.i64
    x_shift: c.i64
    y_shift: c.i64
    columns: c.i64
    bands: c.i64
    stride: c.i64
    """A cell's key is band * stride + column, modulo `size`."""
    size: c.i64
    wraps: c.flag
    """Whether there are more cells than keys, so that distant cells share one."""
    starts: c.Ints
    """For each key, the position of its first entry."""


Looks: TypeAlias = list[Look]
Steps: TypeAlias = list[Step]
Grids: TypeAlias = list[Grid]


def _allocate(count: c.i64) -> Any:
    """Storage for an array of structs. The caller keeps it alive."""
    return [None] * count


def pointer_to(storage: Any) -> list[Any]:
    return storage  # type: ignore[no-any-return]


new_looks = new_steps = new_grids = _allocate
looks_of = steps_of = grids_of = pointer_to


# Defined in the header, so that every module can inline them.


def common(a: Edges, b: Edges) -> Edges:
    return Edges(
        max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)
    )


def moved(box: Edges, x: c.i64, y: c.i64) -> Edges:
    return Edges(box.left + x, box.top + y, box.right + x, box.bottom + y)


def is_empty(box: Edges) -> c.flag:
    return box.left >= box.right or box.top >= box.bottom


def put(entries: Entries, i: c.i64, box: Edges, row: c.i64, extra: c.i64) -> None:
    entries.lefts[i], entries.tops[i] = box.left, box.top
    entries.rights[i], entries.bottoms[i] = box.right, box.bottom
    entries.rows[i], entries.extras[i] = row, extra


def box_of(entries: Entries, i: c.i64) -> Edges:
    return Edges(entries.lefts[i], entries.tops[i], entries.rights[i], entries.bottoms[i])


# Threads may race to fill a decal. Here a pointer to one is a list of it alone.
NO_DECALS: Decals = []
decals_of = pointer_to


def new_decals(count: c.i64) -> Any:
    return [[] for _ in range(count)]


def decals_at(decals: Any, number: c.i64) -> Decals:
    return decals[number]  # type: ignore[no-any-return]


def is_filled(decal: Decals) -> c.flag:
    return bool(decal)


def claim(decal: Decals) -> c.flag:
    """Whether the caller may fill an empty decal, and must then `publish` or `give_up`."""
    return True


def publish(decal: Decals, contents: Decal) -> None:
    decal[:] = [contents]


def give_up(decal: Decals) -> None:
    """Leave a claimed decal empty."""
