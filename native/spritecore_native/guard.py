"""Keeps two threads from using one scene object at once."""

from __future__ import annotations

from . import c


class Guard:
    """A call that may let go of the GIL holds the guard. One that cannot need only `check` it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.depth = 0
        self.owner = 0

    def check(self) -> None:
        if self.depth:
            self.enter()
            self.leave()

    def enter(self) -> None:
        thread: c.u64 = c.thread_id()
        # No call lies between the test and the claim, so the interpreter cannot switch threads.
        if self.depth and self.owner != thread:
            raise RuntimeError(f"this {self.name} is in use by another thread")
        self.owner = thread
        self.depth += 1

    def leave(self) -> None:
        self.depth -= 1

    def __enter__(self) -> None:
        self.enter()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.leave()
