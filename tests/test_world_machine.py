"""One world through a long run of changes, with every answer checked against the naive model.

Queries are rules and not invariants, so that changes pile up between them as they do in a game.
"""

import copy
import math
import pickle
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import spritecore as sc
from spritecore import limits
from tests.oracle import IS_NATIVE, Model, back_to_front, random_box, random_frame, random_model

SPREAD = 40
FAR = limits.COORDINATE - 1000
# fmt: off
PROPERTIES = [
    "layer", "z", "visible", "flip_x", "flip_y", "rotation", "skew", "scale_x", "scale_y",
    "opacity", "blend", "palette",
]
# fmt: on
tests = st.sampled_from(["pixel", "bounds"])
layers = st.sampled_from([None, None, 1, 2, 6])
kinds = st.sampled_from(["attack", "hurt", "bounds"])
speeds = st.sampled_from([1, 1, 0, 2, Fraction(1, 2)])
ticks = st.sampled_from([1, 0, 7, Fraction(1, 3), Fraction(5, 2)])
has_actors = precondition(lambda machine: machine.models)


@dataclass
class Clock:
    """One playback. A frame set stands still at `index`."""

    source: sc.Animation | sc.FrameSet
    index: int = 0
    speed: Fraction = 1
    hold: bool = True
    time: Fraction = 0
    paused: bool = False
    finished: bool = False

    def __post_init__(self):
        self.show(self.source, self.index)

    def show(self, source, index):
        self.source, self.index = source, index
        self.is_still = isinstance(source, sc.FrameSet)
        self.seek(0 if self.is_still else sum(map(Fraction, source.durations[:index])))

    def seek(self, time):
        self.time, self.finished = 0, False
        if self.is_still:
            return
        order = list(range(len(self.source.frames)))
        order += order[-2:0:-1] if self.source.mode == "pingpong" else []
        ends = np.cumsum([Fraction(self.source.durations[i]) for i in order])
        self.time = min(time, ends[-1]) if self.source.mode == "once" else time % ends[-1]
        self.index = order[min((ends <= self.time).sum(), len(order) - 1)]

    def advance(self, time):
        """Says whether it has just finished."""
        if self.is_still or self.paused or self.finished:
            return False
        self.seek(self.time + time * self.speed)
        self.finished = self.time == self.source.length
        return self.finished

    @property
    def frame(self):
        return (self.source if self.is_still else self.source.frames)[self.index]


def cells(x, y, width, height):
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def numbered(lists):
    return [[query, actor_id] for query, ids in enumerate(lists) for actor_id in ids]


class WorldMachine(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 2**31),
        origin=st.sampled_from([(0, 0), (FAR, -FAR), (-FAR, FAR)]),
        threads=st.integers(1, 3),
    )
    def start(self, seed, origin, threads):
        self.rng, self.origin = np.random.RandomState(seed), np.array(origin)
        self.world, self.models, self.clocks, self.spawned = sc.World(threads), {}, {}, 0
        blank = sc.Frame(sc.Image.from_array(np.zeros((0, 3, 4), np.uint8)))
        frames = [blank, *(random_frame(self.rng, small=True) for _ in range(5))]
        self.frames = sc.FrameSet(frames)
        self.sources = [
            self.frames,
            sc.Animation(frames[:3], [1, 0.5, 2], "loop"),
            sc.Animation(frames[3:], [2, 0, 1], "once"),
            sc.Animation(frames[2:], [1, 1, 0.25, 3], "pingpong"),
        ]
        self.saves = []
        self.spawn_many(4)

    def choose(self, items):
        return list(items)[self.rng.randint(len(items))]

    def some_ids(self):
        return [i for i in self.rng.permutation(list(self.models)) if self.rng.rand() < 0.5]

    def points(self, count):
        return self.origin + self.rng.uniform(-SPREAD / 4, SPREAD, (count, 2))

    def new_model(self):
        model = random_model(self.rng, self.frames, paint=True)
        return Model([], *self.points(1)[0], model.properties)

    def columns(self, count, names):
        """For each name, a random value for each of some actors."""
        models = [self.new_model() for _ in range(count)]
        return {
            name: [model.properties.get(name, self.default(name)) for model in models]
            for name in names
        }

    def default(self, name):
        return None if name == "palette" else getattr(Model([]), name)

    def add(self, actor_id, model, clock):
        assert actor_id == self.spawned
        self.models[actor_id], self.clocks[actor_id] = model, [clock]
        self.spawned += 1

    def current(self, layer=None):
        """The models that run an animation, as they look now, on some layers or on any."""
        for actor_id, model in self.models.items():
            model.frames = [clock.frame for clock in self.clocks[actor_id]]
        return {i: m for i, m in self.models.items() if m.frames and m.layer & (layer or -1)}

    def shown(self, layer):
        """What is drawn, back to front. With no `layer`, that includes actors on none."""
        chosen = self.current(layer)
        order = [i for i in back_to_front(self.models) if layer is None or i in chosen]
        return {i: self.models[i] for i in order if self.models[i].visible}

    def shapes(self, test):
        self.current()
        return {
            i: model.solid() if test == "pixel" or not model.frames else cells(*model.bounds())
            for i, model in self.models.items()
        }

    @rule()
    def spawn(self):
        model, source, index = self.new_model(), self.choose(self.sources), self.rng.randint(3)
        actor = self.world.spawn(source, model.x, model.y, frame=index, **model.properties)
        self.add(actor.id, model, Clock(source, index))

    @rule(count=st.integers(0, 9 if IS_NATIVE else 3))
    def spawn_many(self, count):
        source, indices = self.choose(self.sources), self.rng.randint(3, size=count)
        xy, columns = self.points(count), self.columns(count, PROPERTIES)
        ids = self.world.spawn_many(source, xy, frame=indices, **columns)
        assert len(ids) == count
        for row, actor_id in enumerate(ids.tolist()):
            model = Model([], *xy[row], {name: column[row] for name, column in columns.items()})
            self.add(actor_id, model, Clock(source, indices[row]))

    @rule(count=st.sampled_from([20, 300]))
    def come_and_go(self, count):
        """Enough to leave gaps among the ids, and to make the table drop its dead rows."""
        self.world.remove(self.world.spawn_many(self.sources[1], self.points(count)))
        self.spawned += count

    @rule(name=st.sampled_from(PROPERTIES), in_bulk=st.booleans())
    def update(self, name, in_bulk):
        ids = self.some_ids()
        column = self.columns(len(ids), [name])[name]
        if in_bulk:
            self.world.update(ids, **{name: column})
        for actor_id, value in zip(ids, column, strict=True):
            self.models[actor_id].properties[name] = value
            if not in_bulk:
                setattr(self.world.actor(actor_id), name, value)

    @rule(is_relative=st.booleans())
    def move(self, is_relative):
        ids = self.some_ids()
        xy = self.points(len(ids))
        if is_relative:
            step = self.rng.uniform(-3, 3, 2)
            self.world.move(ids, step)
            xy = [np.add((self.models[i].x, self.models[i].y), step) for i in ids]
        else:
            self.world.update(ids, xy=xy)
        for actor_id, place in zip(ids, xy, strict=True):
            self.models[actor_id].x, self.models[actor_id].y = place

    @rule(index=st.integers(0, 2))
    def change_frames(self, index):
        ids, source = self.some_ids(), self.choose(self.sources)
        self.world.update(ids, frames=source, frame=index)
        for actor_id in ids:
            self.clocks[actor_id] = self.clocks[actor_id] or [Clock(source)]
            self.clocks[actor_id][0].show(source, index)

    @has_actors
    @rule(speed=speeds, hold=st.booleans())
    def play(self, speed, hold):
        actor_id, source = self.choose(self.models), self.choose(self.sources)
        self.world.actor(actor_id).play(source, speed=speed, hold=hold)
        self.clocks[actor_id].append(Clock(source, speed=speed, hold=hold))

    @precondition(lambda machine: any(machine.clocks.values()))
    @rule(action=st.sampled_from(["stop", "replace", "pause", "seek", "speed"]), value=ticks)
    def control(self, action, value):
        actor_id = self.choose([i for i, clocks in self.clocks.items() if clocks])
        rank = self.rng.randint(len(self.clocks[actor_id]))
        playback, clock = self.world.actor(actor_id).animations[rank], self.clocks[actor_id][rank]
        if action == "stop":
            playback.stop()
            del self.clocks[actor_id][rank]
        elif action == "replace":
            source = self.choose(self.sources)
            playback.replace(source), clock.show(source, 0)
            clock.paused = False
        elif action == "pause":
            (playback.resume if clock.paused else playback.pause)()
            clock.paused = not clock.paused
        elif action == "seek":
            playback.seek(value), clock.seek(value)
        else:
            playback.speed = clock.speed = value

    @rule(time=ticks)
    def advance(self, time):
        expected = []
        for actor_id, clocks in self.clocks.items():
            ranks = [rank for rank, clock in enumerate(clocks) if clock.advance(time)]
            expected += [[actor_id, self.world.actor(actor_id).animations[r].id] for r in ranks]
            clocks[:] = [clock for clock in clocks if clock.hold or not clock.finished]
        assert self.world.advance(time).tolist() == expected

    @rule()
    def remove(self):
        ids = self.some_ids()[:3]
        self.world.remove(ids * 2)
        for actor_id in ids:
            del self.models[actor_id], self.clocks[actor_id]

    @has_actors
    @rule()
    def fail(self):
        ids, elsewhere = list(self.models), self.points(len(self.models))
        with pytest.raises(ValueError, match="opacity"):
            self.world.update(ids, xy=elsewhere, frames=self.sources[2], rotation=9, opacity=2)
        with pytest.raises(KeyError):
            self.world.remove([*ids, self.spawned])

    @rule()
    def save_and_load(self):
        self.world = pickle.loads(pickle.dumps(self.world))

    def model_state(self):
        """A copy that shares the art, as a snapshot does."""
        shared = {id(art): art for art in (*self.sources, *self.frames)}
        return copy.deepcopy((self.models, self.clocks, self.spawned), shared)

    @rule()
    def snapshot(self):
        self.saves.append((self.world.snapshot(), self.model_state()))

    @precondition(lambda machine: machine.saves)
    @rule(into=st.sampled_from(["itself", "itself", "another"]), is_pickled=st.booleans())
    def restore(self, into, is_pickled):
        snapshot, (self.models, self.clocks, self.spawned) = self.choose(self.saves)
        self.models, self.clocks, self.spawned = self.model_state()
        if into == "another":
            self.world = sc.World(2)
        self.world.restore(pickle.loads(pickle.dumps(snapshot)) if is_pickled else snapshot)

    @rule()
    def duplicate(self):
        original, self.world = self.world, copy.copy(self.world)
        original.remove(original.ids)

    @invariant()
    def the_actors_are_the_same(self):
        ids = list(self.models)
        assert (self.world.ids.tolist(), len(self.world)) == (ids, len(ids))
        assert self.world.get(ids, "xy").tolist() == [[m.x, m.y] for m in self.models.values()]
        indices = [clocks[0].index if clocks else -1 for clocks in self.clocks.values()]
        assert self.world.get(ids, "frame").tolist() == indices

    @rule()
    def read(self):
        self.current()
        for actor in self.world:
            model = self.models[actor.id]
            for name in PROPERTIES:
                assert getattr(actor, name) == model.properties.get(name, self.default(name))
            assert [(p.frame_index, p.time, p.paused, p.finished) for p in actor.animations] == [
                (c.index, float(c.time), c.paused, c.finished) for c in self.clocks[actor.id]
            ]
            for kind in ("hurt", "bounds") if model.frames else ():
                assert [cells(*box) for box in actor.boxes(kind)] == [
                    cells(*box) for *_, box in model.boxes(kind)
                ]

    @rule()
    def read_many(self):
        world, ids, models = self.world, list(self.models), self.current()
        assert [i for i in range(-1, self.spawned + 1) if i in world] == ids
        for name in PROPERTIES:
            expected = [self.models[i].properties.get(name, self.default(name)) for i in ids]
            assert world.get(ids, name).tolist() == expected
        bounds = world.get(list(models), "bounds").tolist()
        assert [cells(*box) for box in bounds] == [cells(*m.bounds()) for m in models.values()]
        spotted = [i for i, model in models.items() if model.frames[0].hotspots]
        spots = [world.actor(i).hotspot(0) for i in spotted]
        assert list(map(tuple, world.hotspots(spotted, 0).tolist())) == spots

    @has_actors
    @rule()
    def ask_one_actor(self):
        actor = self.world.actor(self.choose(self.models))
        solid, box = self.shapes("pixel")[actor.id], actor.solid_bounds
        assert solid <= (cells(*box) if box else set())
        for x, y in [*self.points(8), *sorted(solid)[::50]]:
            assert actor.hit(x, y) == ((math.floor(x), math.floor(y)) in solid)

    @rule(test=tests, layer=layers)
    def meet_obstacles(self, test, layer):
        shapes, obstacles = self.shapes(test), sc.Obstacles(self.world, layer=layer, test=test)
        solid = set().union(*(shapes[i] for i in self.current(layer)))
        boxes = [random_box(self.rng).moved(*point) for point in self.points(8).astype(int)]
        expected = [bool(solid & cells(*box)) for box in boxes]
        assert [obstacles.blocked(box) for box in boxes] == expected
        assert obstacles.blocked_many(boxes).tolist() == expected

    @rule(test=tests, first=layers, second=layers)
    def pairs(self, test, first, second):
        shapes, firsts, seconds = self.shapes(test), self.current(first), self.current(second)
        meeting = [(a, b) for a, b in combinations(shapes, 2) if shapes[a] & shapes[b]]
        expected = [
            [a, b] if a in firsts and b in seconds else [b, a]
            for a, b in meeting
            if (a in firsts and b in seconds) or (b in firsts and a in seconds)
        ]
        options = {"within": first} if first == second else {"between": (first, second)}
        found = self.world.pairs(test, **options).tolist()
        assert sorted(found) == sorted(expected)
        assert self.world.count_pairs(test, **options) == len(found)
        assert self.world.any_pair(test, **options) == bool(found)
        assert self.world.first_pair(test, **options) == (tuple(found[0]) if found else None)
        assert [
            (a.id, b.id) for a, b in combinations(self.world, 2) if a.overlaps(b, test)
        ] == meeting
        for a, b in found[:2] + list(map(list, combinations(shapes, 2)))[:2]:
            is_listed = [a, b] in found or [b, a] in found
            assert bool(self.world.explain(a, b, test, **options)) == is_listed

    @rule(own=kinds, other=kinds, first=layers, second=layers)
    def box_hits(self, own, other, first, second):
        firsts, seconds = self.current(first), self.current(second)
        ours = {i: model.boxes(own) for i, model in firsts.items()}
        theirs = {i: model.boxes(other) for i, model in seconds.items()}
        expected = [
            [a, b, a_rank, b_rank, a_index, b_index, *a_box.intersection(b_box)]
            for a, b in permutations(self.models, 2)
            for a_rank, a_index, a_box in ours.get(a, ())
            for b_rank, b_index, b_box in theirs.get(b, ())
            if a_box.overlaps(b_box)
        ]
        hits = self.world.box_hits(own, other, between=(first, second))
        assert sorted(np.hstack(hits[1:]).tolist()) == sorted(expected)
        assert list(map(tuple, hits.pairs.tolist())) == sorted({tuple(row[:2]) for row in expected})
        assert hits.pairs.tolist() == [
            [a.id, b.id]
            for a, b in permutations(self.world, 2)
            if a.id in firsts and b.id in seconds and a.box_hit(b, own, other)
        ]

    @rule(test=tests, layer=layers)
    def query(self, test, layer):
        world, shapes, chosen = self.world, self.shapes(test), self.current(layer)

        def meeting(pixels, but=None):
            return [i for i in chosen if i != but and shapes[i] & pixels]

        points = self.points(8)
        at = [meeting({(math.floor(x), math.floor(y))}) for x, y in points]
        assert [world.query_point(*point, test, layer=layer).tolist() for point in points] == at
        assert world.query_points(points, test, layer=layer).tolist() == numbered(at)

        boxes = [random_box(self.rng).moved(*point) for point in points.astype(int)]
        inside = [meeting(cells(*box)) for box in boxes]
        assert [world.query_box(box, test, layer=layer).tolist() for box in boxes] == inside
        assert world.query_boxes(boxes, test, layer=layer).tolist() == numbered(inside)

        solid, (left, top) = self.rng.rand(5, 66) < 0.1, points[0].astype(int) - (30, 0)
        under = meeting({(left + x, top + y) for y, x in np.argwhere(solid)})
        mask = sc.Mask.from_array(solid)
        assert world.query_mask(mask, left, top, test, layer=layer).tolist() == under

        ids = self.some_ids()
        touched = [meeting(shapes[i], but=i) for i in ids]
        assert [world.actor(i).overlapping(test, layer=layer).tolist() for i in ids] == touched
        assert world.query_actors(ids, test, layer=layer).tolist() == numbered(touched)
        oldest = [min(others, default=-1) for others in touched]
        assert world.first_hits(ids, test, layer=layer).tolist() == oldest

    @rule(layer=layers)
    def pick(self, layer):
        top = {pixel: i for i, model in self.shown(layer).items() for pixel in model.solid()}
        points = self.points(30)
        expected = [top.get((math.floor(x), math.floor(y)), -1) for x, y in points]
        assert [self.world.pick(x, y, layer=layer) for x, y in points] == expected
        assert self.world.pick_many(points, layer=layer).tolist() == expected

    @rule(width=st.sampled_from([1, 33, 71]), height=st.sampled_from([1, 37]), layer=layers)
    def draw(self, width, height, layer):
        canvas, camera = sc.Canvas(width, height), self.origin + self.rng.uniform(-9, 9, 2)
        canvas.clear((20, 30, 40, self.choose([255, 90, 0])))
        expected = canvas.to_array()
        for model in self.shown(layer).values():
            model.draw(expected, camera)
        self.world.draw(canvas, camera, layer=layer)
        assert np.array_equal(canvas.to_array(), expected)


TestWorld = WorldMachine.TestCase
TestWorld.settings = settings(max_examples=100 if IS_NATIVE else 15, stateful_step_count=50)
