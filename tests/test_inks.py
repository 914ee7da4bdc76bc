"""The blend modes, dark tints and percent mixing, against plain NumPy formulas."""

import pickle

import numpy as np
import pytest

import spritecore as sc
from tests.guards import guarded
from tests.oracle import IS_NATIVE, composite, rounded, solid_frame

FORMULAS = {
    "normal": lambda s, d: s,
    "multiply": lambda s, d: rounded(s * d, 255),
    "add_clamp": lambda s, d: np.minimum(d + s, 255),
    "add_wrap": lambda s, d: (d + s) % 256,
    "subtract": lambda s, d: np.maximum(d - s, 0),
    "subtract_wrap": lambda s, d: (d - s) % 256,
    "min": np.minimum,
    "max": np.maximum,
    "and": lambda s, d: d & s,
    "or": lambda s, d: d | s,
    "xor": lambda s, d: d ^ s,
    "and_not": lambda s, d: d & (255 - s),
    "or_not": lambda s, d: d | (255 - s),
    "xor_not": lambda s, d: d ^ (255 - s),
    "invert": lambda s, d: 255 - s,
    "dim": lambda s, d: s,
    "brighten": lambda s, d: s,
}


def expected(source, under, blend, mixing, opacity, tint, dark_tint):
    s, a, d, b = source[..., :3], source[..., 3:], under[..., :3], under[..., 3:]
    if blend == "dim":
        s = np.minimum(s * tint // 255 + dark_tint, 255)
    elif blend == "brighten":
        s = np.minimum(255 - (255 - s) * tint // 255 + dark_tint, 255)
    else:
        s = rounded(s * tint + (255 - s) * dark_tint, 255)
    f = FORMULAS[blend](s, d)
    alpha = rounded(a * int(opacity * 255 + 0.5), 255)
    result = composite(np.dstack([rounded(f * b + s * (255 - b), 255), alpha]), under)
    if mixing == "alpha":
        return result
    t = a * round(opacity * 100)
    colour = (f * t + d * (25500 - t) + (12750 if mixing == "percent" else 0)) // 25500
    return np.where(b == 255, np.dstack([colour, b]), result)


@pytest.mark.parametrize("mixing", ["alpha", "percent", "percent_floor"])
@pytest.mark.parametrize("blend", FORMULAS)
def test_each_mode_on_noise(blend, mixing):
    rng = np.random.RandomState(len(blend))
    for case, opacity in enumerate([1, 1, 0.37, 0.99, 0, 1]):
        source, under = rng.randint(0, 256, (2, 20 if IS_NATIVE else 2, 75, 4))
        source[:, :40, 3], under[:, 20:60, 3] = 255 * rng.randint(0, 2, 40), 255
        tint, dark_tint = rng.randint(0, 256, (2, 3)) if case % 2 else ([255] * 3, [0] * 3)
        paint = {"blend": blend, "mixing": mixing, "opacity": opacity}
        paint |= {"tint": tuple(tint), "dark_tint": tuple(dark_tint)}
        order = [2, 1, 0, 3] if case > 2 else [0, 1, 2, 3]
        memory = guarded(under[..., order].astype(np.uint8))
        canvas = sc.Canvas.wrap(memory, "BGRA" if case > 2 else "RGBA")
        frame = sc.Frame(sc.Image.from_array(source))
        if case % 3:
            canvas.blit(frame, **paint)
        else:
            canvas.blit_many(frame, [(0, 0)], **paint)
        shown = expected(source, under, **paint)
        assert np.array_equal(canvas.to_array()[shown[..., 3] > 0], shown[shown[..., 3] > 0])


@pytest.mark.parametrize("percent", range(0, 101, 1 if IS_NATIVE else 25))
def test_floored_percent_is_the_plain_formula(percent):
    source, under = np.random.RandomState(percent).randint(0, 256, (2, 8, 40, 3))
    canvas = sc.Canvas(40, 8)
    canvas.blit(sc.Image.from_array(under))
    canvas.blit(sc.Image.from_array(source), opacity=percent / 100, mixing="percent_floor")
    wanted = (source * percent + under * (100 - percent)) // 100
    assert np.array_equal(canvas.to_array()[..., :3], wanted)


def test_added_light_takes_a_dark_tint():
    canvas = sc.Canvas(1, 1)
    canvas.clear((100, 100, 100))
    canvas.blit(solid_frame(1, 1, (0, 0, 0, 255)), blend="add", dark_tint=(200, 20, 0), opacity=0.5)
    assert canvas.to_array().tolist() == [[[200, 110, 100, 255]]]


def test_properties_read_back_and_pickle():
    world = sc.World()
    actor = world.spawn(solid_frame(1, 1))
    assert (actor.mixing, actor.dark_tint) == ("alpha", (0, 0, 0, 255))
    actor.mixing, actor.dark_tint, actor.blend = "percent", (1, 2, 3), "xor"
    copy = pickle.loads(pickle.dumps(actor))
    assert (copy.mixing, copy.dark_tint, copy.blend) == ("percent", (1, 2, 3, 255), "xor")
    world.update([actor.id], mixing=["percent_floor"], dark_tint=[(4, 5, 6)])
    assert world.get([actor.id], "mixing").tolist() == ["percent_floor"]
    assert world.get([actor.id], "dark_tint").tolist() == [[4, 5, 6, 255]]
    with pytest.raises(ValueError, match=r"mixing must be one of alpha, .*'half'"):
        actor.mixing = "half"
