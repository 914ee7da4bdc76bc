import os
import subprocess
import sys

import numpy as np
import pytest

import spritecore as sc


@pytest.fixture
def rng():
    return np.random.default_rng(8)


@pytest.fixture
def scale():
    """How many times more cases the backend has time for."""
    return 10 if sc.backend() == "native" else 1


@pytest.fixture(params=["compiled", "plain"])
def call(request):
    """Calls an @njit function, or the Python that it was made from."""
    is_plain = request.param == "plain"
    return lambda function, *given: (
        getattr(function, "py_func", function) if is_plain else function
    )(*given)


@pytest.fixture
def frames(rng):
    def frame(width, height):
        pixels = rng.integers(0, 256, (height, width, 4), np.uint8)
        pixels[..., 3] *= rng.random((height, width)) < 0.3
        return sc.Frame(sc.Image.from_array(pixels), rng.integers(-9, 9, 2), (-2, -3, 6, 5))

    return sc.FrameSet([frame(70, 9), frame(8, 8), frame(5, 21), frame(1, 1)])


@pytest.fixture
def solid(rng):
    return np.kron(rng.random((12, 20)) < 0.12, np.ones((7, 5), bool))


@pytest.fixture
def script(tmp_path):
    """Runs a program in a process of its own, and gives what it prints."""

    def run(text=None, **variables):
        if text is not None:
            (tmp_path / "game.py").write_text(text)
        done = subprocess.run(
            [sys.executable, "game.py"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | variables,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
