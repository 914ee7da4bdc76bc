"""What sub-commands share: kinds of argument, and choosing a file to write."""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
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


def numbers(count: int, low: int) -> Callable[[str], tuple[int, ...]]:
    """Several in one argument, as 16x24 or 0,0,320,240."""

    def parse(text: str) -> tuple[int, ...]:
        if len(parts := re.split("[xX,]", text)) != count:
            raise argparse.ArgumentTypeError(f"must be {count} numbers, with x or , between them")
        return tuple(map(whole(low, 1 << 24), parts))

    return parse


def colour(text: str) -> tuple[int, ...]:
    from PIL import ImageColor

    with suppress(ValueError):
        is_bare = re.fullmatch("[0-9A-Fa-f]+", text := text.strip())
        return ImageColor.getrgb(f"#{text}" if is_bare else text)
    raise argparse.ArgumentTypeError(f"must be a colour such as ff00ff or black, got {text!r}")


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")


def check_suffix(path: Path, allowed: Sequence[str]) -> None:
    if path.suffix.lower() not in allowed:
        raise ValueError(f"the output's name must end in one of {', '.join(allowed)}, got {path}")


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
