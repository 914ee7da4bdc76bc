"""One checksum for every backend, instruction set and thread count.

If it differs, compare `scene_digest(number, threads)` between two settings to find the scene.
"""

import hashlib
import os

import numpy as np
import pytest

import spritecore as sc
from spritecore_native import bits
from tests.oracle import random_frame, random_scene

CHECKSUM = "a98e098a719ea5b9"


def scene_digest(number, threads):
    world, _, rng = random_scene(number, 16, threads, paint=True, small=True)
    canvas = sc.Canvas(96, 96)
    if number == 0:  # Large enough for every query, and the drawing, to be shared among threads.
        frames = [random_frame(rng, "cutout", small=True) for _ in range(4)]
        world.spawn_many(frames, rng.uniform(0, 1200, (4200, 2)), frame=rng.randint(4, size=4200))
        canvas = sc.Canvas(1000, 700)
    canvas.clear((20, 30, 40, 255 if number % 2 == 0 else 100))
    world.draw(canvas, (-5, -5))
    results = [
        canvas.to_array(),
        world.pairs("pixel"),
        world.pairs("bounds"),
        world.pairs("pixel", between=(1, 6)),
        world.pick_many(rng.uniform(0, 90, (600, 2))),
        *world.box_hits("bounds", "hurt"),
    ]
    return hashlib.sha256(b"".join(result.tobytes() for result in results)).digest()


@pytest.mark.parametrize("threads", [1, 2])
def test_numbered_scenes_have_one_checksum(threads):
    digests = b"".join(scene_digest(number, threads) for number in range(24))
    assert hashlib.sha256(digests).hexdigest()[:16] == CHECKSUM


@pytest.mark.parametrize("threads", [1, 2])
def test_a_scene_that_is_indexed_in_halves_has_one_order(threads):
    rng, world = np.random.RandomState(1), sc.World(threads)
    frames = [random_frame(rng, "cutout", small=True) for _ in range(4)]
    world.spawn_many(frames, rng.uniform(0, 1200, (4200, 2)), frame=rng.randint(4, size=4200))
    assert hashlib.sha256(world.pairs().tobytes()).hexdigest()[:16] == "01ee1bc6530468a9"


def test_the_backend_is_the_one_asked_for():
    is_interpreted = os.environ.get("SPRITECORE_BACKEND") == "python"
    assert sc.backend() == ("python" if is_interpreted else "native")
    assert bits.__file__.endswith(".py") == is_interpreted
    if is_interpreted or os.environ.get("SPRITECORE_SIMD") == "0":
        assert sc.simd() == "none"
    assert (f"{os.sep}avx2{os.sep}" in bits.__file__) == (sc.simd() == "avx2")
