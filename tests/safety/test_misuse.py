"""Every public call, made wrongly in each way that we know of. None may crash or do damage.

Each call gets a share of the odd values and awkward moments. SPRITECORE_THOROUGH=1 gives it all.
"""

import copy
import gc
import math
import os
import pickle
import tempfile
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from operator import attrgetter
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

import spritecore as sc
from spritecore import hud, verge
from tests.safety.allocator import memory_for
from tests.safety.builders import BLINK, IS_NATIVE, square
from tests.safety.calls import MODULES, all_calls
from tests.safety.things import RECIPES, Things, plain, properties_of

with tempfile.TemporaryDirectory() as scratch:
    CALLS = list(all_calls(Things(Path(scratch))))
# The interpreter does not check the types in a kernel's signature, so a wrong one fails when used.
REFUSALS = TypeError, ValueError, LookupError, OSError, *([] if IS_NATIVE else [AttributeError])
UNREADY = AttributeError, ZeroDivisionError, *REFUSALS
# fmt: off
ODD = [
    None, -1, 0, 0.5, -0.0, 5e-324, 1e300, math.nan, math.inf, 2**29, -(2**29), 2**31, 2**63, 2**64,
    10**400, True, "", "nonsense", b"ab", (), [], {}, [[]], [1, [2]], (None, None), object(), 1j,
    (math.nan, 1), (2**29, -(2**29)), (2**29, 2**29, 2**30, 2**30), (0, 0, 0, 0), (0, 0, -1, 1),
    np.float32(1), np.uint64(2**64 - 1), np.array(1), np.zeros(0), np.zeros((0, 2)),
    np.zeros((0, 0, 4), np.uint8), np.zeros((2, 0)), np.ones((2, 2), object), np.ones((1, 2, 2)),
    np.full((2, 2), math.nan), np.full((2, 2), 2**29), np.full((2, 4), -(2**63)),
    np.full(2, 2**64 - 1, np.uint64), np.array(["a", "b"]),
]
# fmt: on
UNCHECKED = {
    ("level.tick", "ticks"),  # It would run for as long as it is asked to.
    ("entity.level", "value"),
    ("sprite.script_instance_list", "value"),  # Any object that takes attributes will do.
    ("events.index", "start"),
}
RAW_BYTES = {"buffer", "data"}
SEVERAL_STEPS = {
    "level.draw",
    "game.draw",
    "game.advance",
    "game.unload",
    "cast_lib.add",
    "cast_lib.remove",
    "sprite.quad",
    "sprite.rect",
    "entity.follow",
    "hud.spawn",
    "hud.spawn_many",
    "hud.tick",
}
"""Calls that may stop part of the way, and need only leave their objects usable."""
MADE_ONCE = {
    *("actor", "animation", "canvas", "frame", "frames", "mask", "mover", "obstacles", "world"),
    *("tile_layer", "tile_set", "hud", "game", "game_object", "player", "hcge_sprite", "script"),
}
IS_THOROUGH = bool(os.environ.get("SPRITECORE_THOROUGH"))
SHARE = 1 if IS_THOROUGH else 23 if IS_NATIVE else len(ODD)
each_owner = pytest.mark.parametrize("owner", sorted({call.owner for call in CALLS}))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def calls_of(owner):
    return [call for call in CALLS if call.owner == owner][:: 1 if IS_NATIVE else 6]


def prepared(call, folder):
    things = Things(folder)
    return things, call.arguments(things)


def outcome(call, things, arguments):
    try:
        return plain(call.make(things, arguments)), things.state()
    except REFUSALS as error:
        return type(error)


def test_nearly_every_call_works_as_it_stands(folder):
    """Or the rest of this file would try nothing but the first check of each."""
    calls = CALLS[:: 1 if IS_NATIVE else 9]
    refused = [str(c) for c in calls if isinstance(outcome(c, *prepared(c, folder)), type)]
    assert len(refused) < len(calls) / 20, refused


def test_every_public_class_is_among_the_things(folder):
    made = {kind for name in RECIPES for kind in type(getattr(Things(folder), name)).__mro__}
    public = [getattr(m, name) for m in MODULES for name in vars(m).get("__all__", ())]
    missing = {kind for kind in public if isinstance(kind, type)} - made
    assert {k.__name__ for k in missing if not issubclass(k, Exception | tuple | Enum)} <= {
        *("Behaviour", "Command", "Mak", "Problem")
    }


@pytest.mark.filterwarnings("ignore")
@each_owner
def test_an_odd_value_works_or_is_refused_and_changes_nothing(owner, folder):
    for call in calls_of(owner):
        things, arguments = prepared(call, folder)
        before = things.state()
        for name in arguments:
            for value in ODD[crc32(f"{call} {name}".encode()) % SHARE :: SHARE]:
                if (str(call), name) in UNCHECKED:
                    continue
                try:
                    call.make(things, arguments | {name: value})
                except REFUSALS:
                    assert things.state() == before, (str(call), name, value)
                else:
                    if things.state() != before:
                        things, arguments = prepared(call, folder)


def layouts(array):
    """The same numbers, stored in other ways."""
    yield array.tolist()
    yield np.asfortranarray(array)
    yield array[::-1].copy()[::-1]
    yield np.repeat(array, 2, axis=-1)[..., ::2]
    yield np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)
    yield np.frombuffer(b" " + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    yield np.ma.masked_array(array)
    for dtype in "u1", "i2", ">i4", "i4", "u4", "u8", "longlong", "f2", "f4", ">f8", "longdouble":
        yield array.astype(dtype)


@each_owner
def test_an_array_means_the_same_however_it_is_stored(owner, folder):
    for call in calls_of(owner):
        things, arguments = prepared(call, folder)
        arrays = {
            k: v for k, v in arguments.items() if type(v) is np.ndarray and k not in RAW_BYTES
        }
        expected = arrays and outcome(call, things, arguments)
        for name, array in arrays.items():
            for value in list(layouts(array))[:: 1 if IS_NATIVE else 3]:
                things, arguments = prepared(call, folder)
                found = outcome(call, things, arguments | {name: value})
                is_not_whole = found is TypeError and np.asarray(value).dtype.kind == "f"
                assert found == expected or is_not_whole, (str(call), name, value)


class Meddler:
    """Stands for a number or an array, and does something else while it is being read."""

    def __init__(self, value, meddle):
        self.value, self.meddle = value, meddle

    def read(self):
        with suppress(RuntimeError, *REFUSALS):
            self.meddle()
        return self.value


class Number(Meddler):
    __index__ = Meddler.read

    def __float__(self):
        return float(self.read())


class Array(Meddler):
    def __array__(self, dtype=None, copy=None):
        return self.read()


class Finalised(Meddler):
    __del__ = Meddler.read


def meddling(value, meddle):
    if isinstance(value, tuple):
        return tuple(meddling(item, meddle) for item in value)
    kind = {int: Number, np.ndarray: Array}.get(type(value))
    return kind(value, meddle) if kind else value


def upheave(things, arguments):
    """Moves or frees all the memory that it can."""
    for thing in list(vars(things).values()):
        if isinstance(thing, sc.World):
            thing.remove(thing.spawn_many(sc.Animation([square(2)] * 40), np.zeros((300, 2))))
            thing.remove(thing.ids)
        elif isinstance(thing, hud.Hud):
            thing.remove(thing.spawn_many(BLINK, np.zeros((300, 2))))
            thing.remove(thing.ids)
        elif isinstance(thing, verge.Level):
            thing.spawn_many(None, np.zeros((30, 2)))
        elif isinstance(thing, sc.Terrain):
            for x in range(4):
                thing.fill((x, 1, 1, 7))
        elif isinstance(thing, sc.Canvas):
            thing.release()


def spoil(things, arguments):
    for value in arguments.values():
        if isinstance(value, np.ndarray) and value.itemsize == 8:
            value.fill(1 << 50)


@pytest.mark.parametrize("meddle", [upheave, spoil])
@each_owner
def test_an_argument_may_run_any_code_while_it_is_read(owner, meddle, folder):
    for call in calls_of(owner):
        for name, value in prepared(call, folder)[1].items():
            if (
                meddling(value, None) == value
                if type(value) is tuple
                else meddling(value, None) is value
            ):
                continue
            things, arguments = prepared(call, folder)
            for key in {"xy", "deltas", "quad", "rotation"} & arguments.keys():
                if isinstance(arguments[key], np.ndarray):  # As floats, they need no conversion.
                    arguments[key] = arguments[key].astype(float)
            arguments[name] = meddling(value, partial(meddle, things, arguments))
            with suppress(RuntimeError, *REFUSALS):
                call.make(things, arguments)
            things.state()
            if world := vars(things).get("world"):
                assert np.abs(world.get(world.ids, "xy")).max() <= sc.limits.COORDINATE, str(call)


@each_owner
def test_a_finaliser_may_run_any_code_in_the_middle_of_a_call(owner, folder):
    for call in calls_of(owner):
        for delay in range(16) if IS_THOROUGH else (1, 6):
            things, arguments = prepared(call, folder)
            meddle = partial(upheave, things, arguments)
            with collecting_soon(delay, meddle), suppress(RuntimeError, *REFUSALS):
                call.make(things, arguments)
            things.state()


@contextmanager
def collecting_soon(delay, meddle):
    """The collector is due within a few allocations, and then finds a finaliser to run."""
    usual = gc.get_threshold()
    gc.collect(0)
    garbage = Finalised(None, meddle)
    garbage.value = garbage
    del garbage
    gc.set_threshold(gc.get_count()[0] + delay + 3, 1000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
        gc.collect(0)


@pytest.mark.skipif(not IS_NATIVE, reason="the interpreter allocates in the middle of kernels")
@each_owner
def test_a_call_that_runs_out_of_memory_changes_nothing_and_can_be_made_again(owner, folder):
    for call in calls_of(owner):
        expected, before = outcome(call, *prepared(call, folder)), prepared(call, folder)[0].state()
        allowed = 0
        while not isinstance(expected, type):
            things, arguments = prepared(call, folder)
            try:
                with memory_for(allowed) as budget:
                    call.make(things, arguments)
            except MemoryError:
                if str(call) in SEVERAL_STEPS:
                    outcome(call, things, arguments)
                else:
                    assert things.state() == before, (str(call), allowed)
                    assert outcome(call, things, arguments) == expected, (str(call), allowed)
            if budget.left >= 0:
                break
            allowed += 1 if IS_THOROUGH else 1 + allowed // 3


def bare(thing):
    return type(thing).__new__(type(thing))


def use_in_every_way(thing):
    readers = map(attrgetter, properties_of(type(thing)))
    for use in *readers, repr, len, hash, list, bool, int, copy.copy, pickle.dumps, [0].count:
        with suppress(*UNREADY):
            use(thing)


@each_owner
def test_an_object_that_was_never_initialised_raises(owner, folder):
    for call in calls_of(owner):
        things, arguments = prepared(call, folder)
        made = {name: thing for name, thing in vars(things).items() if name in RECIPES}
        for name, value in arguments.items():
            if any(value is thing for thing in made.values()) and not isinstance(value, tuple):
                with suppress(*UNREADY):
                    use_in_every_way(call.make(things, arguments | {name: bare(value)}))
        if owner in made and not isinstance(made[owner], tuple):
            setattr(things, owner, bare(made[owner]))
            with suppress(*UNREADY):
                call.make(things, arguments)
            use_in_every_way(getattr(things, owner))


@pytest.mark.parametrize("call", [c for c in CALLS if c.name == "new"], ids=str)
def test_a_second_init_is_refused_if_kernels_rely_on_the_first(call, folder):
    things, arguments = prepared(call, folder)
    thing, before = getattr(things, call.owner), things.state()
    first = [arguments.pop(p.name) for p in call.parameters if p.kind is not p.KEYWORD_ONLY]
    if call.owner in MADE_ONCE:
        with pytest.raises(TypeError, match=r"already|cannot be changed"):
            thing.__init__(*first, **arguments)
        assert things.state() == before
    else:
        with suppress(*REFUSALS):
            thing.__init__(*first, **arguments)
        use_in_every_way(thing)
