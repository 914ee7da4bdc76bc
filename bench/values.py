"""What the benchmarks of single calls share: rows are code, and answers are compared as arrays."""

import os
from pathlib import Path

import numpy as np
import PIL.Image
import pygame
import pytest

import spritecore as sc


def data_folder():
    folder = Path(os.environ.get("SPRITECORE_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.exists():
        pytest.skip(f"needs the third-party test files at {folder}")
    return folder


def pygame_mask(solid):
    surface = pygame.image.frombuffer(solid.astype(np.uint8).tobytes(), solid.shape[::-1], "P")
    surface.set_colorkey(0)
    return pygame.mask.from_surface(surface)


def plain(answer):
    """Any package's answer as numbers. A clear pixel has no colour."""
    match answer:
        case pygame.Mask():
            return pygame.surfarray.array_red(answer.to_surface()).T > 0
        case pygame.Surface():
            return plain(sc.Image.from_surface(answer))
        case sc.Image() | sc.Mask() | sc.Terrain():
            return plain(answer.to_array())
        case PIL.Image.Image():
            return plain(np.asarray(answer.convert("RGBA")))
        case np.ndarray(ndim=2, itemsize=4):
            return plain(np.ascontiguousarray(answer)[..., None].view(np.uint8))
        case np.ndarray(ndim=3):
            return answer * (answer[..., 3:] > 0)
    return np.asarray(answer)


def race_code(race, case, names, ours, peers, target, repeats=1, **options):
    """Race expressions, which must agree. Repeating them inline hides the cost of the timer."""

    def timed(code):
        exec(f"def side():\n    {'; '.join([code] * repeats)}", scope := dict(names))  # noqa: S102
        return scope["side"]

    for peer, code in peers.items():
        assert np.array_equal(plain(eval(ours, names)), plain(eval(code, names))), peer
    rivals = {peer: timed(code) for peer, code in peers.items()}
    race(case, timed(ours), rivals, target=target, calls=repeats, brief=True, **options)
