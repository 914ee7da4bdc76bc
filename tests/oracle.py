"""A naive model of placing, colliding and drawing, in NumPy. It shares no code with the kernels."""

import math
from dataclasses import dataclass, field

import numpy as np

import spritecore as sc

IS_NATIVE = sc.backend() == "native"


def random_image(rng, width, height, kind=None):
    """Noise that is "cutout", "translucent" or "indexed"."""
    kind = kind or ("cutout", "cutout", "translucent", "indexed")[rng.randint(4)]
    solid = rng.rand(height, width) < rng.choice([0.05, 0.5, 0.95])
    if kind == "indexed":
        indices, colours = rng.randint(0, 256, (height, width)), rng.randint(0, 256, (256, 3))
        return sc.Image.from_indexed(indices, colours, solid=solid)
    rgba = rng.randint(0, 256, (height, width, 4))
    rgba[..., 3] = solid * (255 if kind == "cutout" else rgba[..., 3])
    return sc.Image.from_array(rgba)


def random_box(rng):
    return sc.Box(*rng.randint(-12, 12, 2), *rng.randint(0, 14, 2))


def random_frame(rng, kind=None, small=not IS_NATIVE):
    width = rng.choice([1, 3, 7, 8, 9, 20, 31, 63, 64, 65, 128, 150][: 10 if small else 12])
    height = rng.choice([1, 2, 5, 9, 16, 17, 40, 70][: 4 if small else 8])
    return sc.Frame(
        random_image(rng, width, height, kind),
        offset=rng.randint(-20, 8, 2),
        bounds=random_box(rng) if rng.rand() < 0.3 else None,
        boxes={
            name: [random_box(rng) for _ in range(rng.randint(3))] for name in ("attack", "hurt")
        },
        hotspots=[rng.randint(-9, 9, 2)],
        flipped_offset=rng.randint(-20, 8, 2) if rng.rand() < 0.3 else None,
    )


def solid_frame(width, height, colour=(255, 255, 255, 255), **properties):
    return sc.Frame(
        sc.Image.from_array(np.full((height, width, 4), colour, np.uint8)), **properties
    )


@dataclass
class Model:
    """One actor. `frames` has one frame for each animation."""

    frames: list
    x: float = 0
    y: float = 0
    properties: dict = field(default_factory=dict)

    def __deepcopy__(self, memo):
        return Model(list(self.frames), self.x, self.y, dict(self.properties))

    def __getattr__(self, name):
        defaults = dict.fromkeys(["rotation", "skew", "z", "flip_x", "flip_y", "palette"], 0)
        defaults |= dict.fromkeys(["scale_x", "scale_y", "layer", "opacity", "visible"], 1)
        return (defaults | {"blend": "normal", "tint": (255, 255, 255)} | self.properties)[name]

    def spawn(self, world):
        actor = world.spawn(self.frames[0], self.x, self.y, **self.properties)
        for frame in self.frames[1:]:
            actor.play(frame)
        return actor

    def matrix(self):
        turn, lean = math.radians(self.rotation), math.radians(self.rotation + self.skew)
        axes = np.array([[math.cos(turn), -math.sin(lean)], [math.sin(turn), math.cos(lean)]])
        return axes * [self.scale_x, self.scale_y]

    def corner(self, frame):
        flipped, plain = frame.flipped_offset, frame.offset
        return np.array(
            [(flipped if self.flip_x else plain)[0], (flipped if self.flip_y else plain)[1]]
        )

    def hull(self, x, y, width, height):
        corners = np.array([[x, x + width] * 2, [y, y, y + height, y + height]])
        placed = self.matrix() @ corners
        return placed.min(axis=1), placed.max(axis=1)

    def pixels(self, frame):
        """World x and y of each pixel that the image covers, and the row and column shown there."""
        width, height = frame.image.size
        corner = self.corner(frame)
        if abs(np.linalg.det(self.matrix())) < 1e-9:
            return np.zeros((4, 0), int)
        low, high = self.hull(*corner, width, height)
        grid = np.mgrid[int(low[0]) - 2 : int(high[0]) + 2, int(low[1]) - 2 : int(high[1]) + 2]
        xy = grid.reshape(2, -1)
        local = np.linalg.solve(self.matrix(), xy + 0.5) - corner[:, None]
        u, v = np.floor(local + 2.0**-17).astype(int)
        inside = (u >= 0) & (u < width) & (v >= 0) & (v < height)
        u, v = (width - 1 - u if self.flip_x else u), (height - 1 - v if self.flip_y else v)
        return np.stack([xy[0] + math.floor(self.x), xy[1] + math.floor(self.y), v, u])[:, inside]

    def solid(self):
        """The set of solid world pixels."""
        result = set()
        for frame in self.frames:
            x, y, row, column = self.pixels(frame)
            keep = frame.image.to_array()[row, column, 3] >= 128
            result |= set(zip(x[keep].tolist(), y[keep].tolist(), strict=True))
        return result

    def place_box(self, frame, box):
        x, y, width, height = box
        mirror = np.add(frame.offset, frame.flipped_offset) + frame.image.size
        x = mirror[0] - x - width if self.flip_x else x
        y = mirror[1] - y - height if self.flip_y else y
        if not (width and height):
            return sc.Box(0, 0, 0, 0)
        edges = np.ceil(np.array(self.hull(x, y, width, height)) - 0.5 - 1e-9).astype(int)
        return sc.Box.from_edges(*(edges + np.floor([self.x, self.y]).astype(int)).ravel())

    def boxes(self, kind):
        """(animation, index, world box) for each box of a kind."""
        if kind == "bounds":
            return [(0, 0, self.place_box(self.frames[0], self.frames[0].bounds))]
        return [
            (rank, index, self.place_box(frame, box))
            for rank, frame in enumerate(self.frames)
            for index, box in enumerate(frame.boxes.get(kind, ()))
        ]

    def bounds(self):
        return self.boxes("bounds")[0][2]

    def draw(self, target, camera=(0, 0), clip=None):
        left, top, width, height = clip or (0, 0, target.shape[1], target.shape[0])
        for frame in self.frames if self.visible else []:
            x, y, row, column = self.pixels(frame)
            x, y = x - math.floor(camera[0]), y - math.floor(camera[1])
            keep = (x >= left) & (x < left + width) & (y >= top) & (y < top + height)
            source = frame.image.to_array().astype(int)
            if self.palette and frame.image.palette:
                swapped = self.palette.to_array()[frame.image.indices].astype(int)
                swapped[..., 3] = np.minimum(swapped[..., 3], source[..., 3])
                source = swapped
            source = source[row[keep], column[keep]]
            tint = (*self.tint, 255)
            source[:, :3] = rounded(source[:, :3] * tint[:3], 255)
            source[:, 3] = rounded(source[:, 3] * math.floor(self.opacity * tint[3] + 0.5), 255)
            place = y[keep], x[keep]
            target[place] = composite(source, target[place].astype(int), self.blend)


def rounded(numerator, denominator):
    return (2 * numerator + denominator) // (2 * np.maximum(denominator, 1))


def composite(source, under, blend="normal"):
    """Blend (..., 4) integer arrays, by the formulas of docs/drawing.md."""
    s, a, d, b = source[..., :3], source[..., 3:], under[..., :3], under[..., 3:]
    if blend == "add":
        alpha = np.minimum(a + b, 255)
        colour = np.minimum(rounded(s * a + d * b, alpha), 255)
    else:
        if blend == "multiply":
            s = rounded(rounded(s * d, 255) * b + s * (255 - b), 255)
        total = 255 * a + b * (255 - a)
        alpha = rounded(total, 255)
        colour = rounded(s * a * 255 + d * b * (255 - a), total)
    return np.where(a == 0, under, np.concatenate([colour, alpha], axis=-1))


def random_model(rng, frames, spread=90, plain=0.5, paint=False):
    properties = {"layer": rng.choice([0, 1, 1, 2, 2, 3, 4]), "z": rng.choice([0, 0, 0, -1.5, 2])}
    properties |= {name: rng.rand() < 0.3 for name in ("flip_x", "flip_y")}
    properties["visible"] = rng.rand() < 0.9
    if rng.rand() > plain:
        properties["rotation"] = rng.choice([0, 90, 180, -90, 360, *rng.uniform(-400, 400, 5)])
        properties["scale_x"] = rng.choice([1, 2, 0.5, 1.5, 0, *rng.uniform(0.1, 2, 4)])
        properties["scale_y"] = rng.choice([properties["scale_x"], rng.uniform(0.1, 2)])
        properties["skew"] = rng.choice([0, 0, 0, rng.uniform(-70, 70)])
    if paint and rng.rand() < 0.5:
        properties["opacity"] = rng.choice([1, 1, 0, rng.rand()])
        properties["blend"] = ("normal", "normal", "add", "multiply")[rng.randint(4)]
        if rng.rand() < 0.4:
            properties["tint"] = tuple(rng.randint(0, 256, rng.randint(3, 5)).tolist())
        if rng.rand() < 0.4:
            properties["palette"] = sc.Palette(rng.randint(0, 256, (256, rng.randint(3, 5))))
    shown = [frames[i] for i in rng.randint(len(frames), size=rng.choice([1, 1, 1, 2, 3]))]
    return Model(shown, *rng.uniform(-spread / 4, spread, 2), properties)


def random_scene(seed, count=None, threads=None, kind=None, small=not IS_NATIVE, **options):
    """A world, and the model of each of its actors by id."""
    rng = np.random.RandomState(seed)
    frames = [random_frame(rng, kind, small) for _ in range(5)]
    count = count or rng.randint(2, 30 if IS_NATIVE else 12)
    models = [random_model(rng, frames, **options) for _ in range(count)]
    world = sc.World(threads)
    return world, {model.spawn(world).id: model for model in models}, rng


def back_to_front(models):
    return sorted(models, key=lambda actor_id: (models[actor_id].z, actor_id))
