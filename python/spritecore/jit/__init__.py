"""The kernels inside your own `@numba.njit` code, and parallel batches built on them."""

try:
    from numba.core import compiler_lock, registry
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "spritecore.jit needs Numba: pip install 'spritecore[jit]'", name=error.name
    ) from error

from . import parallel
from .collision import (
    Sweep,
    blocked,
    blocked_many,
    bounds,
    box_pairs,
    frames_overlap,
    hit,
    hit_many,
    move,
    overlap_area,
    overlaps,
    solid_bounds,
    sweep,
    sweep_boxes,
    terrain_overlaps,
)
from .drawing import blit, expand_ci4
from .filters import filter_pairs, pairs
from .views import View
from .warming import warm_up
from .worlds import Step, Worlds

__all__ = [
    "Step",
    "Sweep",
    "View",
    "Worlds",
    "blit",
    "blocked",
    "blocked_many",
    "bounds",
    "box_pairs",
    "expand_ci4",
    "filter_pairs",
    "frames_overlap",
    "hit",
    "hit_many",
    "move",
    "overlap_area",
    "overlaps",
    "pairs",
    "parallel",
    "solid_bounds",
    "sweep",
    "sweep_boxes",
    "terrain_overlaps",
    "warm_up",
]

# A first use of `spritecore.jit` may lie in a function that Numba is compiling at this moment.
if compiler_lock.global_compiler_lock.is_locked():
    registry.cpu_target.target_context.refresh()
    registry.cpu_target.typing_context.refresh()
