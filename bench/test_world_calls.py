"""Every other call of `World` and `Actor`, on 10,000 of Freedoom 1's monsters."""

import tracemalloc
from collections import defaultdict
from itertools import cycle, product
from types import SimpleNamespace

import numba
import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.crowds import crowd, disc, monsters
from bench.peers import Cells
from bench.scenes import best_times, race_steps
from spritecore.cli.bench.peer import floored, masks_of, touching
from spritecore.cli.bench.scenes import sizes_of

COUNT = 10_000


@pytest.fixture
def scene(freedoom):
    return set_up(freedoom)


def set_up(freedoom, count=COUNT, threads=None):
    """The same actors in a world, in arrays and in pygame's objects."""
    plan, world = crowd(monsters(freedoom), count), sc.World(threads)
    xy, frames, which = plan.places[0], plan.frames, plan.which
    corners, sizes = floored(xy), sizes_of(frames)[which]
    return SimpleNamespace(
        **vars(plan),
        world=world,
        ids=world.spawn_many(frames, xy, frame=which),
        xy=xy,
        corners=corners,
        sizes=sizes,
        masks=masks_of(frames)[which],
        rects=list(map(pygame.Rect, np.c_[corners, sizes].tolist())),
        rng=np.random.RandomState(11),
    )


@numba.njit(cache=True)
def frontmost(pairs, points, corners, which, solids):
    picks = np.full(len(points), -1)
    for k in range(len(pairs)):
        point, actor = pairs[k, 0], pairs[k, 1]
        x, y = points[point, 0] - corners[actor, 0], points[point, 1] - corners[actor, 1]
        is_solid = solids[which[actor], y, x >> 3] >> (7 - (x & 7)) & 1
        picks[point] = max(picks[point], actor if is_solid else -1)
    return picks


def test_pick_many(race, scene):
    points = scene.rng.randint(5800, size=(100_000, 2))
    boxes = np.c_[points, np.ones_like(points)].astype(np.int32)
    solids = np.packbits([f.mask.crop((0, 0, 128, 128)).to_array() for f in scene.frames], axis=2)
    cells = Cells(scene.corners, scene.sizes, 400_000)

    def peer():
        return frontmost(cells(boxes), boxes, scene.corners, scene.which, solids)

    def ours():
        return scene.world.pick_many(points)

    assert np.array_equal(ours(), peer())
    race("pick_many, 100,000 points", ours, {"Numba grid and bit masks": peer}, target=2)


def sorted_rows(pairs):
    keys = np.sort(pairs[:, 0] << 32 | pairs[:, 1])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def test_query_boxes(race, scene):
    boxes = np.c_[scene.rng.randint(5800, size=(COUNT, 2)), scene.rng.randint(1, 64, (COUNT, 2))]
    cells = Cells(scene.corners, scene.sizes, 100_000)

    def ours():
        return scene.world.query_boxes(boxes, "bounds")

    assert np.array_equal(ours(), sorted_rows(cells(boxes)))
    peers = {"Numba grid, NumPy sort": lambda: sorted_rows(cells(boxes))}
    race("query_boxes, 10,000 boxes", ours, peers, target=2, brief=True)


def test_first_hits(race, scene):
    cells, boxes = Cells(scene.corners, scene.sizes, 100_000), np.c_[scene.corners, scene.sizes]

    def peer():
        pairs, firsts = cells(boxes), np.full(COUNT, COUNT)
        pairs = touching(pairs[pairs[:, 0] < pairs[:, 1]], scene.corners, scene.masks)
        np.minimum.at(firsts, pairs.ravel(), pairs[:, ::-1].ravel())
        return np.where(firsts < COUNT, firsts, -1)

    def ours():
        return scene.world.first_hits(scene.ids)

    assert np.array_equal(ours(), peer())
    race("first_hits of every actor", ours, {"Numba grid + pygame": peer}, target=2, brief=True)


def test_the_few_that_move(race, scene):
    """The peer keeps a grid of the 99% that stand still, and compares all pairs of movers."""
    few, places = COUNT // 100, scene.rng.uniform(0, 5800, (64, COUNT // 100, 2))
    cells = Cells(scene.corners[few:], scene.sizes[few:], 100_000)
    others = ~np.eye(few, dtype=bool)

    def ours(xy):
        scene.world.update(scene.ids[:few], xy=xy)
        return scene.world.query_actors(scene.ids[:few])

    def peer(xy):
        low = scene.corners[:few] = floored(xy)
        high = low + scene.sizes[:few]
        before = (low[:, :1] < high[:, 0]) & (low[:, 1:] < high[:, 1])
        still = cells(np.hstack([low, scene.sizes[:few]])) + np.array([0, few])
        pairs = np.concatenate([still, np.argwhere(before & before.T & others)])
        return sorted_rows(touching(pairs, scene.corners, scene.masks))

    assert all(np.array_equal(ours(xy), peer(xy)) for xy in places)
    peers = {"Numba grid + pygame": lambda: list(map(peer, places))}
    case = "query_actors of the 1% that move"
    race(case, lambda: list(map(ours, places)), peers, target=2, calls=len(places), brief=True)


class Buckets:
    """pygame rects in a dict of cells: the usual index for games that move one sprite at a time."""

    def __init__(self, rects):
        self.rects, self.cells = rects, defaultdict(dict)
        for number, rect in enumerate(rects):
            self.cells[rect.x >> 8, rect.y >> 8][number] = rect

    def move(self, number, x, y):
        rect = self.rects[number]
        del self.cells[rect.x >> 8, rect.y >> 8][number]
        rect.topleft = x, y
        self.cells[x >> 8, y >> 8][number] = rect

    def near(self, box):
        columns = range((box.x - 127) >> 8, ((box.right - 1) >> 8) + 1)
        found = []
        for key in product(columns, range((box.y - 127) >> 8, ((box.bottom - 1) >> 8) + 1)):
            found += box.collidedictall(self.cells[key], True)
        return found


@pytest.mark.parametrize("call", ["pick", "query_box", "overlapping"])
def test_single_queries_between_single_moves(race, scene, call):
    world, masks, rects = scene.world, scene.masks.tolist(), scene.rects
    actors, buckets = list(world), Buckets(rects)
    turns = [scene.rng.randint([COUNT, *[5800] * 4], size=(2000, 5)).tolist() for _ in range(4)]

    def pick(number, x, y):
        near = buckets.near(pygame.Rect(x, y, 1, 1))
        return max([i for i, r in near if masks[i].get_at((x - r.x, y - r.y))], default=-1)

    def query_box(number, x, y):
        return sorted([i for i, _ in buckets.near(pygame.Rect(x, y, 40, 40))])

    def overlapping(number, x, y):
        overlap, near = masks[number].overlap, buckets.near(rects[number])
        x, y = rects[number].topleft
        return sorted([i for i, r in near if i != number and overlap(masks[i], (r.x - x, r.y - y))])

    ask_peer = {"pick": pick, "query_box": query_box, "overlapping": overlapping}[call]
    ask = {
        "pick": lambda number, x, y: world.pick(x, y),
        "query_box": lambda number, x, y: world.query_box((x, y, 40, 40), "bounds"),
        "overlapping": lambda number, x, y: actors[number].overlapping(),
    }[call]
    our_turns, peer_turns = cycle(turns), cycle(turns)

    def ours():
        return [actors[i].move_to(x, y) or ask(i, p, q) for i, x, y, p, q in next(our_turns)]

    def peer():
        return [buckets.move(i, x, y) or ask_peer(i, p, q) for i, x, y, p, q in next(peer_turns)]

    assert all(map(np.array_equal, ours(), peer()))
    peers = {"pygame rects in buckets": peer}
    race(f"One move and one {call}", ours, peers, target=2, calls=2000, brief=True)


def test_one_pick_after_all_move(race, scene):
    x, y = (scene.corners[0] + scene.sizes[0] // 2).tolist()
    width, height = np.ascontiguousarray(scene.sizes.T).view(np.uint32)

    def ours():
        scene.world.update(scene.ids, xy=scene.xy)
        return scene.world.pick(x, y)

    def peer():
        left, top = floored(scene.xy).T
        is_near = ((x - left).view(np.uint32) < width) & ((y - top).view(np.uint32) < height)
        near = np.flatnonzero(is_near).tolist()
        return max(
            [i for i in near if scene.masks[i].get_at((x - left[i], y - top[i]))], default=-1
        )

    assert ours() == peer()
    race("All move, then one pick", ours, {"NumPy + pygame": peer}, target=2, brief=True)


def race_advance(race, case, world, peer, ticks):
    """Over many ticks, since more frames change at some than at others."""
    for _ in range(50):
        world.advance(1)
        assert np.array_equal(world.get(world.ids, "frame"), peer(1))
    peers = {"NumPy, in 32-bit fixed point": peer}
    race_steps(race, f"Advance 100,000 {case}", [1] * ticks, world.advance, peers, target=2)


def test_advance_one_animation(race, freedoom):
    rng, count, world = np.random.RandomState(5), 100_000, sc.World()
    durations, start = rng.randint(2, 9, 8), rng.randint(8, size=count)
    animation = sc.Animation(monsters(freedoom)[:8], durations)
    world.spawn_many(animation, np.zeros((count, 2)), frame=start)
    timeline = np.repeat(np.arange(8, dtype=np.int32), durations)
    clocks = (np.cumsum(durations) - durations)[start].astype(np.int32)

    def peer(ticks):
        np.add(clocks, ticks, out=clocks)
        np.multiply(clocks, clocks < len(timeline), out=clocks)
        return timeline.take(clocks)

    race_advance(race, "of one animation", world, peer, len(timeline))


def test_advance_at_many_speeds(race, freedoom):
    rng, count, world = np.random.RandomState(6), 100_000, sc.World()
    durations, which = rng.randint(2, 9, (16, 8)), rng.randint(16, size=count)
    animations = [sc.Animation(monsters(freedoom)[:8], row) for row in durations]
    speeds, clocks = rng.randint(128, 384, count, np.int32), np.zeros(count, np.int32)
    for number, speed in zip(which.tolist(), speeds.tolist(), strict=True):
        world.spawn(None).play(animations[number], speed=speed / 256)
    timeline = np.repeat(np.tile(np.arange(8, dtype=np.int32), 16), durations.ravel())
    lengths = durations.sum(axis=1, dtype=np.int32)
    starts, ends = (np.cumsum(lengths, dtype=np.int32) - lengths)[which], 256 * lengths[which]

    def peer(ticks):
        np.add(clocks, speeds, out=clocks)
        np.subtract(clocks, (clocks >= ends) * ends, out=clocks)
        return timeline.take((clocks >> 8) + starts)

    race_advance(race, "animations, each at its speed", world, peer, 10)


# The baseline is NumPy's bare store into, or load from, a column: it checks and derives nothing.
BATCHES = {
    "update xy": ("world.update(ids, xy=xy)", "points[ids] = xy"),
    "update xy, a shuffled half": ("world.update(some, xy=xy[:5000])", "points[some] = xy[:5000]"),
    "update rotation": ("world.update(ids, rotation=angles)", "column[ids] = angles"),
    "update frame": ("world.update(ids, frame=which)", "numbers[ids] = which"),
    "update flip_x": ("world.update(ids, flip_x=flips)", "flags[ids] = flips"),
    "move": ("world.move(ids, (1, -1))", "points[ids] += 1 - 1j"),
    "get xy": ("world.get(ids, 'xy')", "points.take(ids)"),
    "get z": ("world.get(ids, 'z')", "column.take(ids)"),
    "get bounds": ("world.get(ids, 'bounds')", "np.hstack([corners, sizes]).take(ids, axis=0)"),
}


@pytest.mark.parametrize("call", BATCHES)
def test_batch(race, scene, call):
    names = vars(scene) | {"np": np, "some": scene.rng.permutation(COUNT)[:5000]}
    names |= {"angles": scene.xy[:, 0].copy(), "flips": scene.which % 2 == 0}
    columns = {"column": np.zeros(COUNT), "numbers": np.zeros(COUNT, int)}
    columns |= {"flags": np.zeros(COUNT, bool), "points": np.zeros(COUNT, complex)}
    columns["xy"] = scene.xy.view(complex).ravel()  # NumPy's quickest way to index rows of two.
    ours, baseline = map(function_of, BATCHES[call], (names, names | columns))
    race(f"world.{call}, 10,000", ours, {"baseline: a bare NumPy column": baseline}, brief=True)


def function_of(code, names, repeats=1):
    exec(f"def side():\n    {'; '.join([code] * repeats)}", scope := dict(names))  # noqa: S102
    return scope["side"]


def test_spawn_and_remove_many(race, scene):
    group, sprite = pygame.sprite.Group(), pygame.sprite.Sprite

    def ours():
        scene.world.remove(scene.world.spawn_many(scene.frames, scene.xy, frame=scene.which))

    def peer():
        group.add([sprite() for _ in range(COUNT)])
        group.empty()

    ours(), peer()
    assert len(scene.world) - COUNT == len(group)
    race("spawn_many and remove, 10,000", ours, {"pygame Group": peer}, target=2, brief=True)


# These are mostly Python's call overhead on both sides.
SCALARS = {
    "actor.x": ("actor.x", "sprite.rect.x"),
    "actor.x = v": ("actor.x = 5.5", "sprite.rect.x = 5.5"),
    "actor.xy = v": ("actor.xy = 5.5, 6.5", "sprite.rect.topleft = 5.5, 6.5"),
    "actor.move": ("actor.move(0.5, 1)", "sprite.rect.move_ip(0.5, 1)"),
    "actor.frame_index = v": (
        "actor.frame_index = 7",
        "sprite.mask = masks[7]; sprite.rect.size = sizes[7]",
    ),
    "actor.bounds": ("actor.bounds", "pygame.Rect(sprite.rect)"),
    "actor.hit": ("actor.hit(20, 30)", "sprite.mask.get_at((20 - rect.x, 30 - rect.y))"),
    "actor.overlaps": ("actor.overlaps(other)", "pygame.sprite.collide_mask(sprite, second)"),
    "spawn and remove": ("world.spawn(frame, 5, 6).remove()", "pygame.sprite.Sprite(group).kill()"),
}


@pytest.mark.parametrize("call", SCALARS)
def test_scalar(race, freedoom, call):
    frames, world, group = monsters(freedoom), sc.World(), pygame.sprite.Group()
    masks, sizes = masks_of(frames).tolist(), sizes_of(frames).tolist()
    sprite, second = pygame.sprite.Sprite(), pygame.sprite.Sprite()
    sprite.mask, sprite.rect = masks[0], pygame.FRect(0, 0, *sizes[0])
    second.mask, second.rect = masks[1], pygame.FRect(9, 9, *sizes[1])
    names = {"world": world, "frame": frames[0], "masks": masks, "sizes": sizes, "pygame": pygame}
    names |= {"actor": world.spawn(frames), "other": world.spawn(frames, 9, 9, frame=1)}
    names |= {"sprite": sprite, "second": second, "group": group, "rect": pygame.Rect(sprite.rect)}
    ours, peer = (function_of(code, names, 100) for code in SCALARS[call])
    ours(), peer()
    assert names["actor"].xy == sprite.rect.topleft
    assert names["actor"].overlaps(names["other"]) == bool(
        pygame.sprite.collide_mask(sprite, second)
    )
    race(call, ours, {"pygame": peer}, target=1, calls=100, brief=True)


@pytest.mark.parametrize(
    ("name", "side", "share"),
    [("8 px", 8, 1), ("noisy", 64, 0.02), ("1,000 px", 1000, 1), ("nearly empty", 1000, 2e-5)],
)
def test_mask_tests(race, name, side, share):
    rng = np.random.RandomState(12)
    a, b = (sc.Mask.from_array(disc(side) & (rng.rand(side, side) < share)) for _ in range(2))
    first, second = (pygame.mask.from_surface(mask.to_image().to_surface()) for mask in (a, b))
    offsets = rng.randint(1 - side, side, (20_000 // side, 2))
    listed = list(map(tuple, offsets.tolist()))

    def singly():
        return [a.overlaps(b, x, y) for x, y in listed]

    def peer():
        return [first.overlap(second, offset) for offset in listed]

    expected = [point is not None for point in peer()]
    assert singly() == a.overlaps_many(b, offsets).tolist() == expected
    options = {"peers": {"pygame": peer}, "calls": len(listed), "brief": True}
    race(f"mask.overlaps, {name}", singly, target=2 if side > 64 else 1, **options)
    race(f"mask.overlaps_many, {name}", lambda: a.overlaps_many(b, offsets), target=2, **options)


# Each does work for every actor.
GROWING = {
    "update": "world.update(ids, xy=xy, frame=which, z=which)",
    "spawn_many and remove": "[world.remove(world.spawn_many(frames, xy)) for _ in range(2)]",
    "advance": "[world.advance(1) for _ in range(4)]",
    "box_hits": "world.box_hits('bounds', 'bounds')",
    "pick_many": "world.pick_many(xy)",
    "query_boxes": "world.query_boxes(boxes)",
    "query_actors": "world.query_actors(ids)",
    "first_hits": "world.first_hits(ids)",
    "single moves and picks": "[a.move(1, 0) or world.pick(*a.xy) for a in actors]",
}


@pytest.mark.parametrize("call", GROWING)
def test_cost_follows_the_number_of_actors(note, freedoom, call):
    steps, peaks = [], []
    for count in (5000, 50_000):
        scene = set_up(freedoom, count, threads=1)
        if call == "advance":
            scene.world.update(scene.ids, frames=sc.Animation(scene.frames, 4), frame=scene.which)
        names = vars(scene) | {"boxes": np.c_[scene.corners, scene.sizes]}
        names["actors"] = [scene.world.actor(i) for i in range(0, count, 5)]
        steps.append(function_of(GROWING[call], names))
        tracemalloc.start()
        steps[-1]()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    few, many = best_times(*steps, seconds=0.02)
    time, memory = many / few, peaks[1] / peaks[0]
    note(f"10 x 5,000, {call}: takes {time:.1f}x, memory {memory:.1f}x (at most 13)")
    assert max(time, memory) <= 13
