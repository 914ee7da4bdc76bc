"""Keeps a scene object to one call at a time.

A second call can come from another thread, or from Python code that the first call runs: an
argument's `__float__` or `__array__`, a `__del__`, or a signal handler.
"""

from __future__ import annotations

from typing import Any

from . import c


class Guard:
    """A call that may let go of the GIL or run Python code holds the guard. Others only `check` it.

    nests: the thread that holds it may enter again, since no call leaves work half done for that.
    """

    def __init__(self, name: str, nests: c.flag = False) -> None:
        self.name, self.nests = name, nests
        self.depth = self.owner = 0
        self.is_shared = False
        self.precondition: Any = None
        """Called on each check and entry. It raises if the object can no longer be used."""

    def check(self) -> None:
        if self.precondition is not None:
            self.precondition()
        if self.depth and self.owner != c.thread_id():
            raise self.refusal()

    def check_idle(self) -> None:
        if self.depth:
            raise self.refusal()

    def enter(self) -> None:
        if self.precondition is not None:
            self.precondition()
        thread: c.u64 = c.thread_id()
        # No call lies between the test and the claim, so the interpreter cannot switch threads.
        if self.depth and not (self.nests and self.owner == thread):
            raise self.refusal()
        self.owner, self.is_shared = thread, False
        self.depth += 1

    def share(self) -> c.flag:
        """Enter as a reader, which this thread's other readers may join. True for the first."""
        if self.depth and self.is_shared and self.owner == c.thread_id():
            self.depth += 1
            return False
        self.enter()
        self.is_shared = True
        return True

    def leave(self) -> None:
        self.depth -= 1

    def refusal(self) -> Any:
        user = "a call that has not returned" if self.owner == c.thread_id() else "another thread"
        return RuntimeError(f"this {self.name} is in use by {user}")

    def __enter__(self) -> None:
        self.enter()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.leave()
