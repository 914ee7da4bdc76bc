import re
from importlib.util import find_spec
from pathlib import Path

import PIL.Image
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def site(installed):
    folder = Path(installed("python", "-c", "import spritecore as s; print(s.get_include())")[:-1])
    assert folder.resolve().is_relative_to(installed.folder)
    return folder


def test_the_kernels_are_compiled(installed, site):
    where = installed("python", "-c", "from spritecore_native import bits; print(bits.__file__)")
    assert Path(where.strip()).parents[2] == site
    assert where.strip().endswith(".so")


def test_every_source_header_and_typing_marker_is_shipped(site):
    patterns = ["*.py", "*.pxd", "*.h", "py.typed"]
    wanted = [
        path.relative_to(ROOT / top)
        for top in ("python", "native")
        for pattern in patterns
        for path in (ROOT / top).rglob(pattern)
    ]
    assert {Path("spritecore/py.typed"), Path("spritecore_native/py.typed")} < set(wanted)
    assert [path for path in wanted if not (site / path).is_file()] == []


def test_the_demo_runs(installed, tmp_path):
    installed("spritecore", "demo", "--frames", "3")
    (picture,) = tmp_path.glob("*.png")
    with PIL.Image.open(picture) as image:
        assert len(image.getcolors(1 << 24)) > 10


def test_pdb_steps_into_a_kernel(installed, site, tmp_path):
    (tmp_path / "game.py").write_text(
        "import spritecore as sc\n"
        "mask = sc.Mask.full(70, 3)\n"
        "breakpoint()\n"
        "print('answer', mask.hit(65, 2))\n"
    )
    # Stepping far enough passes through the checks of the arguments and reaches the kernel.
    commands = "step\np mask.pitch, x, y\n" * 60 + "continue\n"
    shown = installed("python", "game.py", input=commands, SPRITECORE_BACKEND="python")
    kernel = re.escape(str(site / "spritecore_native" / "bits.py"))
    assert re.search(rf"> {kernel}\(\d+\)hit\(\)\n-> return .*\n\(Pdb\) \(18, 65, 2\)", shown)
    assert "answer True" in shown


def test_the_documented_cython_extension_builds_and_runs(installed, tmp_path):
    page = (ROOT / "docs" / "numba.md").read_text()
    for text, name in re.findall(r"```\w+\n(# (\w+\.pyx?)\n.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text)
    # The build tools are borrowed, so that the environment stays as a user's would be.
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("Cython", "cython", "setuptools", "_distutils_hack"):
        source = Path(find_spec(name).origin)
        source = source.parent if source.stem == "__init__" else source
        (tools / source.name).symlink_to(source)
    installed("python", "setup.py", "build_ext", "--inplace", PYTHONPATH=str(tools))
    check = (
        "import engine, spritecore as sc\n"
        "ledge = sc.Mask.from_array([[0] * 100] * 40 + [[0] * 70 + [1] * 30])\n"
        "print([engine.drop(ledge, sc.Mask.full(8, 6), x) for x in (62, 63)])"
    )
    for simd in "01":
        assert installed("python", "-c", check, SPRITECORE_SIMD=simd) == "[41, 34]\n"
