"""The library's own exceptions."""


class FormatError(ValueError):
    """A file is not what it claims to be. The message names the file, the place and the cause."""

    __module__ = "spritecore"


class LimitError(ValueError):
    """A value is past one of the limits in `spritecore.limits`."""

    __module__ = "spritecore"


def check_limit(what: str, amount: int, unit: str, limit: int) -> None:
    if amount > limit:
        raise LimitError(f"{what} has {amount:,} {unit}, past the limit of {limit:,}")
