"""What sub-commands share: kinds of argument, and choosing a file to write."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        with suppress(ValueError):
            if low <= (value := int(text.replace(",", "_"))) <= high:
                return value
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {low:,} to {high:,}, got {text!r}"
        )

    return parse


@contextmanager
def new_file(asked: Path | None, default: str, *, force: bool) -> Iterator[Path]:
    """A path to write, claimed at once, so that a bad one is found before any work is done.

    With nothing asked for it is `default`, numbered if that is taken. Only `force` overwrites.
    """
    path = asked or Path(default)
    if path.is_dir() and asked:
        raise ValueError(f"{path} is a folder: give the name of a file")
    if force and path.exists():
        yield path
        return
    for number in count(2):
        try:
            path.touch(exist_ok=False)
            break
        except FileExistsError:
            if asked:
                raise ValueError(f"{path} exists already: add --force to replace it") from None
            path = Path(default).with_stem(f"{Path(default).stem}-{number}")
    try:
        yield path
    except BaseException:
        path.unlink(missing_ok=True)
        raise
