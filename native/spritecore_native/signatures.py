"""What the public signatures of compiled classes need."""

from typing import Any, TypeAlias

# Cython acts on a built-in annotation: `str` and `tuple` refuse a subclass or a list, and `int`
# truncates a float. It leaves an alias alone, so that both backends take the same arguments.
Word: TypeAlias = str
Whole: TypeAlias = int
Real: TypeAlias = float
Point: TypeAlias = tuple[float, float]
TwoLayers: TypeAlias = tuple[int | None, int | None]


class OfInit:
    """A class's `__signature__`. Cython keeps that of `__init__`, if it has a docstring, where
    `inspect` does not look for a class's."""

    def __get__(self, instance: object, owner: Any) -> Any:
        import inspect

        whole = inspect.signature(owner.__init__)
        return whole.replace(parameters=list(whole.parameters.values())[1:])
