"""Terrain, sweeps and moves done the slow way, one pixel at a time."""

import math
from fractions import Fraction

import numpy as np

import spritecore as sc

CASES = 120 if sc.backend() == "native" else 12


def drawn(*rows):
    return np.array([[mark == "#" for mark in row] for row in rows])


def oriented(tile, value):
    tile = tile.swapaxes(0, 1) if value & sc.TileFlip.TRANSPOSE else tile
    tile = tile[:, ::-1] if value & sc.TileFlip.X else tile
    return tile[::-1] if value & sc.TileFlip.Y else tile


def sign(value):
    return (value > 0) - (value < 0)


class Pixels:
    def __init__(self, solid, outside="empty", platforms=None):
        self.solid, self.beyond = solid, outside == "solid"
        ledges = np.zeros_like(solid) if platforms is None else platforms
        self.surfaces = ledges & ~np.pad(ledges, [(1, 0), (0, 0)])[:-1]

    def part(self, x, y, width, height):
        result = np.full((height, width), self.beyond)
        known = self.solid[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        result[max(-y, 0) :, max(-x, 0) :][: known.shape[0], : known.shape[1]] = known
        return result

    def blocked(self, x, y, width, height):
        return bool(self.part(x, y, width, height).any())

    def has_surface(self, x, y, width):
        return 0 <= y < len(self.solid) and self.surfaces[y, max(x, 0) : max(x + width, 0)].any()

    def stops(self, x, y, size, dx, dy):
        lands = dy > 0 and self.has_surface(x, y + size[1], size[0])
        return lands or self.blocked(x + dx, y + dy, *size)

    def sweep(self, x, y, size, dx, dy):
        """The last free place, and the normal or None."""
        if self.blocked(x, y, *size):
            return (x, y), (0, 0)
        crossings = {}
        for length, step in (abs(dx), (sign(dx), 0)), (abs(dy), (0, sign(dy))):
            for i in range(length):
                crossings.setdefault(Fraction(2 * i + 1, 2 * length), []).append(step)
        for _, steps in sorted(crossings.items()):
            if self.stops(x, y, size, *steps[0]) and not self.stops(x, y, size, *steps[-1]):
                steps.reverse()
            for step in steps:
                if self.stops(x, y, size, *step):
                    return (x, y), (-step[0], -step[1])
                x, y = x + step[0], y + step[1]
        return (x, y), None

    def rise(self, x, y, size, way, step_up):
        """How far a walker rises to take a step, or None."""
        rises = []
        for rise in range(step_up + 1):
            if self.blocked(x, y - rise, *size):
                break
            if not self.blocked(x + way, y - rise, *size):
                rises.append(rise)
        toe = x + size[0] if way > 0 else x - 1
        ramps = [rise for rise in rises if self.has_surface(toe, y + size[1] - rise, 1)]
        return max(rises[:1] + ramps, default=None)

    def move(self, x, y, size, dx, dy, step_up, snap_down):
        """The pixel at which a body that starts free ends."""
        walks = dy >= 0 and step_up + snap_down > 0
        dx, dy = math.floor(x + dx) - math.floor(x), math.floor(y + dy) - math.floor(y)
        x, y, way = math.floor(x), math.floor(y), sign(dx)
        while dx or dy:
            if walks and dx and self.stops(x, y, size, 0, 1):
                rise = self.rise(x, y, size, way, step_up)
                if rise is None:
                    dx = 0
                    continue
                x, y, dx = x + way, y - rise, dx - way
                below, normal = self.sweep(x, y, size, 0, snap_down + 1)
                x, y = below if normal else (x, y)
                continue
            end, normal = self.sweep(x, y, size, dx, dy)
            (x, y), dx, dy = end, dx - end[0] + x, dy - end[1] + y
            if normal and normal[1]:
                dy = 0
            elif normal and not (walks and self.stops(x, y, size, 0, 1)):
                dx = 0
        return x, y
