"""The kernels that the manual names exist, and the one that it teaches with builds."""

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
TRACE = """
import sys, spritecore as sc
from pathlib import Path

def note(frame, event, argument):
    called.add(f"{Path(frame.f_code.co_filename).stem}.{frame.f_code.co_qualname}")

called = set()
sys.setprofile(note)
image = sc.Image.from_array(sc.n64.decode(b"\\xff" * 4, "i8", 2, 2))
image.mask().hit(0, 0), image.mask().overlaps(image.mask())
world = sc.World()
world.spawn_many(image, [(0, 0), (1, 1)], rotation=[0, 30])
world.pairs(), world.draw(sc.Canvas(4, 4))
sc.Mover(sc.Terrain.from_array(image)).move((4, 0, 1, 1), -9, 0)
sys.setprofile(None)
print(*called)
"""


def names_under(page, heading):
    """The names in a table, which is known by its first heading."""
    table = page.read_text().partition(f"| {heading} |")[2].partition("\n\n")[0]
    return {name for row in table.splitlines()[2:] for name in re.findall(r"`([\w.]+)`", row)}


def test_the_modules_of_a_frame_exist():
    folder = Path(sc.get_include(), "spritecore_native")
    names = names_under(PAGE, "Module | Job")
    assert len(names) > 10 and names <= {path.stem for path in folder.glob("*.py")}


def test_the_suggested_breakpoints_are_reached(monkeypatch):
    monkeypatch.setenv("SPRITECORE_BACKEND", "python")
    called = subprocess.check_output([sys.executable, "-c", TRACE], text=True).split()
    names = names_under(PAGE.with_name("debugging.md"), "To follow") - {"world.pairs"}
    assert len(names) > 5 and names - set(called) == set()


def write_kernel(folder):
    folder.mkdir()
    for text, name in re.findall(r"```\w+\n(# (tally\.\w+)\n.*?)```", PAGE.read_text(), re.DOTALL):
        (folder / name).write_text(text)


def use(folder, monkeypatch, backend):
    monkeypatch.setenv("SPRITECORE_BACKEND", backend)
    return subprocess.check_output([sys.executable, "-c", USE, folder], text=True).strip()


def test_the_lesson_runs_interpreted(tmp_path, monkeypatch):
    write_kernel(tmp_path / "kernel")
    assert use(tmp_path / "kernel", monkeypatch, "python") == "2 True"


@pytest.mark.unsanitised
@pytest.mark.skipif(sc.backend() == "python", reason="needs the compiled kernels")
def test_the_lesson_compiles(tmp_path, monkeypatch):
    pytest.importorskip("Cython")
    write_kernel(folder := tmp_path / "spritecore_native")
    kernels = Path(sc.get_include(), "spritecore_native")
    for header in [*kernels.glob("*.pxd"), *kernels.glob("*.h")]:
        (folder / header.name).symlink_to(header)
    monkeypatch.setenv("CFLAGS", "-O0")
    subprocess.run([sys.executable, "-P", "-c", BUILD], cwd=tmp_path, check=True)
    assert use(tmp_path / "built" / "spritecore_native", monkeypatch, "native") == "2 False"
