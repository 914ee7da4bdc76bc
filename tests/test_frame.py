import math
import pickle

import numpy as np
import pytest

import spritecore as sc

IMAGE = sc.Image.from_array(np.full((3, 5, 4), 255))


def test_defaults_follow_the_image():
    frame = sc.Frame(IMAGE, (-0.5, 2))
    assert (frame.offset, frame.flipped_offset, frame.bounds) == ((-1, 2), (-4, -5), (-1, 2, 5, 3))
    assert frame.mask == sc.Mask.full(5, 3)
    assert sc.Frame.centred(IMAGE).offset == (-2, -1)


def test_a_larger_image_changes_the_mask_and_not_the_given_bounds():
    wide = IMAGE.crop((0, 0, 40, 3))
    frame = sc.Frame(IMAGE, bounds=(0, 0, 4, 3)).replace(image=wide)
    assert (frame.mask.width, frame.bounds) == (40, (0, 0, 4, 3))
    assert sc.Frame(IMAGE).replace(image=wide).bounds == (0, 0, 40, 3)


def test_a_frame_keeps_its_own_copies_and_pickles():
    boxes = {"attack": [sc.Box(12, -44, 26, 10, "jab"), (0, 0, 0, 0)]}
    frame = sc.Frame(IMAGE, (1, 2), (0, 0, 0, 0), boxes, [(3, -4)], mask=sc.Mask(5, 3))
    boxes["attack"].clear()
    twin = pickle.loads(pickle.dumps(frame))
    assert twin == frame != frame.replace(flipped_offset=(0, 0))
    assert hash(twin) == hash(frame)
    assert [box.data for box in twin.boxes["attack"]] == ["jab", None]
    assert (twin.bounds, twin.hotspots, twin.mask.count()) == ((0, 0, 0, 0), ((3, -4),), 0)
    with pytest.raises(TypeError):
        frame.boxes["hurt"] = ()


def test_a_frame_set_is_a_sequence():
    frames = [sc.Frame(IMAGE, (x, 0)) for x in range(4)]
    whole = sc.FrameSet(iter(frames))
    assert (list(whole), whole[-1], whole.index(frames[2])) == (frames, frames[3], 2)
    assert whole[:1] + whole[1:] == whole == pickle.loads(pickle.dumps(whole)) != whole[::-1]
    assert hash(whole[:]) == hash(whole)
    with pytest.raises(TypeError, match=r"frames\[1\] must be a Frame"):
        sc.FrameSet([frames[0], IMAGE.mask()])


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"image": None}, TypeError, "image must be an Image"),
        ({"offset": (math.nan, 0)}, ValueError, "offset must be finite"),
        ({"offset": 3}, TypeError, "offset must be a pair"),
        ({"flipped_offset": (2**21, 0)}, sc.LimitError, "flipped_offset"),
        ({"bounds": (0, 0, 1)}, ValueError, "bounds must be"),
        ({"boxes": [(0, 0, 1, 1)]}, TypeError, "boxes must map"),
        ({"boxes": {"hurt": sc.Box(0, 0, 1, 1)}}, TypeError, r"each box in boxes\['hurt'\]"),
        ({"boxes": {"hurt": [(0, 0, 2**21, 1)]}}, sc.LimitError, "each edge"),
        ({"boxes": {"bounds": []}}, ValueError, "bounds="),
        ({"hotspots": (1, 2)}, TypeError, "each hotspot"),
        ({"mask": sc.Mask(1, 1)}, ValueError, "image's size"),
    ],
)
def test_bad_frames(changes, error, message):
    with pytest.raises(error, match=message):
        sc.Frame(IMAGE).replace(**changes)


def test_an_image_stands_for_a_frame_wherever_one_is_shown():
    image = sc.Image.from_array([[(1, 0, 0), (2, 0, 0)]])
    frame = sc.Frame(image, flipped_offset=(0, 0))
    assert sc.FrameSet([image])[0] == sc.Animation([image]).frames[0] == frame
    world, canvas = sc.World(), sc.Canvas(2, 4)
    actor = world.spawn(image, 0, 0, flip_x=True)
    world.spawn_many([image], [(0, 1)])
    world.spawn(None, 0, 2).play(image)
    pickle.loads(pickle.dumps(world)).draw(canvas)
    canvas.blit_many(image, [(0, 3)], flip_x=True)
    assert canvas.to_array()[..., 0].tolist() == [[2, 1], [1, 2], [1, 2], [2, 1]]
    assert actor.frame == frame
