import itertools

import numpy as np
import pygame
import pytest
from scipy import ndimage

import spritecore as sc
from bench.scenes import SCREEN, same_pairs, sprites
from bench.values import pygame_mask, race_code
from spritecore.cli.bench.scenes import arrangements
from spritecore.director import Behaviour, Ink, Member, Stage

WHITE = (255, 255, 255)
GROUND = (90, 120, 150)
CHANNELS = 1000


@pytest.fixture(scope="module")
def images(freedoom):
    """Freedoom's sprites as Director keeps art: opaque, on white, with a white margin."""
    result = []
    for frame in sprites(freedoom):
        rgba = np.pad(frame.image.to_array(), [(1, 1), (1, 1), (0, 0)])
        result.append(sc.Image.from_array(np.where(rgba[..., 3:], rgba[..., :3], WHITE)))
    return result


def cast_of(images):
    chosen = np.random.RandomState(7).randint(len(images), size=CHANNELS)
    members = {i: Member(images[i], (0, 0)) for i in set(chosen)}
    return [members[i] for i in chosen]


def filled_stage(members, xy, cast=(), **properties):
    stage = Stage(*SCREEN)
    for image in cast:
        stage.cast.add(Member(image))
    for channel, (member, loc) in enumerate(zip(members, xy, strict=True), 1):
        stage.score.add(channel, 1, 10**9, member=member, loc=loc, **properties)
    stage.go(1)
    return stage


def pygame_matte(surface):
    matte = pygame.mask.from_threshold(surface, WHITE, (1, 1, 1, 255)).connected_component((0, 0))
    matte.invert()
    return matte


def test_building_mattes(race, images):
    surfaces = [image.to_surface() for image in images]
    for image, surface in zip(images[::20], surfaces[::20], strict=True):
        ink, matte = (image.to_array()[..., :3] < 255).any(axis=2), image.matte().to_array()
        assert np.array_equal(matte, ndimage.binary_fill_holes(ink))
        # pygame's flood also leaks through corners.
        assert (
            pygame_matte(surface).count() == ndimage.binary_fill_holes(ink, np.ones((3, 3))).sum()
        )
    race(
        "Build the matte of every sprite",
        lambda: [image.matte() for image in images],
        {"pygame": lambda: [pygame_matte(surface) for surface in surfaces]},
        target=5,
    )


@pytest.mark.parametrize("side", [513, 2049])
def test_matte_of_a_spiral(race, side):
    y, x = np.ogrid[:side, :side]
    ring = np.minimum(np.minimum(x, side - 1 - x), np.minimum(y, side - 1 - y))
    is_gate = (y == x + 1) & (x < side // 2)
    ink = (ring % 2 == 0) ^ is_gate
    image = sc.Image.from_array(np.dstack([np.where(ink, 0, 255)] * 3))
    assert np.array_equal(image.matte().to_array(), ink)
    race(
        f"Matte of a {side}x{side} spiral, for each 1,000 pixels", image.matte, calls=side**2 / 1e3
    )


@pytest.mark.parametrize("dtype", [np.int64, np.int32])
@pytest.mark.parametrize("owner", ["mask", "sprite"])
def test_many_points(race, images, owner, dtype):
    member = Member(max(images, key=lambda image: image.width * image.height), (0, 0))
    sprite = filled_stage([member], [(0, 0)], ink=Ink.MATTE).sprite(1)
    hit_many = member.matte.hit_many if owner == "mask" else sprite.hit_many
    xy = np.random.RandomState(1).randint(-20, 150, (100_000, 2)).astype(dtype)
    solid = member.matte.to_array()
    padded, unsigned = np.pad(solid, (0, 1)).ravel(), xy.view(f"u{xy.itemsize}")
    width, height = np.array(member.size, unsigned.dtype)

    def indexing():
        x, y = xy.T
        inside = (x >= 0) & (x < member.width) & (y >= 0) & (y < member.height)
        return solid.take(y * member.width + x, mode="clip") & inside

    def clamping():
        x, y = unsigned.T
        places = np.minimum(y, height)
        places *= width + 1
        places += np.minimum(x, width)
        return padded.take(places.view(dtype))

    assert np.array_equal(hit_many(xy), indexing())
    assert np.array_equal(hit_many(xy), clamping())
    case = f"Matte hit test, 100,000 {dtype.__name__} points, {owner}"
    race(case, lambda: hit_many(xy), {"NumPy": indexing, "NumPy, clamped": clamping}, target=3)


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"width": 150},
        {"rotation": 30},
        {"rotation": 30, "width": 150},
        {"quad": [(0, 0), (90, 10), (70, 80), (5, 60)]},
    ],
    ids=lambda shape: "-".join(shape),
)
def test_one_hit(race, images, shape):
    sprite = filled_stage([Member(images[0])], [(30, 30)], ink=Ink.MATTE, **shape).sprite(1)
    left, top, right, bottom = sprite.rect
    points = np.random.RandomState(1).randint((left, top), (right, bottom), (1000, 2)).tolist()
    assert [sprite.hit(x, y) for x, y in points] == sprite.hit_many(points).tolist()

    def hit_all():
        for x, y in points:
            sprite.hit(x, y)

    race(f"One sprite.hit, {' and '.join(shape) or 'plain'}", hit_all, budget=150e-9, calls=1000)


@pytest.mark.parametrize(
    ("ink", "flag", "neutral"),
    [
        (Ink.ADD_PIN, pygame.BLEND_RGB_ADD, 0),
        (Ink.SUBTRACT_PIN, pygame.BLEND_RGB_SUB, 0),
        (Ink.LIGHTEST, pygame.BLEND_RGB_MAX, 0),
        (Ink.DARKEST, pygame.BLEND_RGB_MIN, 255),
        (Ink.ADD, pygame.BLEND_RGB_ADD, 0),
        (Ink.SUBTRACT, pygame.BLEND_RGB_SUB, 0),
    ],
)
def test_inks(race, images, ink, flag, neutral):
    """pygame has no matte, so its surround is a colour that does nothing. It cannot wrap."""
    members = cast_of(images)
    xy = np.random.RandomState(2).randint(0, np.subtract(SCREEN, 50), (CHANNELS, 2)).tolist()
    stage, screen = filled_stage(members, xy, ink=ink), pygame.display.set_mode(SCREEN)
    canvas = sc.Canvas.wrap(np.empty((*SCREEN[::-1], 4), np.uint8), "BGRX")
    surfaces = {}
    for member in set(members):
        rgb = np.where(
            member.matte.to_array()[..., None], member.image.to_array()[..., :3], neutral
        )
        surfaces[member] = sc.Image.from_array(rgb).to_surface().convert()
    blits = [(surfaces[member], loc) for member, loc in zip(members, xy, strict=True)]
    canvas.clear(GROUND), stage.draw(canvas), screen.fill(GROUND), screen.fblits(blits, flag)
    theirs = pygame.surfarray.array3d(screen).swapaxes(0, 1)
    wraps = ink in (Ink.ADD, Ink.SUBTRACT)
    compared = (theirs > 0) & (theirs < 255) if wraps else ...
    assert np.array_equal(canvas.to_array()[..., :3][compared], theirs[compared])
    race(
        f"Draw 1,000 sprites with {ink.name.title().replace('_', ' ')} ink",
        lambda: stage.draw(canvas),
        {"pygame": lambda: screen.fblits(blits, flag)},
        target=2,
    )


class Walker(Behaviour):
    def enter_frame(self):
        self.sprite.loc_h ^= 1


class Swapper(Behaviour):
    def enter_frame(self):
        self.sprite.member_num = 1 + (self.sprite_num + self.stage.frame) % 40


@pytest.mark.parametrize(
    ("behaviours", "what", "budget"),
    [([], "still", 1e-4), ([Walker], "moving", 5e-4), ([Swapper], "swapping members", 3e-3)],
)
def test_frame_step(race, images, behaviours, what, budget):
    xy = np.random.RandomState(2).randint(0, SCREEN, (CHANNELS, 2))
    stage = filled_stage(cast_of(images), xy, images[:40], ink=Ink.MATTE, behaviours=behaviours)
    race(f"Step 1,000 channels, {what}", stage.step, budget=budget)


def test_frame_step_through_keyframes(race, images):
    stage = filled_stage(cast_of(images), np.zeros((CHANNELS, 2)), ink=Ink.MATTE)
    for span in stage.score:
        span.keyframe(2, loc=(span.channel, 50))
    frames = itertools.cycle([2, 1])
    race("Step 1,000 channels, each to a keyframe", lambda: stage.go(next(frames)), budget=1e-3)


def test_drawing_with_trails(race, images):
    """Once any sprite leaves a trail, each that has moved is compared with its last picture."""
    xy = np.random.RandomState(2).randint(0, (600, 440), (100, 2))
    stage = filled_stage(cast_of(images)[:100], xy, ink=Ink.MATTE, behaviours=[Walker])
    canvas = sc.Canvas(640, 480)
    stage.sprite(1).puppet = stage.sprite(1).trails = True
    race(
        "Step and draw 100 moving sprites, one with trails", lambda: stage.step(canvas), budget=1e-3
    )


def test_one_intersection(race, images):
    members = [Member(image, (0, 0)) for image in images[:2]]
    stage = filled_stage(members, [(0, 0), (9, 7)], ink=Ink.MATTE)
    names = dict(zip("ab", stage.sprites, strict=True))
    for name, sprite in zip("pq", stage.sprites, strict=True):
        names[name] = pygame_mask(sprite.member.matte.to_array())
        names[name.upper()] = pygame.Rect(*sprite.loc, *sprite.member.size)
    peers = {"pygame": "p.overlap(q, (Q.x - P.x, Q.y - P.y)) is not None"}
    race_code(race, "One sprite.intersects", names, "a.intersects(b)", peers, 2, repeats=50)


def test_all_pairs(race, images):
    members, xy = cast_of(images), arrangements(np.random.RandomState(3), CHANNELS)[0].astype(int)
    stage = filled_stage(members, xy, ink=Ink.MATTE)
    masks = [pygame_mask(member.matte.to_array()) for member in members]
    rects = [pygame.Rect(*loc, *member.size) for loc, member in zip(xy, members, strict=True)]

    def peer():
        return [
            (i + 1, j + 1)
            for i, a in enumerate(rects)
            for j in a.collidelistall(rects[:i])
            if masks[i].overlap(masks[j], (rects[j].x - a.x, rects[j].y - a.y))
        ]

    assert same_pairs(stage.intersecting_pairs(), np.array(peer()))
    race(
        "All intersecting pairs of 1,000 Matte sprites",
        stage.intersecting_pairs,
        {"pygame": peer},
        target=10,
    )
    race("All within pairs of 1,000 Matte sprites", stage.within_pairs)
    points = np.random.RandomState(4).randint(0, 1800, (100_000, 2))
    race("Topmost of 1,000 sprites at 100,000 points", lambda: stage.sprite_at_many(points))
