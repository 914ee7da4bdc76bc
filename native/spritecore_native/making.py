"""How objects are made: once by `__init__`, and again, subclass and all, by pickle."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any


def check_unmade(thing: object, attribute: str) -> None:
    """Refuse a second `__init__`, since kernels may hold on to what the first one made."""
    if hasattr(thing, attribute):
        raise TypeError(f"this {type(thing).__name__} has been set up already")


class OnLoading:
    """Part of a pickle that calls a function when it is reached, and loads as the result."""

    def __init__(self, function: Callable[..., Any], *values: Any) -> None:
        self.call = function, values

    def __reduce__(self) -> tuple[Any, ...]:
        return self.call


def remade(kind: Any, fill: Callable[..., None], values: Any, options: Any) -> Any:
    thing = kind.__new__(kind)
    fill(thing, *values, **options)
    return thing


def reduced(thing: Any, fill: Callable[..., None], *values: Any, **options: Any) -> tuple[Any, ...]:
    """What `__reduce__` returns, for an object that `fill` can make out of a blank one.

    A subclass keeps its class and its own attributes, and its `__init__` is not called.
    """
    recipe = type(thing), fill, values, options
    if type(thing).__module__.partition(".")[0] == "spritecore":
        return remade, recipe
    made = {name for part in _attributes(remade(*recipe)) for name in part}
    added = tuple(
        {name: value for name, value in part.items() if name not in made}
        for part in _attributes(thing)
    )
    return remade, recipe, added


def _attributes(thing: Any) -> list[dict[str, Any]]:
    """Those in its dict and those in its slots, but for cached properties."""
    state: Any = object.__getstate__(thing)
    return [
        {
            name: value
            for name, value in (part or {}).items()
            if not isinstance(getattr(type(thing), name, None), cached_property)
        }
        for part in (state if isinstance(state, tuple) else (state, None))
    ]
