"""Accidents that other sprite libraries have, where no test of one module covers them."""

import copy
import sys

import numpy as np
import pytest

import spritecore as sc
from tests.oracle import IS_NATIVE, random_image, solid_frame


def test_writes_do_no_work_on_the_index_and_the_next_query_does_it_once():
    if IS_NATIVE:
        pytest.skip("watches the kernels' calls, which only the interpreter shows")
    world, calls = sc.World(), []
    world.spawn_many(solid_frame(2, 2), np.arange(60).reshape(30, 2) * 9)
    actor = world.actor(3)
    world.query_point(0, 0)
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    try:
        actor.x, actor.y, actor.rotation = -50, -60, 45
        writes = len(calls)
        found = world.query_box((-55, -65, 9, 9))
    finally:
        sys.setprofile(None)
    assert found.tolist() == [3]
    assert [name for name in calls[:writes] if name in ("relist", "rebuild")] == []
    assert [name for name in calls[writes:] if name in ("relist", "rebuild")] == ["relist"]


def test_a_scaled_mask_is_the_scaled_image_at_every_size():
    image = random_image(np.random.RandomState(1), 13, 11, "cutout")
    world = sc.World()
    actor, canvas = world.spawn(sc.Frame(image)), sc.Canvas(40, 34)
    points = np.indices((34, 40))[::-1].reshape(2, -1).T
    for scale in np.linspace(0.1, 3, 190 if IS_NATIVE else 3):
        actor.scale = scale
        canvas.clear()
        world.draw(canvas)
        assert np.array_equal(world.pick_many(points) == 0, canvas.pixels[..., 3].ravel() >= 128)


@pytest.mark.parametrize(
    "make",
    [
        lambda size: sc.Canvas(size, 1),
        lambda size: sc.Mask(1, size),
        lambda size: sc.Box(0, 0, size, 1),
        lambda size: sc.Frame(solid_frame(1, 1).image, bounds=(0, 0, 1, size)),
        lambda size: sc.Canvas(1, 1).fill((0, 0, size, 1), (1, 2, 3)),
        lambda size: sc.World().query_box((0, 0, size, 1)),
        lambda size: sc.World().query_boxes([(0, 0, 1, size)]),
        lambda size: sc.World().spawn(solid_frame(1, 1), scale=size),
        lambda size: sc.Terrain.from_array([[1]]).blocked_many([(0, 0, size, 1)]),
    ],
)
def test_a_size_may_be_zero_but_not_negative(make):
    make(0)
    with pytest.raises(ValueError) as caught:
        make(-1)
    assert caught.type is ValueError


def test_a_far_position_neither_wraps_nor_loses_a_pixel():
    world, canvas, dot = sc.World(), sc.Canvas(1, 1), solid_frame(1, 1)
    for wrapped in 2**32, np.int64(2**32), 2.0**32:
        for place in world.spawn, canvas.blit:
            with pytest.raises(sc.LimitError):
                place(dot, wrapped, 0)
    assert not len(world) and not canvas.to_array().any()
    world.spawn_many(dot, [(2**24, 0), (2**24 + 1, 0)])
    assert not world.any_pair()
    assert world.pick(2**24 + 1, 0) == 1
    assert world.spawn(solid_frame(9, 9), sc.limits.COORDINATE, 0).bounds.right == 2**29 + 9


def test_nan_is_named_by_its_index_and_changes_nothing():
    world = sc.World()
    ids = world.spawn_many(solid_frame(1, 1), [(1, 2), (3, 4)])
    with pytest.raises(ValueError, match=r"xy\[1, 0\] must be finite"):
        world.update(ids, xy=[(9, 9), (np.nan, 9)])
    with pytest.raises(ValueError, match=r"rotation\[1\] must be finite"):
        world.update(ids, xy=(9, 9), rotation=[0, np.nan])
    assert world.get(ids, "xy").tolist() == [[1, 2], [3, 4]]


def test_read_only_memory_is_a_source_and_never_a_target(tmp_path):
    (tmp_path / "pixels").write_bytes(bytes(range(64)))
    mapped = np.memmap(tmp_path / "pixels", mode="r", shape=(4, 4, 4))
    assert np.array_equal(sc.Image.from_array(mapped).to_array(), mapped)
    assert np.array_equal(sc.n64.decode(mapped, "rgba32", 4, 4), mapped)
    assert sc.Mask.from_array(mapped[..., 0]).count() == 15
    for write in (
        lambda: sc.Canvas.wrap(mapped),
        lambda: sc.Canvas.wrap(bytes(64), size=(4, 4)),
        lambda: sc.n64.decode(bytes(64), "rgba32", 4, 4, out=mapped),
    ):
        with pytest.raises(ValueError, match=r"read-only|writ"):
            write()


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_a_part_of_a_canvas_is_blitted_onto_the_whole_as_if_copied_first(blend):
    pixels = np.random.RandomState(0).randint(256, size=(20, 20, 4)).astype(np.uint8)
    expected = sc.Canvas.wrap(pixels.copy())
    expected.blit(sc.Image.from_array(pixels[2:15, 3:]), 4, 3, blend=blend)
    sc.Canvas.wrap(pixels).blit(sc.Canvas.wrap(pixels[2:15, 3:]), 4, 3, blend=blend)
    assert np.array_equal(pixels, expected.to_array())


def test_values_are_equal_to_their_deep_copies():
    frame = sc.Frame(random_image(np.random.RandomState(2), 70, 3))
    for value in frame.image, frame.mask, frame, sc.Animation([frame]):
        twin = copy.deepcopy(value)
        assert (twin, hash(twin)) == (value, hash(value))
    assert frame.mask != ~frame.mask


def test_a_swapped_palette_changes_colours_and_never_the_outline():
    image = sc.Image.from_indexed([[0, 1]], [(0, 0, 0, 0), (9, 9, 9, 255)])
    canvas = sc.Canvas(2, 1)
    canvas.blit(image, palette=[(1, 2, 3), (4, 5, 6)])
    assert canvas.to_array().tolist() == [[[0, 0, 0, 0], [4, 5, 6, 255]]]


def test_a_scale_for_each_axis_may_be_an_array():
    canvas = sc.Canvas(9, 9)
    canvas.blit(solid_frame(1, 1), scale=np.array([3, 2]))
    assert canvas.to_image().mask().bounds() == (0, 0, 3, 2)


@pytest.mark.filterwarnings("error")
def test_a_misspelt_kind_of_box_gets_a_warning_and_an_absent_one_does_not():
    world = sc.World()
    world.spawn_many(solid_frame(2, 2, boxes={"talon": [(0, 0, 2, 2)]}), np.zeros((2, 2)))
    solid_frame(2, 2, boxes={"talon2": [(0, 0, 2, 2)]})
    for typo, ask in ("Talon", world.box_hits), ("tallon", world.actor(0).boxes):
        with pytest.warns(UserWarning, match=f"{typo}'; did you mean 'talon'") as caught:
            ask(typo)
        assert caught[0].filename == __file__
    assert not len(world.box_hits("talon", "carapace").pairs)
    assert not len(world.box_hits("talon", "talon2").pairs)
