import numpy as np
import pygame
import pytest
from scipy import ndimage

import spritecore as sc


def as_pygame(mask):
    rgba = np.repeat(mask.to_array()[..., None] * np.uint8(255), 4, axis=2)
    return pygame.mask.from_surface(pygame.image.frombytes(rgba.tobytes(), mask.size, "RGBA"))


@pytest.fixture(scope="module", params=["200 sprites", "1024x1024 caves"])
def case(request, freedoom):
    if request.param == "200 sprites":
        frames = sc.doom.load(freedoom / "freedoom2.wad").lumps.values()
        masks = [frame.mask for frame in frames if max(frame.image.size) <= 128][::6][:200]
    else:
        field = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(1024, 1024)), 6)
        masks = [sc.Mask.from_array(field > 0)]
    return request.param, masks, [as_pygame(mask) for mask in masks]


def test_component_masks(race, case):
    name, masks, theirs = case
    for mask, peer in zip(masks, theirs, strict=True):
        areas = [piece.count() for piece in peer.connected_components()]
        assert sorted(piece.mask.count() for piece in mask.components()) == sorted(areas)
    race(
        f"A mask for each component, {name}",
        lambda: [list(mask.components()) for mask in masks],
        {"pygame-ce": lambda: [mask.connected_components() for mask in theirs]},
        target=2,
    )


def test_component_boxes(race, case):
    name, masks, theirs = case
    for mask, peer in zip(masks, theirs, strict=True):
        boxes = map(list, peer.get_bounding_rects())
        assert sorted(mask.components().boxes.tolist()) == sorted(boxes)
    race(
        f"A box for each component, {name}",
        lambda: [mask.components().boxes for mask in masks],
        {"pygame-ce": lambda: [mask.get_bounding_rects() for mask in theirs]},
        target=2,
    )


def test_outline(race, case):
    name, masks, theirs = case
    for mask, peer in zip(masks, theirs, strict=True):
        assert set(map(tuple, mask.outline().tolist())) == set(peer.outline())
    race(
        f"Outline, {name}",
        lambda: [mask.outline() for mask in masks],
        {"pygame-ce": lambda: [mask.outline() for mask in theirs]},
        target=2,
    )
