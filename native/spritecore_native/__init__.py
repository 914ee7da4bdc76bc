"""Kernels. Each is a .py file that is compiled with its .pxd header, and also runs as it stands.

The compiled modules lie in one folder for each instruction set. Putting a folder at the front of
the package's path selects that build; putting none there leaves the sources to the interpreter.
"""

import os
from pathlib import Path


def _setting(name: str, *choices: str) -> str:
    value = os.environ.get(name, "").strip().lower() or choices[0]
    if value not in choices:
        raise ImportError(f"{name} must be {' or '.join(choices)}, got {os.environ[name]!r}")
    return value


def _select_build() -> tuple[str, str]:
    wants_simd = _setting("SPRITECORE_SIMD", "1", "0") == "1"
    if _setting("SPRITECORE_BACKEND", "native", "python") == "python":
        return "python", "none"
    folder = Path(__file__).parent
    __path__.insert(0, str(folder / "portable"))
    from . import cpu

    if cpu.__file__.endswith(".py"):
        raise ImportError(
            "spritecore is not compiled: install it, or set SPRITECORE_BACKEND=python"
        )
    if wants_simd and cpu.runs_avx2():
        __path__[0] = str(folder / "avx2")
        return "native", "avx2"
    return "native", "none"


BACKEND, SIMD = _select_build()
