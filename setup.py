"""Compile each kernel once with Cython, then once with the C compiler for each instruction set."""

import os
import platform
import shutil
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("native/spritecore_native")
# Fused multiply-add would round differently from the interpreter.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-fwrapv"]
FLAGS += [
    "-Wno-attributes",
    "-Wno-ignored-attributes",
    "-Wno-unused",
]  # See CYTHON_INLINE in c.h.
BUILDS = {"portable": []}
if platform.machine().lower() in {"x86_64", "amd64"}:
    BUILDS["avx2"] = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # Plain method descriptors are called faster.
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


def is_compiled(header: Path) -> bool:
    """Vocabulary and record modules have a C meaning in their header alone."""
    return header.stem not in {"c", "lanes"} and not header.stem.endswith("records")


def build_of(kernel: Extension, build: str) -> Extension:
    name = kernel.name.rpartition(".")[2]
    # A source of its own keeps the builds from sharing one object file.
    source = Path("build", build, f"{name}.c")
    source.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(kernel.sources[0], source)
    (KERNELS / build).mkdir(exist_ok=True)
    return Extension(
        f"spritecore_native.{build}.{name}",
        [source.as_posix()],
        include_dirs=[str(KERNELS)],
        depends=[header.as_posix() for header in KERNELS.glob("*.h")],
        extra_compile_args=FLAGS + BUILDS[build],
    )


if __name__ == "__main__":
    kernels = cythonize(
        [
            Extension(f"spritecore_native.{header.stem}", [str(header.with_suffix(".py"))])
            for header in sorted(KERNELS.glob("*.pxd"))
            if is_compiled(header)
        ],
        build_dir="build/cython",
        include_path=["native"],
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count() or 1,
    )
    setup(
        package_dir={"spritecore": "python/spritecore", "spritecore_native": KERNELS.as_posix()},
        ext_modules=[
            build_of(kernel, build)
            for kernel in kernels
            for build in BUILDS
            if build == "portable" or kernel.name != "spritecore_native.cpu"
        ],
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
