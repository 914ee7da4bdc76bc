"""Library objects inside compiled code: their lifetimes, threads, and users' caches."""

import gc
import pickle
import re
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("numba")

import numba
from numba import njit

import spritecore as sc
from spritecore import jit

SQUARE = sc.Mask.full(4, 3)


@njit(cache=True)
def item(items, index):
    return items[index], len(items), items[index].width, items[index].height


@njit(cache=True)
def blocked(terrain, x):
    return jit.blocked(terrain, (x, 0, 1, 1))


def test_frame_sets_and_views_are_indexed(frames):
    masks = [frame.mask for frame in frames]
    view = pickle.loads(pickle.dumps(jit.View(masks)))
    assert item(frames, 0) == (frames[0], 4, 70, 9)
    assert item(view, -2) == (masks[2], 4, 5, 21)
    for index in (4, -5):
        with pytest.raises(IndexError):
            item(frames, index)
    with pytest.raises(TypeError, match="got Frame, Mask"):
        jit.View([frames[0], masks[0]])


def test_a_call_keeps_no_reference():
    terrain, view = sc.Terrain.from_array([[1]]), jit.View([sc.Mask(1, 1)])
    blocked(terrain, 0), item(view, 0)
    gc.collect()
    before = [sys.getrefcount(each) for each in (terrain, view, view[0])]
    blocked(terrain, 0), item(view, 0)
    assert [sys.getrefcount(each) for each in (terrain, view, view[0])] == before


def test_a_global_or_a_list_keeps_its_mask():
    kept = numba.typed.List([sc.Mask.from_array([[0, 1]])])
    gc.collect()
    others = [sc.Mask(2, 1) for _ in range(100)]
    answer = njit(lambda masks: (jit.overlap_area(SQUARE, masks[0], 2, 0), SQUARE.width))
    assert (answer(kept), len(others)) == ((1, 4), 100)


def test_terrain_is_seen_as_it_is_now_and_is_free_after_an_error():
    terrain = sc.Terrain.from_array(np.ones((4, 4)))
    assert blocked(terrain, 0)
    with pytest.raises(sc.LimitError):
        blocked(terrain, 1 << 40)
    terrain.carve((0, 0, 1, 1))
    assert not blocked(terrain, 0)


def test_another_thread_cannot_dig_during_a_call():
    inside, leave = threading.Event(), threading.Event()

    def wait():
        inside.set()
        leave.wait(60)

    @njit
    def slow(terrain):
        with numba.objmode():
            wait()
        return jit.blocked(terrain, (0, 0, 1, 1))

    terrain = sc.Terrain.from_array(np.ones((4, 4)))
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(slow, terrain)
        try:
            assert inside.wait(60)
            with pytest.raises(RuntimeError, match="another thread"):
                terrain.carve((0, 0, 1, 1))
        finally:
            leave.set()
        assert answer.result()


@pytest.mark.filterwarnings("ignore::numba.NumbaPendingDeprecationWarning")
def test_a_list_of_terrains_is_free_after_the_call():
    terrain = sc.Terrain.from_array([[1]])
    assert njit(lambda levels: jit.blocked(levels[0], (0, 0, 1, 1)))([terrain])
    terrain.carve((0, 0, 1, 1))
    assert not blocked(terrain, 0)


@njit(parallel=True, cache=True)
def row_of_sprites(canvas, frames):
    for i in numba.prange(len(frames)):
        jit.blit(canvas, frames[i], 80 * i + 10, 10)


def test_threads_share_a_canvas(frames):
    ours, theirs = sc.Canvas(320, 40), sc.Canvas(320, 40)
    row_of_sprites(ours, frames)
    for i, frame in enumerate(frames):
        theirs.blit(frame, 80 * i + 10, 10)
    assert ours.pixels.any() and (ours.pixels == theirs.pixels).all()


GAME = """
import numba, numpy as np, spritecore as sc

@numba.njit(cache=True)
def pairs(boxes):
    return len(sc.jit.box_pairs(boxes))

@numba.njit(cache=True)
def area(mask):
    return sc.jit.overlap_area(mask, mask, 1, 0)

first = pairs(np.ones((40, 4), np.int64))
second = area(sc.Mask.full(3, 2))
print(first, second, [len(f.stats.cache_hits) for f in (pairs, area) if hasattr(f, "stats")])
"""


def test_a_users_cache_outlives_backends_and_upgrades(script, tmp_path):
    package = shutil.copytree(Path(sc.__file__).parent, tmp_path / "spritecore")
    assert script(GAME) == "780 4 [0, 0]"
    # Nothing imports spritecore.jit before the first cached call, which must see to that itself.
    assert script(SPRITECORE_BACKEND="python") == "780 4 [1, 1]"
    with (package / "jit" / "collision.py").open("a") as source:
        source.write("# A later version.\n")
    assert script(SPRITECORE_SIMD="0") == "780 4 [1, 0]"


def test_everything_runs_with_jit_disabled(script):
    text = f"{GAME}\nsc.jit.warm_up({{numba.njit(lambda a, b: True): ()}})"
    assert script(text, NUMBA_DISABLE_JIT="1") == "780 4 []"


def test_entry_points_are_permanent():
    """Append to entry_points.txt for a new one. Changing a line would crash users' caches."""
    header = Path(sc.get_include(), "spritecore_native", "flat.pxd").read_text()
    declared = re.findall(r"^cdef (?!inline)(.*\))", header, re.MULTILINE)
    assert declared == Path(__file__).with_name("entry_points.txt").read_text().splitlines()
