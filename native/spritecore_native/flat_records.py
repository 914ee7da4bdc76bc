"""What the flat entry points add to the vocabulary. See flat_records.pxd."""

from contextlib import nullcontext

import numpy as np

from . import c

REFUSED = -1
"""What an entry point returns, in place of an answer, for an argument that it cannot take."""

gil = nullcontext()


def stack_words(count: c.i64) -> c.Words:
    """Scratch memory that lasts until the calling function returns."""
    return np.zeros(count, np.uint64).data


pixels_in = c.pixels_of
