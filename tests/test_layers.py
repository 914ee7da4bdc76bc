"""Imports point down only, and `import spritecore` stays light."""

import ast
import re
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
KERNEL, VALUE, SCENE, FORMAT, SYSTEM, ENTRY, SCRIPT = range(7)
LAYERS = {
    **dict.fromkeys(["_files", "_json", "_pillow", "_pygame"], VALUE),
    **dict.fromkeys(["animation", "frame", "image", "mask"], VALUE),
    **dict.fromkeys(["n64", "sheets"], FORMAT),
    **dict.fromkeys(["director", "doom", "hcge", "hud", "verge"], SYSTEM),
    **dict.fromkeys(["cli", "jit"], ENTRY),
    "__main__": SCRIPT,
}
"""Any other module at the top of the package is part of the scene."""
PRIVATE_KERNELS = {
    "director": ["channels", "staging"],
    "doom": ["bearings", "posts", "shimmer"],
    "hud": ["hud_*"],
    "jit": ["finders", "flat*"],
    "verge": ["gaits", "walk*"],
}
"""Kernels that serve one part alone, and so count as belonging to it."""
FILE_MODULES = {"io", "json", "pathlib", "shutil", "xml", "zipfile"}


def imports_of(source, package):
    """Each dotted name that a module imports or cimports, wherever it does so, as a list."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)
        elif isinstance(node, ast.Name) and node.id in ("open", "__import__", "import_module"):
            yield [f"{node.id}()"]


def as_python(header):
    lines = re.findall(r"^(?:from \S+ )?cimport .*", header, re.MULTILINE)
    return "\n".join(lines).replace("cimport", "import")


def place_of(name):
    """The layer of a dotted name, and the part of the package that it belongs to."""
    top, part = [*name, ""][:2]
    if top == "spritecore_native":
        for owner, patterns in PRIVATE_KERNELS.items():
            if any(fnmatchcase(part, pattern) for pattern in patterns):
                return LAYERS[owner], owner
        return KERNEL, part
    is_module = (ROOT / "python" / top / f"{part}.py").exists()
    # What is left is the package itself, through which everything can be reached.
    return LAYERS.get(part, SCENE if is_module else ENTRY), part


def faults_of(module, source):
    name = module.split(".")
    layer, part = place_of(name)
    is_kernel = name[0] == "spritecore_native"
    for used in imports_of(source, name[:-1]):
        if used[0] == "spritecore" and is_kernel:
            is_allowed = False
        elif used[0] in ("spritecore", "spritecore_native"):
            other_layer, other = place_of(used)
            is_peer = other_layer == layer and (layer <= SCENE or other == part)
            is_allowed = other_layer < layer or is_peer or (part == "cli" and len(used) == 1)
        elif used[0] in ("numba", "llvmlite"):
            is_allowed = part == "jit" and not is_kernel
        elif used[0] in ("PIL", "pygame", "open()", *FILE_MODULES):
            is_allowed = not is_kernel
        else:
            is_allowed = used[0] not in ("__import__()", "import_module()") or layer >= ENTRY
        if not is_allowed:
            yield f"{module} uses {'.'.join(used)}"


def test_imports_point_down():
    modules = [
        (".".join(path.relative_to(ROOT / folder).with_suffix("").parts), path)
        for folder in ("python", "native")
        for pattern in ("*.py", "*.pxd")
        for path in (ROOT / folder).rglob(pattern)
        if path != ROOT / "python/spritecore/__init__.py"
    ]
    assert len(modules) > 200
    faults = []
    for module, path in modules:
        source = path.read_text()
        faults += faults_of(module, as_python(source) if path.suffix == ".pxd" else source)
    assert faults == []


def test_every_package_has_a_layer():
    packages = {path.parent.name for path in ROOT.glob("python/spritecore/*/__init__.py")}
    assert "doom" in packages and packages <= LAYERS.keys()


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("spritecore.frame", "from .world import World"),
        ("spritecore._files", "def f():\n    from . import canvas"),
        ("spritecore.world", "from .sheets import load"),
        ("spritecore.sheets.atlas", "from .. import n64"),
        ("spritecore.doom.lumps", "from ..verge.reading import Reader"),
        ("spritecore.doom.lumps", "import spritecore as sc"),
        ("spritecore.doom.lumps", "import_module('spritecore.verge')"),
        ("spritecore.doom.lumps", "from spritecore_native import hud_records"),
        ("spritecore.cli.render", "from spritecore import jit"),
        ("spritecore.terrain", "import numba"),
        ("spritecore_native.hud_painter", "from spritecore.hud import Hud"),
        ("spritecore_native.painter", "from . import hud_layout"),
        ("spritecore_native.scene", as_python("cimport spritecore_native.walkers as walkers")),
        ("spritecore_native.posts", "open(path)"),
        ("spritecore_native.bits", "from pathlib import Path"),
    ],
)
def test_a_breach_is_found(module, source):
    assert len(list(faults_of(module, source))) == 1


def test_importing_loads_no_system_and_no_heavy_library():
    code = "import sys, spritecore; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "spritecore.world" in loaded
    above = {f"spritecore.{name}" for name, layer in LAYERS.items() if layer > SCENE}
    assert not loaded & {"PIL", "numba", "pygame", *above}
