"""Lets `help()` show how a compiled class is called."""

from typing import Any


class OfInit:
    """A class's `__signature__`. Cython keeps that of `__init__`, if it has a docstring, where
    `inspect` does not look for a class's."""

    def __get__(self, instance: object, owner: Any) -> Any:
        import inspect

        whole = inspect.signature(owner.__init__)
        return whole.replace(parameters=list(whole.parameters.values())[1:])
