"""Imports point down only, and `import spritecore` stays light."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SYSTEMS = {"director", "doom", "hcge", "hud", "verge"}
LEVELS = {"sheets": 1, "n64": 1, "cli": 3, "jit": 3, "__main__": 4} | dict.fromkeys(SYSTEMS, 2)


def imports_of(path, folder):
    package = path.relative_to(folder).parent.parts
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def test_kernels_know_nothing_above_them():
    paths = list(ROOT.glob("native/**/*.py"))
    used = {name[0] for path in paths for name in imports_of(path, ROOT / "native")}
    assert "numpy" in used
    assert not used & {"spritecore", "PIL", "numba"}


@pytest.mark.parametrize(
    "part", sorted({p.stem for p in ROOT.glob("python/spritecore/[a-z]*")} - {"py"})
)
def test_a_part_imports_only_what_lies_below_it(part):
    folder = ROOT / "python"
    paths = [*folder.glob(f"spritecore/{part}.py"), *folder.glob(f"spritecore/{part}/**/*.py")]
    names = [name for path in paths for name in imports_of(path, folder)]
    used = {name[1] for name in names if name[0] == "spritecore" and name[1:]} - {part}
    assert {other for other in used if LEVELS.get(other, -1) >= LEVELS.get(part, 0)} == set()


def test_importing_loads_no_system_and_no_heavy_library():
    code = "import sys, spritecore; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "spritecore.world" in loaded
    assert not loaded & {"PIL", "numba", "pygame", *(f"spritecore.{name}" for name in LEVELS)}
