import pickle
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hud, n64
from spritecore.hud import Flag
from tests.hud.scripts import script

SIDE, MIDDLE = 80, 40


def icon(width=16, height=16):
    """Opaque, with no two pixels alike."""
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., 1], rgba[..., 0] = np.mgrid[:height, :width] * 4 + 8
    return rgba


ICON = icon()


def render(screen, **options):
    canvas = sc.Canvas(SIDE, SIDE)
    screen.draw(canvas, **options)
    return canvas.to_array()


def drawn(short, image=ICON, format=None, options=None, **properties):
    screen = hud.Hud()
    screen.library.add_image("A", image, format)
    screen.spawn(script(f"{short}; End"), MIDDLE, MIDDLE, **properties)
    return render(screen, **options or {})


def placed(rgba, left=None, top=None):
    """Pixels on an empty screen, by default in its middle."""
    height, width = rgba.shape[:2]
    left = MIDDLE - width // 2 if left is None else left
    top = MIDDLE - height // 2 if top is None else top
    return np.pad(rgba, [(top, SIDE - top - height), (left, SIDE - left - width), (0, 0)])


def sampled(rgba, size, steps):
    columns, rows = (np.arange(side) * step >> 10 for side, step in zip(size, steps, strict=True))
    return rgba[rows][:, columns]


def test_an_icon_needs_no_format_flag_and_is_anchored_at_its_centre():
    texels, palette = np.random.default_rng(0).bytes(512), bytes(range(1, 64, 2))
    image = n64.decode_image(texels, "ci4", 32, 32, palette)
    assert np.array_equal(drawn("SetTileSize(32x32); A8", image), placed(image.to_array()))


@pytest.mark.parametrize("flips", range(4))
@pytest.mark.parametrize(
    ("short", "size", "steps"),
    [
        ("H", (16, 16), (1024, 1024)),
        ("H; SetScale(1.5)", (24, 24), (682, 682)),
        ("H; SetScale(0.7)", (11, 11), (1462, 1462)),
        ("H; SetScale(2); ClearFlags(10)", (16, 16), (1024, 1024)),
        ("SetSizesAutoScale(16x16 48x24)", (48, 24), (341, 682)),
        ("SetSizesAutoScale(16x16 8x8)", (8, 8), (2048, 2048)),
        ("SetCustomSize(B 5)", (11, 5), (1024, 1024)),
    ],
)
def test_sizes_and_flips(short, size, steps, flips):
    expected = sampled(ICON, size, steps)[:: -1 if flips & 2 else 1, :: -1 if flips & 1 else 1]
    assert np.array_equal(drawn(f"{short}; SetFlags({flips}000); A1"), placed(expected))


def test_fixed_scale_interpolates():
    pulse = script("SetSizesFixedScale(16x16 32x32); Loop; A4; Restart")
    pictures = hud.preview(pulse, hud.Library({"A": ICON}), 4, size=(SIDE, SIDE))
    for picture, side, step in zip(pictures, [16, 20, 24, 28], [1024, 819, 682, 585], strict=True):
        assert np.array_equal(picture.to_array(), placed(sampled(ICON, [side] * 2, [step] * 2)))


def test_the_offset_moves_the_element_by_texels():
    found = drawn("H; SetScale(2); SetTexelOffset(3 -1); A1")
    assert np.array_equal(found, placed(ICON.repeat(2, 0).repeat(2, 1), 30, 22))


@pytest.mark.parametrize(("flags", "mode"), [("800", "wrap"), ("0", "edge")])
def test_an_element_larger_than_its_image(flags, mode):
    expected = np.pad(icon(6, 5), [(0, 19), (0, 34), (0, 0)], mode)
    found = drawn(f"SetTileSize(40x24); SetFlags({flags}); A1", icon(6, 5))
    assert np.array_equal(found, placed(expected))


@pytest.mark.parametrize("short", ["SetFlags(1000)", "SetScale(1.5)", "SetFlags(8000)"])
def test_console_edges_lose_the_last_column_of_a_wide_texture(short):
    arguments = f"SetTileSize(32x16); {short}; A1", icon(32, 16)
    expected = drawn(*arguments)
    expected[:, np.flatnonzero(expected.any(axis=(0, 2)))[-1]] = 0
    assert np.array_equal(drawn(*arguments, options={"console_edges": True}), expected)


def test_filtering_takes_the_mean_of_four_texels_at_full_size():
    expected = np.minimum(np.add(ICON, [2, 2, 0, 0]), ICON[-1, -1])
    assert np.array_equal(drawn("H; SetScale(1); SetFlags(8000); A1"), placed(expected))


@pytest.mark.parametrize(
    ("command", "format", "tinted", "always_fades"),
    [
        ("A1", None, True, False),
        ("SetRGBA(1 ~ImageRGBA:A)", None, False, False),
        ("UseIA8; SetRGBA(1 ~ImageRGBA:A)", None, True, True),
        ("SetRGBA(1 ~ImageRGBA:A)", "ia8", True, True),
        ("UseIA8; SetRGBA(1 ~ImageRGBA:A)", "rgba32", False, False),
    ],
)
def test_tint_and_alpha_follow_the_format(command, format, tinted, always_fades):
    white, colour = np.full((16, 16, 4), 255), [200, 100, 0] if tinted else [255] * 3
    for flags, alpha in [("0", 128), ("20", 128 if always_fades else 255)]:
        short = f"H; SetAlpha(80); ClearFlags({flags}); {command}"
        found = drawn(short, white, format, tint=(200, 100, 0))
        assert found[MIDDLE, MIDDLE].tolist() == [*colour, alpha]


def test_the_shadow_lies_two_pixels_down_and_right_whatever_the_alpha():
    options = {"console_edges": True}
    short, image = "SetTileSize(48x48); SetFlags(20000000); A1", icon(48, 48)
    shadow = placed(np.full((47, 47, 4), (40, 40, 40, 72)), 18, 18)
    assert np.array_equal(drawn(short, image, options=options, alpha=0, tint=(9, 9, 9)), shadow)
    shadow[16:63, 16:63] = image[:47, :47]
    assert np.array_equal(drawn(short, image, options=options), shadow)


@pytest.mark.parametrize("short", ["H; A1; SetFlags(0)", "A1", "H"])
def test_only_an_element_with_a_size_and_an_image_is_drawn(short):
    assert drawn(short).any() == (len(short) > 2)
    for flag in (Flag.INVISIBLE, Flag.HIDDEN, Flag.DISABLED):
        assert not drawn(short, flags=flag | Flag.INITIALISED).any()


def test_rotation_is_clockwise_about_the_centre_minus_the_pivot():
    turned = np.rot90(ICON, -1)
    assert np.array_equal(drawn("H; A1", rotation=90), placed(turned))
    found = drawn("H; SetRotPivotOffset(A 0); A1", rotation=90)
    assert np.array_equal(found, placed(turned, 22, 42))
    assert np.array_equal(drawn("H; SetFlags(1000); A1", rotation=180), placed(ICON[::-1]))
    assert np.array_equal(drawn("H; A1", rotation_y=180), placed(ICON[:, ::-1]))
    assert np.array_equal(drawn("H; A1", rotation_x=60), drawn("H; A1", stretch_y=0.5))


@pytest.mark.parametrize("flags", [0, Flag.FILTER_TEX, Flag.ANTIALIASING])
def test_a_rotated_element_is_drawn_like_a_rotated_frame(flags):
    canvas, frame = sc.Canvas(SIDE, SIDE), sc.Frame.centred(sc.Image.from_array(ICON))
    filters = {"smooth": flags == Flag.FILTER_TEX, "antialias": flags == Flag.ANTIALIASING}
    canvas.blit(frame, MIDDLE, MIDDLE, rotation=30, **filters)
    found = drawn(f"H; SetFlags({flags:X}); A1", rotation=30)
    assert np.array_equal(found, canvas.to_array())
    assert (len(np.unique(found[..., 3])) > 2) == (flags == Flag.ANTIALIASING)


def test_the_battle_camera_moves_only_its_elements():
    options = {"battle_cam": [[2, 0, -50], [0, 1, 5]]}
    found = drawn("H; SetFlags(40000000); A1", options=options)
    assert np.array_equal(found, placed(ICON.repeat(2, 1), 14, 37))
    assert np.array_equal(drawn("H; A1", options=options), placed(ICON))
    assert np.array_equal(drawn("H; SetFlags(40000000); A1"), placed(ICON))
    with pytest.raises(ValueError, match="affine"):
        drawn("H; A1", options={"battle_cam": np.ones((3, 3))})


def test_passes_come_before_depth():
    screen = hud.Hud(hud.Library({"A": np.full((16, 16, 3), 255)}))
    flags = [Flag.MANUAL, Flag.FRONTUI, Flag.TRANSFORM, 0, Flag.BATTLE_CAM]
    for number, flag in enumerate(flags):
        screen.spawn(script(f"H; SetFlags({flag:X}); A1; End"), depth=-number, tint=(number, 0, 0))
    assert screen.drawing_order().tolist() == [4, 3, 2, 1]
    for options, top in [({}, 1), ({"passes": ["back", "world"]}, 3), ({"ids": [0, 4]}, 0)]:
        assert render(screen, **options)[0, 0].tolist() == [top, 0, 0, 255]
    with pytest.raises(ValueError, match="passes must be among"):
        render(screen, passes="top")
    assert np.array_equal(render(pickle.loads(pickle.dumps(screen))), render(screen))


@given(st.lists(st.integers(-2, 2) | st.sampled_from([-128, 127]), max_size=40))
def test_depths_are_ordered_as_by_the_games_exchange_sort(depths):
    screen = hud.Hud()
    order = screen.spawn_many(script("H; A1; End"), [(0, 0)] * len(depths), depth=depths).tolist()
    for i in range(len(order)):
        for j in range(i + 1, len(order)):
            if depths[order[i]] < depths[order[j]]:
                order[i], order[j] = order[j], order[i]
    assert screen.drawing_order().tolist() == order


@pytest.mark.parametrize("threads", [1, 3])
def test_a_crowd_equals_its_elements_drawn_one_by_one(threads):
    count, random = 900 if sc.backend() == "native" else 60, np.random.default_rng(1)
    holed = ICON * (random.random((16, 16, 1)) < 0.7)
    screen = hud.Hud(hud.Library({"A": holed, "B": holed[::-1, :9]}), threads=threads)
    shorts = ["A1", "SetFlags(3000); B1", "SetScale(1.3); A1", "SetFlags(20000000); A1"]
    shorts += ["SetAlpha(90); A1", "SetFlags(8800); B1", "SetCustomSize(7 9); A1"]
    scripts = [script(f"H; {short}; End") for short in shorts]
    xy = random.integers(-20, 150, (count, 2))
    chosen = random.choice(7, count, p=[0.88] + [0.02] * 6)
    screen.spawn_many(scripts, xy, script=chosen, depth=random.integers(0, 3, count))
    together, apart = sc.Canvas(130, 140), sc.Canvas(130, 140)
    for canvas in (together, apart):
        canvas.clip, canvas.camera = (3, 5, 120, 130), (-4, 7)
    screen.draw(together)
    for id in screen.drawing_order():
        screen.draw(apart, ids=[id])
    assert np.array_equal(together.to_array(), apart.to_array())


def test_raw_memory_is_read_as_the_flags_and_size_say():
    memory = np.random.default_rng(2).bytes(1024) + bytes(range(1, 128, 2))
    library = hud.Library()
    library.add_memory(0x80100000, memory)
    short = (
        "H; SetCI(1 80100000 80100400); SetIcon(1 80100010 80100420); UseIA8; RandomDelay(1 1); "
        "ClearFlags(84000); SetTileSize(8x8); SetRGBA(1 80100000); End"
    )
    expected = [
        n64.decode(memory, "ci4", 16, 16, memory[0x400:]),
        n64.decode(memory[16:], "ci4", 16, 16, memory[0x420:]),
        n64.decode(memory[16:], "ia8", 16, 16),
        n64.decode(memory, "rgba32", 8, 8),
    ]
    pictures = hud.preview(script(short), library, 4, size=(SIDE, SIDE))
    for picture, rgba in zip(pictures, expected, strict=True):
        assert np.array_equal(picture.to_array(), placed(rgba * (rgba[..., 3:] > 0)))


def test_an_image_at_an_address_takes_the_palette_at_another():
    screen = hud.Hud()
    screen.library.add_image(0x100, sc.Image.from_indexed(np.ones((16, 16), int), [(9, 9, 9)] * 2))
    screen.spawn(script("H; SetIcon(1 100 300); End"))
    assert render(screen)[0, 0].tolist() == [9, 9, 9, 255]
    screen.library.add_palette(0x300, bytes.fromhex("0000 F801"))
    assert render(screen)[0, 0].tolist() == [255, 0, 0, 255]


def test_a_missing_image_is_an_error_only_when_drawn():
    screen, canvas = hud.Hud(hud.Library({"A": ICON, "b": ICON})), sc.Canvas(8, 8)
    screen.spawn(script("H; A9; End"))
    screen.spawn(script("H; A1; B1; End", "Typo"))
    screen.tick()
    with pytest.raises(KeyError, match=r"Typo, line 4: no image is named 'B'; did you mean b\?"):
        screen.draw(canvas)
    assert not canvas.to_array().any()


def test_a_preview_makes_room_for_all_that_is_drawn():
    moving = script("H; SetFlags(20000000); A1; SetTexelOffset(-9 3); A1; Delete")
    pictures = hud.preview(moving, hud.Library({"A": ICON}), 5, zoom=2)
    assert {picture.size for picture in pictures} == {(68, 52)}
    assert [picture.mask(1).count() for picture in pictures] == [4 * (512 - 196)] * 3 + [0] * 2


def test_odd_poses_stay_in_their_bounds_and_give_the_same_bytes_on_every_build():
    random, checksum = np.random.default_rng(3), 0
    translucent = random.integers(0, 256, (9, 13, 4))
    flags = [Flag.REPEATED, Flag.FLIPX, Flag.FLIPY, Flag.FILTER_TEX, Flag.ANTIALIASING]
    for case in range(60):
        mask = sum(flag for flag in [*flags, Flag.DROP_SHADOW] if random.random() < 0.5)
        width, height = random.integers(0, 24, 2)
        scale = random.choice([1, 1, 0.4, 1.3, 0.001, 300])
        short = f"SetCustomSize({width}` {height}`); SetScale({scale}); SetFlags({mask:X}); A1; End"
        pose = {
            "rotation": random.integers(0, 24) * 15,
            "rotation_y": random.choice([0, 0, 50, 90, 89.9999]),
            "stretch_y": random.choice([1, 1, -1.5, 1e-7, 1024]),
            "pivot": random.integers(-4, 5, 2),
        }
        screen, canvas = hud.Hud(hud.Library({"A": translucent})), sc.Canvas(30, 30)
        element = screen.spawn(script(short), 15, 15, **pose if case % 3 else {})
        screen.draw(canvas)
        found = canvas.to_array()
        assert all(element.bounds.contains((x, y, 1, 1)) for y, x in np.argwhere(found[..., 3]))
        checksum = zlib.crc32(found, checksum)
    assert checksum == 3853944279
