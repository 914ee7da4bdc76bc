"""Compile each kernel once with Cython, then once with the C compiler for each instruction set.

SPRITECORE_PURE=1 compiles nothing, for a machine with no compiler.
SPRITECORE_SANITISE=1 compiles with AddressSanitizer and UndefinedBehaviorSanitizer.
"""

import os
import platform
import runpy
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup


def is_set(name: str) -> bool:
    return os.environ.get(name, "").strip() not in {"", "0"}


KERNELS = Path("native/spritecore_native")
# Fused multiply-add would round differently from the interpreter.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-fwrapv"]
# See CYTHON_INLINE in c.h.
FLAGS += ["-Wno-attributes", "-Wno-ignored-attributes", "-Wno-unused"]
OBJECTS, LINK_FLAGS = "build", []
if is_set("SPRITECORE_SANITISE"):
    LINK_FLAGS = ["-fsanitize=address,undefined,float-cast-overflow"]
    # Later flags win. Wrapping would hide signed overflow, and any report must end the process.
    FLAGS += ["-O1", "-g1", "-fno-wrapv", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all"]
    FLAGS += [*LINK_FLAGS, "-include", "sanitised.h"]
    # Cython adds 0 to a null pointer, and both compilers shift a negative number as Python does.
    FLAGS += ["-fno-sanitize=pointer-overflow,shift-base"]
    # setuptools would reuse objects that were made with other flags or by another compiler.
    OBJECTS = f"build/sanitised/{Path(os.environ.get('CC', 'cc')).name}"
BUILDS = {"portable": []}
if platform.machine().lower() in {"x86_64", "amd64"}:
    BUILDS["avx2"] = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
# GCC would unroll the loop over a group's eight pixels before it could vectorise it.
OWN_FLAGS = {"compositing": ["--param=max-completely-peel-times=4"]}
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,  # Plain method descriptors are called faster.
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


def build_of(name: str, generated: str, build: str) -> Extension:
    # A source of its own keeps the builds from sharing one object file.
    source = Path("build", build, f"{name}.c")
    source.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(generated, source)
    (KERNELS / build).mkdir(exist_ok=True)
    return Extension(
        f"spritecore_native.{build}.{name}",
        [source.as_posix()],
        include_dirs=[str(KERNELS)],
        depends=[header.as_posix() for header in KERNELS.glob("*.h")],
        extra_compile_args=FLAGS + BUILDS[build] + OWN_FLAGS.get(name, []),
        extra_link_args=LINK_FLAGS,
    )


def extensions() -> list[Extension]:
    kernels = runpy.run_path(str(KERNELS / "inventory.py"))["kernels"]
    translated = cythonize(
        [
            Extension(f"spritecore_native.{name}", [str(KERNELS / f"{name}.py")])
            for name in kernels("portable")
        ],
        build_dir="build/cython",
        include_path=["native"],
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count() or 1,
    )
    sources = {kernel.name.rpartition(".")[2]: kernel.sources[0] for kernel in translated}
    return [build_of(name, sources[name], build) for build in BUILDS for name in kernels(build)]


def is_compiling() -> bool:
    """Cython takes minutes, which an sdist or a look at the metadata has no need of."""
    is_packaging = not {"sdist", "egg_info", "dist_info"}.isdisjoint(sys.argv)
    return not (is_packaging or is_set("SPRITECORE_PURE"))


if __name__ == "__main__":
    setup(
        package_dir={"spritecore": "python/spritecore", "spritecore_native": KERNELS.as_posix()},
        ext_modules=extensions() if is_compiling() else [],
        options={"build": {"build_base": OBJECTS}, "build_ext": {"parallel": os.cpu_count()}},
    )
