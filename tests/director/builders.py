"""Small members and stages. BOX, RING and DOT are the ones that the worked examples use."""

import numpy as np

import spritecore as sc
from spritecore.director import Behaviour, Member, Stage

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
GROUND = (1, 2, 3)


def grey(levels):
    return sc.Image.from_array(np.dstack([levels] * 3))


def plain(width, height, colour=BLACK, reg_point=(0, 0), **options):
    pixels = np.full((height, width, len(colour)), colour)
    return Member(sc.Image.from_array(pixels), reg_point, **options)


def box():
    rng = np.random.RandomState(0)
    return Member(sc.Image.from_array(rng.randint(4, 250, (20, 40, 3))), (10, 5))


def ring_levels():
    levels = np.full((5, 5), 255)
    levels[1:4, 1:4], levels[2, 2] = 0, 255
    return levels


def ring():
    return Member(grey(ring_levels()), (0, 0))


def dot():
    return plain(1, 1)


def put(stage, channel, member, **properties):
    sprite = stage.sprite(channel)
    sprite.member = member
    for name, value in properties.items():
        setattr(sprite, name, value)
    return sprite


def alone(member, size=(160, 120), **properties):
    return put(Stage(*size, channels=12), 1, member, **properties)


def drawn(stage, ground=GROUND):
    canvas = sc.Canvas(stage.width, stage.height)
    canvas.clear(ground)
    stage.draw(canvas)
    return canvas.to_array()[..., :3].astype(int)


def covered(stage):
    return (drawn(stage) != GROUND).any(axis=2)


def points_of(stage):
    return np.dstack(np.mgrid[: stage.height, : stage.width][::-1]).reshape(-1, 2)


def hit_area(sprite):
    stage = sprite.stage
    return sprite.hit_many(points_of(stage)).reshape(stage.height, stage.width)


class Logger(Behaviour):
    """Notes (event, current sprite, frame) for the events that start with a prefix."""

    def __init__(self, stage, log, prefixes=("begin_", "end_")):
        self.own_stage, self.log, self.prefixes = stage, log, prefixes

    def __getattr__(self, event):
        if not event.startswith(self.prefixes):
            raise AttributeError(event)
        stage = self.own_stage
        return lambda: self.log.append((event, stage.current_sprite_num, stage.frame))
