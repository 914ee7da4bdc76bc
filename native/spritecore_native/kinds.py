"""The names of the kinds of box that frames have, to tell a misspelling from an absence."""

import inspect
import warnings

IN_FRAMES = {"bounds"}
"""Every kind that a frame made in this process has had."""


def warn_if_misspelt(kind: str) -> None:
    """Asking for a kind that nothing has yet is normal, so only a near miss gets a warning."""
    if kind in IN_FRAMES:
        return
    import difflib

    spellings = {name.casefold(): name for name in sorted(IN_FRAMES)}
    for near in difflib.get_close_matches(kind.casefold(), spellings, 1, 0.75):
        message = f"no frame has a box of the kind {kind!r}; did you mean {spellings[near]!r}?"
        warnings.warn(message, stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    """How many frames of the library's lie on the stack, which differs between the backends."""
    depth, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("spritecore"):
        depth, frame = depth + 1, frame.f_back
    return depth
