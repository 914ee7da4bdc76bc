"""Calls to `spritecore_native.flat`: by symbol from compiled code, through ctypes from Python.

Under the Python backend the same symbols lead to ctypes callbacks, so one cache serves both.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import binding, ir
from numba import extending, types
from numba.core import cgutils, errors
from numba.core.typing import templates

import spritecore_native
from spritecore_native import flat

from ..canvas import Canvas
from ..frame import Frame
from ..image import Image
from ..mask import Mask
from ..terrain import Terrain
from .handles import HANDLES, WORD, fields_of
from .views import kernel_of, lend


class Buffer(NamedTuple):
    """An array argument, which the kernel takes as a pointer to `item` and a count of them."""

    dtype: type
    item: type
    is_written: bool = False

    def __str__(self) -> str:
        return f"a {'writable ' * self.is_written}C-contiguous {np.dtype(self.dtype)} array"


PICTURE = (Frame, Image)
Kind = type | tuple[type, ...] | Buffer
C_TYPES = {int: ctypes.c_int64, float: ctypes.c_double}


def classes(kind: Any) -> tuple[type, ...]:
    return kind if isinstance(kind, tuple) else (kind,)


def accepts(kind: Kind, given: Any) -> bool:
    """Whether a Numba type will do. Arguments from Python are judged by theirs too."""
    if isinstance(kind, Buffer):
        return (
            isinstance(given, types.Array)
            and given.dtype == numba.from_dtype(np.dtype(kind.dtype))
            and given.layout == "C"
            and (given.mutable or not kind.is_written)
        )
    if kind in C_TYPES:
        wholes = types.Integer, types.Boolean
        return isinstance(given, wholes if kind is int else (*wholes, types.Float))
    return any(given == HANDLES[each] for each in classes(kind))


def type_of(value: Any) -> Any:
    """Numba's type for a value, or else its class."""
    try:
        return numba.typeof(value)
    except (ValueError, errors.NumbaError):
        return type(value).__name__


def check(parameters: dict[str, Kind], given: Sequence[Any], error: type[Exception]) -> None:
    for (name, kind), actual in zip(parameters.items(), given, strict=True):
        if not accepts(kind, actual):
            names = (each.__name__ for each in classes(kind))
            wanted = kind if isinstance(kind, Buffer) else " or ".join(names)
            raise error(f"{name} must be {wanted}, got {actual}")


def c_function(name: str, kinds: Sequence[Kind]) -> Any:
    """The entry point as a C function, whichever the backend."""
    arguments: list[Any] = []
    for kind in kinds:
        is_buffer = isinstance(kind, Buffer)
        arguments += (
            [ctypes.c_void_p, ctypes.c_int64]
            if is_buffer
            else [C_TYPES.get(kind, ctypes.py_object)]  # type: ignore[arg-type]
        )
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *arguments)
    if spritecore_native.BACKEND == "native":
        return prototype(extending.get_cython_function_address(flat.__name__, name))

    def interpret(*values: Any) -> Any:
        given = list(values)
        place = 0
        for kind in kinds:
            if isinstance(kind, Buffer):
                size = given[place + 1] * np.dtype(kind.item).itemsize
                memory = (ctypes.c_char * size).from_address(given[place] or 1)
                given[place] = np.frombuffer(memory, kind.item).data
            place += 1 + isinstance(kind, Buffer)
        return getattr(flat, name)(*given)

    return prototype(interpret)


def c_arguments(
    context: Any, builder: Any, kinds: Sequence[Kind], given: Any, values: Any
) -> list[Any]:
    """Generate the arguments of a call."""
    arguments = []
    for kind, actual, value in zip(kinds, given, values, strict=True):
        if isinstance(kind, Buffer):
            array = context.make_array(actual)(context, builder, value)
            width = np.dtype(kind.item).itemsize // np.dtype(kind.dtype).itemsize
            arguments.append(builder.bitcast(array.data, cgutils.voidptr_t))
            arguments.append(builder.udiv(array.nitems, WORD(width)))
        elif kind in C_TYPES:
            wanted = types.int64 if kind is int else types.float64
            arguments.append(context.cast(builder, value, actual, wanted))
        else:
            kernel = fields_of(context, builder, actual, value).kernel
            arguments.append(builder.inttoptr(kernel, cgutils.voidptr_t))
    return arguments


def publish() -> None:
    """Loading a cached caller imports this, and so defines the symbols first. It is permanent."""


def entry(name: str, results: int = 0, **parameters: Kind) -> Callable[..., Any]:
    """A function for both Python and compiled code.

    It returns the entry point's number and, if there are `results`, the floats that it wrote.
    """
    kinds = list(parameters.values())
    symbol = f"spritecore_{name}"
    function = c_function(name, kinds + [Buffer(np.float64, np.float64)] * bool(results))
    binding.add_symbol(symbol, ctypes.cast(function, ctypes.c_void_p).value)

    def from_python(*values: Any) -> Any:
        check(parameters, [type_of(value) for value in values], TypeError)
        loans, arguments = [], []
        for kind, value in zip(kinds, values, strict=True):
            if isinstance(kind, Buffer):
                arguments += [value.ctypes.data, value.nbytes // np.dtype(kind.item).itemsize]
            elif kind in C_TYPES:
                arguments.append(kind(value))
            else:
                loans.append(lend(value))
                arguments.append(kernel_of(value))
        if not results:
            return function(*arguments)
        written = (ctypes.c_double * results)()
        return function(*arguments, written, results), tuple(written)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = c_arguments(context, builder, kinds, signature.args, values)
        if results:
            written = cgutils.alloca_once(builder, ir.ArrayType(ir.DoubleType(), results))
            arguments += [builder.bitcast(written, cgutils.voidptr_t), WORD(results)]
        prototype = ir.FunctionType(WORD, [argument.type for argument in arguments])
        callee = cgutils.get_or_insert_function(builder.module, prototype, symbol)
        context.active_code_library._reload_init.add(publish)
        answer = builder.call(callee, arguments)
        if not results:
            return answer
        return context.make_tuple(builder, signature.return_type, [answer, builder.load(written)])

    def resolve(*given: Any) -> Any:
        check(parameters, given, errors.TypingError)
        floats = types.UniTuple(types.float64, results)
        return (types.Tuple([types.int64, floats]) if results else types.int64)(*given)

    from_python.__name__ = from_python.__qualname__ = name
    # Generated in place, which spares each call a function and its counting of references.
    members = {"key": from_python, "generic": lambda _, given, names: resolve(*given)}
    template = type(symbol, (templates.AbstractTemplate,), members)
    templates.infer_global(from_python, types.Function(template))
    extending.lower_builtin(from_python, types.VarArg(types.Any))(generate)
    return from_python


POINTS, BOXES = Buffer(np.int32, np.int32), Buffer(np.int64, np.int64)
BYTES, FLAGS = Buffer(np.uint8, np.uint8), Buffer(np.bool_, np.uint8, True)
PIXELS, PAIRS = Buffer(np.uint8, np.uint32, True), Buffer(np.int64, np.int64, True)
BOX: dict[str, Any] = dict.fromkeys(["x", "y", "width", "height"], int)
WAY: dict[str, Any] = {"dx": int, "dy": int}
SPRITE: dict[str, Any] = {
    "source": PICTURE,
    **dict.fromkeys(["flips", "x", "y"], int),
    **dict.fromkeys(["scale_x", "scale_y", "rotation", "opacity"], float),
    **dict.fromkeys(["blend", "tint"], int),
}

mask_hit = entry("mask_hit", mask=Mask, x=int, y=int)
mask_hits = entry("mask_hits", mask=Mask, xy=POINTS, out=FLAGS)
mask_overlaps = entry("mask_overlaps", mask=Mask, other=Mask, **WAY)
mask_overlap_area = entry("mask_overlap_area", mask=Mask, other=Mask, **WAY)
frame_box = entry("frame_box", 4, frame=PICTURE, flips=int, is_solid=int)
frames_touch = entry("frames_touch", frame=PICTURE, flips=int, other=PICTURE, others=int, **WAY)
boxes_pair = entry("boxes_pair", xywh=BOXES, others=BOXES, max_pairs=int, out=PAIRS)
boxes_sweep = entry("boxes_sweep", 8, xywh=BOXES, **BOX, **WAY)
terrain_blocked = entry("terrain_blocked", terrain=Terrain, **BOX)
terrain_blocked_many = entry("terrain_blocked_many", terrain=Terrain, xywh=BOXES, out=FLAGS)
terrain_overlaps = entry("terrain_overlaps", terrain=Terrain, mask=Mask, x=int, y=int)
terrain_sweep = entry("terrain_sweep", 8, terrain=Terrain, **BOX, **WAY)
terrain_move = entry(
    "terrain_move",
    2,
    terrain=Terrain,
    x=float,
    y=float,
    left=int,
    top=int,
    width=int,
    height=int,
    dx=float,
    dy=float,
    step_up=int,
    snap_down=int,
)
ci4_expand = entry("ci4_expand", data=BYTES, palette=BYTES, is_rgba=int, out=PIXELS)
canvas_blit = entry("canvas_blit", target=Canvas, **SPRITE)
pixels_blit = entry("pixels_blit", target=PIXELS, width=int, **SPRITE)
