"""The Nintendo 64's texture formats, by number. See texel_records.pxd."""

from typing import NamedTuple

from . import c

CI4, CI8, RGBA16, RGBA32, IA4, IA8, IA16, I4, I8 = range(9)


class Layout(NamedTuple):
    """How a texture lies in memory."""

    format: c.i64
    bits: c.i64
    width: c.i64
    height: c.i64
    stride: c.i64
    """Bytes from the start of one row to the start of the next."""
    size: c.i64
    """Bytes from the first texel to the last."""
    is_bottom_up: c.flag
    alpha_fill: c.u32
    """ORed into intensity texels, whose alpha is otherwise their intensity."""
