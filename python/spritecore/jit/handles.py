"""Library objects as Numba types: an owner that Numba counts references to, and a record."""

from __future__ import annotations

import operator
import zlib
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils

from ..canvas import Canvas
from ..frame import Frame, FrameSet
from ..image import Image
from ..mask import Mask
from ..terrain import Terrain
from .views import FIELDS, Loan, View, lend

EDITION = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
"""Part of each type's name, so that a cache made with other sources than these is passed over."""

WORD = ir.IntType(64)
CONSTANTS: list[Any] = []
"""The owners of the globals that compiled code holds, which last as long as it does."""


class Handle(types.Type):  # type: ignore[misc]
    """Users' cache files name this class, so it is permanent."""

    def __init__(self, kind: str, item: Handle | None = None) -> None:
        self.kind, self.item = kind, item
        super().__init__(f"spritecore.{kind}#{EDITION:08x}")


KINDS: tuple[type, ...] = Mask, Frame, Image, Terrain, Canvas
HANDLES = {kind: Handle(kind.__name__) for kind in KINDS}
VIEWS = {kind: Handle(f"View[{kind.__name__}]", HANDLES[kind]) for kind in (Mask, Frame, Image)}

# Numba's dispatcher reads this attribute in C, which is much quicker than a registered `typeof`.
for kind, handle in (HANDLES | {FrameSet: VIEWS[Frame]}).items():
    kind._numba_type_ = handle  # type: ignore[union-attr]
View._numba_type_ = property(lambda view: VIEWS[view._kind])  # type: ignore[attr-defined]


class Model(extending.models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, handle: Handle) -> None:
        members = [("owner", types.MemInfoPointer(types.voidptr))]
        super().__init__(manager, handle, members + [(name, types.int64) for name in FIELDS])


def fields_of(context: Any, builder: Any, handle: Handle, value: Any = None) -> Any:
    return cgutils.create_struct_proxy(handle)(context, builder, value=value)


def unbox(handle: Handle, item: Any, c: Any) -> Any:
    api, builder = c.pyapi, c.builder
    result = fields_of(c.context, builder, handle)
    loan = cgutils.alloca_once_value(builder, api.get_null_object())
    lender = api.unserialize(api.serialize_object(lend))
    with builder.if_then(cgutils.is_not_null(builder, lender)):
        lent = api.call_function_objargs(lender, [item])
        api.decref(lender)
        with builder.if_then(cgutils.is_not_null(builder, lent)):
            builder.store(api.tuple_getitem(lent, 0), loan)
            result.owner = api.nrt_meminfo_new_from_pyobject(
                cgutils.get_null_value(cgutils.voidptr_t), builder.load(loan)
            )
            for place, name in enumerate(FIELDS, 1):
                setattr(result, name, api.long_as_longlong(api.tuple_getitem(lent, place)))
            api.decref(lent)

    def end_call() -> None:
        """Numba runs this before it lets go of the owner."""
        with builder.if_then(cgutils.is_not_null(builder, builder.load(loan))), api.err_push():
            api.decref(api.call_method(builder.load(loan), "end_call"))

    return extending.NativeValue(
        result._getvalue(),
        is_error=cgutils.is_null(builder, builder.load(loan)),
        cleanup=end_call if handle.kind in {"Terrain", "Canvas"} else None,
    )


def box(handle: Handle, value: Any, c: Any) -> Any:
    item = c.builder.inttoptr(fields_of(c.context, c.builder, handle, value).public, c.pyapi.pyobj)
    c.pyapi.incref(item)
    c.context.nrt.decref(c.builder, handle, value)
    return item


def constant(context: Any, builder: Any, handle: Handle, item: Any) -> Any:
    """A global. Its addresses are marked as such, which keeps the function out of the cache."""
    loan, public, kernel, width, height = lend(item)
    if isinstance(loan, Loan):
        loan.end_call()
    CONSTANTS.append(loan)
    result = fields_of(context, builder, handle)
    result.public, result.kernel = (
        builder.ptrtoint(context.add_dynamic_addr(builder, address, handle.kind), WORD)
        for address in (public, kernel)
    )
    result.width, result.height = WORD(width), WORD(height)
    return result._getvalue()


def item_at(typing: Any, view: Handle, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole = fields_of(context, builder, view, values[0])
        table = builder.inttoptr(whole.kernel, ir.ArrayType(WORD, len(FIELDS)).as_pointer())
        result = fields_of(context, builder, signature.return_type)
        result.owner = whole.owner
        for place, name in enumerate(FIELDS):
            setattr(result, name, builder.load(builder.gep(table, [values[1], WORD(place)])))
        return imputils.impl_ret_borrowed(
            context, builder, signature.return_type, result._getvalue()
        )

    return view.item(view, types.int64), generate  # type: ignore[misc]


def disown(typing: Any, given: Any) -> Any:
    """A tuple whose handles have no owner, for use while the original is held.

    Each item taken from a view counts a reference to its owner, which threads would fight over.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = values[0]
        for place, kind in enumerate(given):
            if isinstance(kind, Handle):
                nobody = cgutils.get_null_value(cgutils.voidptr_t)
                result = builder.insert_value(result, nobody, [place, 0])
        return imputils.impl_ret_borrowed(context, builder, given, result)

    return given(given), generate


_item_at, unowned = extending.intrinsic(item_at), extending.intrinsic(disown)


def is_view(kind: Any) -> bool:
    return isinstance(kind, Handle) and kind.item is not None


def length(view):  # type: ignore[no-untyped-def]
    return (lambda view: view.width) if is_view(view) else None


def getitem(view, index):  # type: ignore[no-untyped-def]
    def checked(view, index):  # type: ignore[no-untyped-def]
        if not -view.width <= index < view.width:
            raise IndexError("index is out of range of the frames or the view")
        return _item_at(view, types.int64(index) + (view.width if index < 0 else 0))

    return checked if is_view(view) and isinstance(index, types.Integer) else None


extending.register_model(Handle)(Model)
extending.unbox(Handle)(unbox)
extending.box(Handle)(box)
imputils.lower_constant(Handle)(constant)
extending.make_attribute_wrapper(Handle, "width", "width")
extending.make_attribute_wrapper(Handle, "height", "height")
extending.overload(len)(length)
extending.overload(operator.getitem)(getitem)
