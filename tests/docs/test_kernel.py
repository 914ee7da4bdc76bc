"""The kernel that docs/architecture.md teaches with runs interpreted, and compiles."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import spritecore as sc

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"
BUILD = """
from Cython.Build import cythonize
from setuptools import Extension, setup

kernel = Extension("spritecore_native.tally", ["spritecore_native/tally.py"])
setup(ext_modules=cythonize([kernel]), script_args=["build_ext", "--build-lib", "built"])
"""
USE = """
import sys, spritecore_native
spritecore_native.__path__.append(sys.argv[1])
from spritecore_native import tally
print(tally.count_solid([0, 127, 128, 255]), hasattr(tally, "count_from"))
"""


def write_kernel(folder):
    folder.mkdir()
    for text, name in re.findall(r"```\w+\n(# (tally\.\w+)\n.*?)```", PAGE.read_text(), re.DOTALL):
        (folder / name).write_text(text)


def use(folder, monkeypatch, backend):
    monkeypatch.setenv("SPRITECORE_BACKEND", backend)
    return subprocess.check_output([sys.executable, "-c", USE, folder], text=True).strip()


def test_it_runs_interpreted(tmp_path, monkeypatch):
    write_kernel(tmp_path / "kernel")
    assert use(tmp_path / "kernel", monkeypatch, "python") == "2 True"


@pytest.mark.unsanitised
@pytest.mark.skipif(sc.backend() == "python", reason="needs the compiled kernels")
def test_it_compiles(tmp_path, monkeypatch):
    pytest.importorskip("Cython")
    write_kernel(folder := tmp_path / "spritecore_native")
    kernels = Path(sc.get_include(), "spritecore_native")
    for header in [*kernels.glob("*.pxd"), *kernels.glob("*.h")]:
        (folder / header.name).symlink_to(header)
    monkeypatch.setenv("CFLAGS", "-O0")
    subprocess.run([sys.executable, "-P", "-c", BUILD], cwd=tmp_path, check=True)
    assert use(tmp_path / "built" / "spritecore_native", monkeypatch, "native") == "2 False"
