"""The best ways we know to find pairs with other packages."""

from itertools import compress

import numba
import numpy as np
import pygame


@numba.njit(cache=True)
def _sweep(order, corners, sizes, out):
    left, top = corners[order, 0], corners[order, 1]
    right, bottom = left + sizes[order, 0], top + sizes[order, 1]
    found = 0
    for i in range(len(order)):
        own_right, own_top, own_bottom = right[i], top[i], bottom[i]
        for j in range(np.uint64(i + 1), np.uint64(len(order))):
            if left[j] >= own_right:
                break
            if (top[j] < own_bottom) & (own_top < bottom[j]):
                out[found, 0], out[found, 1] = order[i], order[j]
                found += 1
    return found


class Sweep:
    """Sort-and-sweep: NumPy's vectorised sort, then a Numba loop into a reused buffer."""

    def __init__(self, most_pairs):
        self.out = np.empty((most_pairs, 2), np.int64)

    def __call__(self, corners, sizes):
        return self.out[: _sweep(np.argsort(corners[:, 0]), corners, sizes, self.out)]


def floored(xy):
    return np.floor(xy).astype(np.int32)


def touching(pairs, corners, masks):
    """The pairs whose pygame masks overlap, with no Python code run for each."""
    first, second = pairs.T
    offsets = corners.take(second, axis=0) - corners.take(first, axis=0)
    hits = map(
        pygame.Mask.overlap,
        masks.take(first).tolist(),
        masks.take(second).tolist(),
        zip(*offsets.T.tolist(), strict=True),
    )
    return pairs.take(list(compress(range(len(pairs)), hits)), axis=0)
