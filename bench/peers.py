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


@numba.njit(cache=True)
def _sweep_bands(order, keys, corners, sizes, stride, widest, tallest, out):
    left, top = corners[order, 0], corners[order, 1]
    right, bottom = left + sizes[order, 0], top + sizes[order, 1]
    keys, count = keys[order], np.uint64(len(order))
    found, below, one = 0, np.uint64(0), np.uint64(1)
    for i in range(count):
        while below < count and keys[below] <= keys[i] + stride - widest:
            below += one
        j, past = i + one, keys[i] + right[i] - left[i]
        for _ in range(1 + (bottom[i] - 1) // tallest - top[i] // tallest):
            while j < count and keys[j] < past:
                out[found, 0], out[found, 1] = order[i], order[j]
                found += (top[j] < bottom[i]) & (top[i] < bottom[j]) & (left[i] < right[j])
                j += one
            j, past = below, past + stride
    return found


class Bands(Sweep):
    """The sweep in bands, as we do it: what someone who knows the field would write in Numba."""

    def __call__(self, corners, sizes):
        widest, tallest = int(sizes[:, 0].max()), int(sizes[:, 1].max())
        stride = int(corners[:, 0].max()) + 2 * widest
        keys = (corners[:, 1] // tallest).astype(np.int64) * stride + corners[:, 0]
        found = _sweep_bands(
            keys.argsort(), keys, corners, sizes, stride, widest, tallest, self.out
        )
        return self.out[:found]


def last_apart(sweep):
    """A sweep for scenes whose last box is huge. That one is compared with all the others."""

    def run(corners, sizes):
        (x, y), (width, height), last = corners.T, sizes.T, len(corners) - 1
        meets = (x < x[-1] + width[-1]) & (x[-1] < x + width)
        meets &= (y < y[-1] + height[-1]) & (y[-1] < y + height)
        others = np.flatnonzero(meets[:-1])
        pairs = np.column_stack([others, np.full(len(others), last)])
        return np.concatenate([sweep(corners[:-1], sizes[:-1]), pairs])

    return run


@numba.njit(cache=True)
def _sort_into_cells(corners, sizes):
    columns, bands = corners[:, 0].max() // 32 + 1, corners[:, 1].max() // 128 + 1
    keys = corners[:, 1] // 128 * columns + corners[:, 0] // 32
    starts = np.zeros(columns * bands + 2, np.int32)
    for key in keys:
        starts[key + 2] += 1
    starts, rows = starts.cumsum(), np.empty((len(keys), 5), np.int32)
    for i, key in enumerate(keys):
        x, y = corners[i, 0], corners[i, 1]
        row = rows[starts[key + 1]]
        row[0], row[1], row[2], row[3], row[4] = x, y, x + sizes[i, 0], y + sizes[i, 1], i
        starts[key + 1] += 1
    return starts, rows, columns, bands


@numba.njit(cache=True)
def _look_up(starts, rows, columns, bands, boxes, out):
    found = 0
    for query in range(len(boxes)):
        left, top = boxes[query, 0], boxes[query, 1]
        right, bottom = left + boxes[query, 2], top + boxes[query, 3]
        first, past = min(max(left - 127, 0) >> 5, columns), min((right + 31) >> 5, columns)
        for band in range(max(top - 127, 0) >> 7, min((bottom + 127) >> 7, bands)):
            for i in range(starts[band * columns + first], starts[band * columns + past]):
                row = rows[np.uint64(i)]
                out[found, 0], out[found, 1] = query, row[4]
                found += (row[0] < right) & (left < row[2]) & (row[1] < bottom) & (top < row[3])
    return found


class Cells:
    """A Numba grid of boxes of at most 128x128, none of them left of or above the origin."""

    def __init__(self, corners, sizes, most_pairs):
        self.cells = _sort_into_cells(corners, sizes)
        self.out = np.empty((most_pairs, 2), np.int64)

    def __call__(self, boxes):
        """Rows of (index of a box, index of one in the grid that it overlaps)."""
        return self.out[: _look_up(*self.cells, boxes, self.out)]
