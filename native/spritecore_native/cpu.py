"""What the processor can run. Built for the portable instruction set alone."""

from . import c


def runs_avx2() -> bool:
    return c.cpu_has_avx2()
