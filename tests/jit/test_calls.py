"""The kernels from a user's compiled code, against naive answers or the Python interface."""

import numpy as np
import pytest

pytest.importorskip("numba")

from numba import njit
from numba.core.errors import TypingError

import spritecore as sc
from spritecore import jit
from tests.guards import guarded

FAR = sc.limits.COORDINATE


@njit(cache=True)
def mask_answers(mask, other, x, y):
    return jit.hit(mask, x, y), jit.overlaps(mask, other, x, y), jit.overlap_area(mask, other, x, y)


@njit(cache=True)
def hit_many(mask, xy, out):
    jit.hit_many(mask, xy, out)


@njit(cache=True)
def box_pairs(boxes, others, limit):
    return jit.box_pairs(boxes, others, limit)


@njit(cache=True)
def terrain_answers(terrain, mask, box, dx, dy):
    return (
        jit.blocked(terrain, box),
        jit.terrain_overlaps(terrain, mask, box[0], box[1]),
        jit.sweep(terrain, box, dx, dy),
        jit.move(terrain, box, dx, dy, step_up=3, snap_down=2),
    )


@njit(cache=True)
def sweep_boxes(boxes, box, dx, dy):
    return jit.sweep_boxes(boxes, box, dx, dy)


@njit(cache=True)
def expand_ci4(data, palette, out):
    jit.expand_ci4(data, palette, out)


@njit(cache=True)
def blit(target, frame, x, flip, scale, rotation, opacity, blend, tint):
    jit.blit(target, frame, x, 4, flip, not flip, scale, rotation, opacity, blend, tint)


def test_masks(call, rng, scale):
    ours, theirs = rng.random((20, 90)) < 0.2, rng.random((9, 70)) < 0.05
    mask, other = sc.Mask.from_array(ours), sc.Mask.from_array(theirs)
    padded = np.pad(ours, 200)
    for x, y in rng.uniform((-75, -10), (95, 22), (30 * scale, 2)):
        under = padded[200 + int(y // 1) :, 200 + int(x // 1) :][:9, :70]
        area = (under & theirs).sum()
        assert call(mask_answers, mask, other, x, y) == (under[0, 0], area > 0, area)


@pytest.mark.parametrize("x", [FAR + 1.0, -1e300, np.nan, np.inf])
def test_a_position_out_of_range_is_refused(call, x):
    mask = sc.Mask.full(3, 3)
    with pytest.raises(sc.LimitError, match="within 536,870,912"):
        call(mask_answers, mask, mask, x, 0.0)
    with pytest.raises(sc.LimitError):
        call(hit_many, mask, np.array([[0, 0], [x, 0], [0, 0]])[::-1], np.zeros(3, bool))


@pytest.mark.parametrize(("dtype", "step"), [(np.int32, 1), (np.float64, -1)])
def test_hit_many(call, rng, solid, dtype, step):
    xy = rng.uniform(-9, 110, (203, 2)).astype(dtype)[::step]
    out = guarded(np.zeros(203, bool))
    call(hit_many, sc.Mask.from_array(solid), xy, out)
    x, y = np.floor(xy).astype(int).T + 50
    assert out.tolist() == np.pad(solid, 50)[y, x].tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"mask": np.zeros(4, np.uint64)}, "mask must be Mask"),
        ({"xy": np.zeros(8, np.int32)}, r"xy must be an array of numbers with the shape \(n, 2\)"),
        ({"xy": np.zeros((4, 3), np.int32)}, r"shape \(n, 2\)"),
        ({"out": np.zeros(4, np.int64)}, "out must be a writable C-contiguous bool array"),
        ({"out": np.zeros(8, bool)[::2]}, "out must be a writable C-contiguous"),
        ({"out": np.frombuffer(bytes(4), bool)}, "out must be a writable"),
        ({"out": np.zeros(3, bool)}, "one item for each row"),
    ],
)
def test_dtype_layout_and_length_are_checked(call, change, message):
    good = {"mask": sc.Mask(1, 1), "xy": np.zeros((4, 2), np.int32), "out": np.zeros(4, bool)}
    with pytest.raises((TypeError, TypingError, ValueError), match=message):
        call(hit_many, *(good | change).values())


def naive_pairs(first, second):
    a, b = first[:, None], second[None]
    ends = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:])
    return (ends > np.maximum(a[..., :2], b[..., :2])).all(axis=2)


def scene(rng, count, kind):
    boxes = np.hstack([rng.integers(-150, 150, (count, 2)), rng.integers(0, 25, (count, 2))])
    if kind == "clusters":
        boxes[:, :2] += rng.integers(-1, 2, (count, 2)) * (FAR - 150)
    elif kind == "giants":
        boxes[::40, :2] = rng.choice([-FAR, 0, FAR], boxes[::40, :2].shape)
        boxes[::40, 2:] = rng.choice([3, FAR, 2 * FAR], boxes[::40, 2:].shape)
    elif kind == "heap":
        boxes[:, :2] //= 20
    return boxes


@pytest.mark.parametrize("kind", ["even", "clusters", "giants", "heap"])
def test_box_pairs(call, rng, scale, kind):
    for count in (0, 1, 32, 33, 90 * scale):
        boxes, others = scene(rng, count, kind), scene(rng, count // 2, kind)
        within = np.argwhere(np.triu(naive_pairs(boxes, boxes), 1)).tolist()
        assert sorted(call(box_pairs, boxes, None, 10**7).tolist()) == within
        between = np.argwhere(naive_pairs(boxes, others)).tolist()
        assert sorted(call(box_pairs, boxes, others, 10**7).tolist()) == between


@pytest.mark.parametrize("count", [10, 50])
def test_box_pairs_keeps_to_its_limits(call, count):
    boxes, total = np.ones((count, 4), np.int64), count * (count - 1) // 2
    assert len(call(box_pairs, boxes, None, total)) == total
    with pytest.raises(sc.LimitError, match="max_pairs"):
        call(box_pairs, boxes, None, total - 1)
    boxes[7, 2] = -1
    with pytest.raises(ValueError, match="width or a height"):
        call(box_pairs, boxes, None, total)


def random_moves(rng, count):
    for x, y, dx, dy in rng.uniform((-5, -5, -40, -40), (100, 85, 40, 40), (count, 4)):
        yield (x, y, *rng.integers(0, 9, 2).tolist()), dx, dy


@pytest.mark.parametrize("outside", ["empty", "solid"])
def test_terrain(call, rng, solid, scale, outside):
    terrain, mask = sc.Terrain.from_array(solid, outside=outside), sc.Mask.from_array(np.eye(6))
    mover = sc.Mover(terrain, step_up=3, snap_down=2)
    for box, dx, dy in random_moves(rng, 20 * scale):
        blocked, overlaps, sweep, move = call(terrain_answers, terrain, mask, box, dx, dy)
        assert (blocked, overlaps) == (terrain.blocked(box), terrain.overlaps(mask, *box[:2]))
        assert (sweep[1:] if sweep.hit else None) == terrain.sweep(box, dx, dy)
        assert move == mover.move(box, dx, dy)


def test_a_sweep_among_boxes_is_one_on_terrain_with_them_filled_in(call, rng, scale):
    boxes = np.hstack([rng.integers(0, 90, (25, 2)), rng.integers(0, 10, (25, 2))])
    solid = np.zeros((100, 100), bool)
    for x, y, width, height in boxes:
        solid[y : y + height, x : x + width] = True
    terrain = sc.Terrain.from_array(solid)
    for box, dx, dy in random_moves(rng, 20 * scale):
        found, expected = call(sweep_boxes, boxes, box, dx, dy), terrain.sweep(box, dx, dy)
        assert (found[1:5] if found.hit else None) == (expected and expected[:4])
        under = naive_pairs(np.array([[*found.point, 1, 1]]), boxes)[0]
        assert found.row == (under.argmax() if found.hit else -1)


@pytest.mark.parametrize("width", [2, 30, 66])
def test_ci4(call, rng, width):
    data, words = rng.integers(0, 256, 3 * width // 2, np.uint8), rng.integers(0, 256, 32, np.uint8)
    colours = rng.integers(0, 256, (16, 4), np.uint8)
    out = guarded(np.zeros((3, width, 4), np.uint8))
    call(expand_ci4, data, colours, out)
    assert (out.reshape(-1, 2, 4) == colours[np.stack([data >> 4, data & 15], 1)]).all()
    call(expand_ci4, data, words, out)
    assert (out == sc.n64.decode(data, "ci4", width, 3, palette=words.tobytes())).all()
    for short in ((data[1:], words), (data, words[1:]), (data, colours[1:])):
        with pytest.raises(sc.FormatError, match="too short"):
            call(expand_ci4, *short, out)
    with pytest.raises(ValueError, match="even"):
        call(expand_ci4, data, words, np.zeros((2, 1, 4), np.uint8))


@pytest.mark.parametrize("on_array", [False, True])
def test_blit(call, rng, frames, scale, on_array):
    start = rng.integers(0, 256, (30, 50, 4), np.uint8)
    ours, theirs = (sc.Canvas.wrap(guarded(start), "RGBA" if on_array else "BGRA") for _ in "ab")
    for canvas in () if on_array else (ours, theirs):
        canvas.clip, canvas.camera = (3, 1, 40, 25), (-2.5, -6)
    target = ours.pixels if on_array else ours
    for i in range(8 * scale):
        frame, x, flip = frames[i % 4], rng.uniform(-20, 55), i % 3 == 0
        options = {
            "scale": rng.choice([1, 1, 2.5]),
            "rotation": rng.choice([0, 0, 33.0]),
            "opacity": rng.choice([1, 0.4]),
            "blend": str(rng.choice(["normal", "add", "xor"])),
            "tint": tuple(rng.integers(100, 256, 4).tolist()),
        }
        call(blit, target, frame, x, flip, *options.values())
        theirs.blit(frame, x, 4, flip_x=flip, flip_y=not flip, **options)
        assert (ours.pixels == theirs.pixels).all()
    assert (ours.pixels != start).any()
    good = [1.0, 0.0, 1.0, "add", (1, 2, 3, 4)]
    for place, bad in enumerate([-1.0, np.inf, 1.5, "burn", (1, 2, 3, 256)]):
        with pytest.raises(ValueError, match=list(options)[place]):
            call(blit, target, frames[0], 0.0, False, *good[:place], bad, *good[place + 1 :])
    assert (ours.pixels == theirs.pixels).all()


@njit(cache=True)
def frames_overlap(frame, other, x, y, flips, other_flips):
    return jit.frames_overlap(frame, 0, 0, other, x, y, flips, other_flips)


def test_frames_overlap_as_actors_do(call, rng, scale, frames):
    world, answers = sc.World(), set()
    for x, y in rng.uniform(-12, 12, (30 * scale, 2)):
        (a, b), flips = rng.integers(3, size=2), (rng.random(4) < 0.5).tolist()
        ours = world.spawn(frames[a], flip_x=flips[0], flip_y=flips[1])
        theirs = world.spawn(frames[b], x, y, flip_x=flips[2], flip_y=flips[3])
        answer = call(frames_overlap, frames[a], frames[b], x, y, (*flips[:2],), (*flips[2:],))
        assert answer == ours.overlaps(theirs)
        answers.add(answer)
    assert answers == {False, True}
