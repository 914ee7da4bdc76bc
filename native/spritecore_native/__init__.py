"""Kernels. Each is a .py file that is compiled with its .pxd header, and also runs as it stands.

The compiled modules lie in one folder for each instruction set. Putting a folder at the front of
the package's path selects that build; putting none there leaves the sources to the interpreter.
"""

import os
import warnings
from importlib.machinery import EXTENSION_SUFFIXES

from . import inventory


def _setting(name: str, *choices: str) -> str:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in choices:
        raise ImportError(f"{name} must be {' or '.join(choices)}, got {os.environ[name]!r}")
    return value


def _use(build: str) -> None:
    """Select a build. It must be whole, because compiled kernels cannot call interpreted ones."""
    folder = os.path.join(inventory.FOLDER, build)
    files = os.listdir(folder) if os.path.isdir(folder) else []
    names = inventory.kernels(build)
    missing = [name for name in names if name + EXTENSION_SUFFIXES[0] not in files]
    if missing:
        what = "they are" if missing == names else f"{', '.join(missing)}:"
        raise ImportError(f"{what} not built for this Python in {folder}")
    __path__[:] = [folder, inventory.FOLDER]


def _use_best_build(wants_simd: bool) -> str:
    _use("portable")
    from . import cpu

    if not (wants_simd and cpu.runs_avx2()):
        return "none"
    _use("avx2")
    return "avx2"


def _select_backend() -> tuple[str, str]:
    wants_simd = _setting("SPRITECORE_SIMD", "1", "0") != "0"
    backend = _setting("SPRITECORE_BACKEND", "native", "python")
    if backend != "python":
        try:
            return "native", _use_best_build(wants_simd)
        except ImportError as error:
            problem = f"spritecore cannot load its compiled kernels ({error})"
        if backend == "native":
            raise ImportError(f"{problem}, and SPRITECORE_BACKEND=native insists on them")
        __path__[:] = [inventory.FOLDER]
        warnings.warn(
            f"{problem}, so it runs them in Python, which is far slower. Reinstall it with a C "
            "compiler, or set SPRITECORE_BACKEND=python to silence this.",
            RuntimeWarning,
            stacklevel=2,
        )
    return "python", "none"


BACKEND, SIMD = _select_backend()
