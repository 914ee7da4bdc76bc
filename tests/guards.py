"""Guard bytes round the memory that a test lends to a kernel."""

import ctypes

import numpy as np

PROCESS = ctypes.CDLL(None)
IS_SANITISED = hasattr(PROCESS, "__asan_init")
MARGIN = 256
"""More than a kernel moves in one step."""
PATTERN = np.random.default_rng(0).integers(1, 255, 251, np.uint8)

_lent = []


def guarded(array, gap=0):
    """A copy with guard bytes before it, after it, and `gap` of them between its rows.

    They are checked when the test ends. AddressSanitizer also reports any read of them.
    """
    row = array[:1].nbytes
    memory = np.resize(PATTERN, 2 * MARGIN + len(array) * (row + gap))
    is_guard = np.ones(len(memory), bool)
    is_guard[MARGIN:-MARGIN].reshape(len(array), row + gap)[:, :row] = False
    strides = (row + gap, *np.empty(array.shape[1:], array.dtype).strides)
    inside = np.ndarray(array.shape, array.dtype, memory, MARGIN, strides)
    inside[...] = array
    _lent.append((memory, is_guard))
    if IS_SANITISED:
        for start, end in np.flatnonzero(np.diff(is_guard, prepend=0, append=0)).reshape(-1, 2):
            _tell_sanitiser("poison", memory[start:end])
    return inside


def check_guards():
    lent, _lent[:] = _lent[:], []
    for memory, _ in lent if IS_SANITISED else ():
        _tell_sanitiser("unpoison", memory)
    for memory, is_guard in lent:
        changed = np.flatnonzero(is_guard & (memory != np.resize(PATTERN, len(memory))))
        assert not len(changed), f"guard bytes were written, at offsets {changed - MARGIN}"


def _tell_sanitiser(verb, memory):
    function = getattr(PROCESS, f"__asan_{verb}_memory_region")
    function(ctypes.c_void_p(memory.ctypes.data), ctypes.c_size_t(memory.nbytes))
