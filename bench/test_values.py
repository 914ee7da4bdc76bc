"""Box, Image and Mask, on an 8-pixel bullet, a monster of Freedoom 1 and a 1,000-pixel boss.

A row's targets are for the three in turn. A target of 1 means that both sides are mostly Python's
call overhead, as pygame's masks still are at the monster's size, or, in the rows that say "one
copy", that both write the same bytes once.
"""

import pickle
from functools import cache

import numpy as np
import PIL.Image
import pygame
import pytest

import spritecore as sc
from bench.values import pygame_mask, race_code

SIZES = {"bullet": 8, "monster": None, "boss": 1000}
MODULES = {"sc": sc, "np": np, "PIL": PIL, "pygame": pygame, "pickle": pickle}
MODULES |= {"from_surface": pygame.mask.from_surface, "pygame_mask": pygame_mask}
MODULES |= {"flip": pygame.transform.flip, "FLIPS": [(1, 0), (0, 1), (1, 1)]}

BOXES = {
    "make": ("Box(x, 20, 30, 40)", "Rect(x, 20, 30, 40)"),
    "right": ("box.right", "rect.right"),
    "hit": ("box.hit(x, 25)", "rect.collidepoint(x, 25)"),
    "overlaps": ("box.overlaps(other_box)", "rect.colliderect(other_rect)"),
    "contains": ("box.contains(other_box)", "rect.contains(other_rect)"),
    "intersection": ("box.intersection(other_box)", "rect.clip(other_rect)"),
    "union": ("box.union(other_box)", "rect.union(other_rect)"),
    "moved": ("box.moved(x, 5)", "rect.move(x, 5)"),
    "unpack": ("(*box,)", "(*rect,)"),
}

IMAGES = {
    "from_array, one copy": ("sc.Image.from_array(rgba)", (1, 1, 1), {
        "pygame": "pygame.image.frombytes(rgba.tobytes(), size, 'RGBA')",
        "pygame's frombuffer": "pygame.image.frombuffer(rgba.copy(), size, 'RGBA')"}),
    "from_array, RGB": ("sc.Image.from_array(rgb)", (1, 2, 2), {
        "pygame": "pygame.image.frombuffer(rgb, size, 'RGB').convert(surface)",
        "Pillow": "PIL.Image.fromarray(rgb).convert('RGBA')"}),
    "to_array, one copy": ("image.to_array()", (1, 1, 1), {
        "pygame": "np.array(surface_in_rgba.get_view('2')).T"}),
    "from_indexed": ("sc.Image.from_indexed(indices, palette, key=0)", (1, 2, 2), {
        "NumPy": "table.take(indices, mode='wrap')", "Pillow": "paletted.convert('RGBA')"}),
    "with_palette": ("indexed.with_palette(palette)", (1, 2, 2), {
        "NumPy": "table.take(indices, mode='wrap')"}),
    "flip": ("image.flip(True)", (1, 2, 2), {
        "pygame": "pygame.transform.flip(surface, True, False)", "NumPy": "pixels[:, ::-1].copy()",
        "Pillow": "picture.transpose(0)"}),
    "turn": ("image.turn()", (1, 2, 2), {
        "pygame": "pygame.transform.rotate(surface, -90)", "NumPy": "pixels[::-1].T.copy()",
        "Pillow": "picture.transpose(4)"}),
    "crop, one copy": ("image.crop(box)", (1, 1, 1), {
        "pygame": "surface.subsurface(box).copy()", "NumPy": "pixels[2:-2, 2:-2].copy()"}),
    "keyed": ("image.keyed((255, 0, 255))", (1, 2, 2), {
        "NumPy": "pixels * (pixels != 0xFFFF00FF)"}),
    "Frame, ready to collide in four flips": ("sc.Frame(image)._art and mask", (1, 2, 2), {
        "pygame": "[from_surface(flip(surface, *f)) for f in FLIPS] and from_surface(surface)"}),
    "mask": ("image.mask()", (1, 2, 2), {"pygame": "from_surface(surface)"}),
    "Mask.from_surface": ("sc.Mask.from_surface(surface)", (1, 2, 2), {
        "pygame": "from_surface(surface)"}),
    "from_surface": ("sc.Image.from_surface(surface)", (1, 2, 2), {
        "pygame": "pygame.image.frombuffer(pygame.image.tobytes(surface, 'RGBA'), size, 'RGBA')",
        "pygame's convert": "surface.convert(surface_in_rgba)"}),
    "to_surface": ("image.to_surface()", (1, 2, 2), {
        "pygame": "pygame.image.frombuffer(raw, size, 'RGBA').convert(surface)"}),
}  # fmt: skip

MASKS = {
    "from_array": ("sc.Mask.from_array(solid)", (2, 2, 2), {"pygame": "pygame_mask(solid)"}),
    "to_array": ("mask.to_array()", (1, 2, 2), {
        "NumPy": "np.unpackbits(packed, 1, size[0]).view(bool)"}),
    "full, one copy": ("sc.Mask.full(width, height)", (1, 1, 1), {
        "pygame": "pygame.Mask(size, True)"}),
    "count": ("mask.count()", (1, 1, 2), {"pygame": "theirs.count()"}),
    "overlap_area": ("mask.overlap_area(mask, 3, 2)", (1, 1, 2), {
        "pygame": "theirs.overlap_area(theirs, (3, 2))"}),
    "intersection": ("mask.intersection(mask, 3, 2)", (1, 1, 2), {
        "pygame": "theirs.overlap_mask(theirs, (3, 2))"}),
    "union": ("mask.union(mask, 3, 2)", (1, 1, 2), {
        "pygame": "[copy := theirs.copy(), copy.draw(theirs, (3, 2))][0]"}),
    "invert": ("mask.invert()", (1, 1, 2), {"pygame": "[copy := theirs.copy(), copy.invert()][0]"}),
    "flip": ("mask.flip(True)", (1, 2, 2), {"NumPy": "solid[:, ::-1].copy()"}),
    "crop": ("mask.crop(box)", (1, 1, 2), {
        "pygame": "[part := pygame.Mask(box[2:]), part.draw(theirs, (-2, -2))][0]"}),
    "bounds": ("mask.bounds()", (1, 2, 2), {"pygame": "surface.get_bounding_rect(128)"}),
    "to_image": ("mask.to_image()", (1, 2, 2), {"pygame": "theirs.to_surface(unsetcolor=0)"}),
    "pickled": ("pickle.loads(pickle.dumps(mask))", (1, 1, 1), {
        "NumPy": "np.unpackbits(pickle.loads(pickle.dumps(packed)), 1, size[0]).view(bool)"}),
}  # fmt: skip


@cache
def names_for(freedoom, subject):
    """The bullet and the boss are the monster, resized."""
    indexed = sc.doom.load(freedoom / "freedoom1.wad").lumps["BOSSA1"].image
    indices = np.where(indexed.mask().to_array(), indexed.indices.clip(1), 0)
    if side := SIZES[subject]:
        indices = np.array(PIL.Image.fromarray(indices).resize((side, side), 0))
    colours = indexed.palette.to_array()
    table = colours.view(np.uint32).ravel() * (np.arange(256) > 0)
    rgba = table[indices][..., None].view(np.uint8)
    paletted = PIL.Image.fromarray(indices)
    paletted.putpalette(table.tobytes(), "RGBA")
    (height, width), solid, image = indices.shape, indices > 0, sc.Image.from_array(rgba)
    return MODULES | {
        "size": (width, height),
        "width": width,
        "height": height,
        "box": (2, 2, width - 4, height - 4),
        "indices": indices,
        "table": table,
        "palette": indexed.palette,
        "indexed": sc.Image.from_indexed(indices, colours, key=0),
        "paletted": paletted,
        "rgba": rgba,
        "rgb": rgba[..., :3].copy(),
        "raw": rgba.tobytes(),
        "pixels": table[indices],
        "image": image,
        "picture": image.to_pil(),
        "surface": image.to_surface(),
        "surface_in_rgba": pygame.image.frombuffer(rgba, (width, height), "RGBA"),
        "solid": solid,
        "packed": np.packbits(solid, 1),
        "mask": image.mask(),
        "theirs": pygame_mask(solid),
    }


@pytest.mark.parametrize("call", BOXES)
def test_box(race, call):
    first, second = (10, 20, 300, 400), (250, 300, 300, 400)
    names = {"Box": sc.Box, "box": sc.Box(*first), "other_box": sc.Box(*second), "x": 12}
    names |= {"Rect": pygame.Rect, "rect": pygame.Rect(first), "other_rect": pygame.Rect(second)}
    ours, theirs = BOXES[call]
    race_code(race, f"Box: {call}", names, ours, {"pygame": theirs}, 1, repeats=50)


@pytest.mark.parametrize("subject", SIZES)
@pytest.mark.parametrize(
    ("kind", "call"), [("Image", call) for call in IMAGES] + [("Mask", call) for call in MASKS]
)
def test_call(race, freedoom, kind, call, subject):
    ours, targets, peers = (IMAGES if kind == "Image" else MASKS)[call]
    target, repeats = targets[list(SIZES).index(subject)], 1 if subject == "boss" else 20
    names = names_for(freedoom, subject)
    race_code(race, f"{kind}: {call}, {subject}", names, ours, peers, target, repeats)


@pytest.mark.parametrize(("kind", "share"), [("noisy", 0.5), ("nearly empty", 0.0001)])
@pytest.mark.parametrize("call", ["from_array", "count", "overlap_area", "bounds", "to_image"])
def test_odd_masks(race, call, kind, share):
    solid = np.random.default_rng(0).random((1000, 1000)) < share
    mask = sc.Mask.from_array(solid)
    names = MODULES | {"solid": solid, "mask": mask, "theirs": pygame_mask(solid)}
    names["surface"] = mask.to_image().to_surface()
    ours, targets, peers = MASKS[call]
    # Noise reaches every edge, so both sides stop at once, and only the call is left.
    target = 1 if (call, kind) == ("bounds", "noisy") else targets[-1]
    race_code(race, f"Mask: {call}, {kind} boss", names, ours, peers, target)
