"""The best broad phase we know of in other packages, beside the NumPy one in the CLI's peer."""

import numba
import numpy as np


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
