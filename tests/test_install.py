"""Installing with no compiler, and importing when the compiled kernels are not all there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spritecore as sc

ROOT = Path(__file__).parents[1]
KERNELS = Path(sc.get_include(), "spritecore_native")
PLAY = "import spritecore as sc; print(sc.backend(), sc.Mask.full(70, 2).count())"


def python(folder, *arguments, **variables):
    clean = {name: value for name, value in os.environ.items() if "SPRITECORE" not in name}
    path = os.pathsep.join([str(folder), str(Path(sc.__file__).parents[1])])
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=clean | {"PYTHONPATH": path} | variables,
        capture_output=True,
        text=True,
        check=False,
    )


def copy_kernels(folder, *left_out):
    ignore = shutil.ignore_patterns("__pycache__", *left_out)
    return shutil.copytree(KERNELS, folder / "spritecore_native", ignore=ignore)


@pytest.mark.parametrize("left_out", ["portable", "bits.*.so", "cpu.*.so"])
def test_a_missing_extension_falls_back_with_one_warning(tmp_path, left_out):
    copy_kernels(tmp_path, left_out)
    done = python(tmp_path, "-W", "always", "-c", PLAY)
    assert done.stdout == "python 140\n"
    assert done.stderr.count("Warning") == 1
    assert "not built for this Python" in done.stderr
    assert "SPRITECORE_BACKEND=python" in done.stderr


def test_an_extension_that_will_not_load_falls_back(tmp_path):
    for extension in copy_kernels(tmp_path).glob("portable/cpu.*.so"):
        extension.write_bytes(b"")
    done = python(tmp_path, "-c", PLAY)
    assert (done.stdout, done.stderr.count("Warning")) == ("python 140\n", 1)


@pytest.mark.parametrize(
    ("backend", "message"), [("native", "insists"), ("rust", "must be native or python")]
)
def test_a_backend_that_cannot_be_had_is_an_error(tmp_path, backend, message):
    copy_kernels(tmp_path, "*.so")
    last = python(tmp_path, "-c", PLAY, SPRITECORE_BACKEND=backend).stderr.splitlines()[-1]
    assert last.startswith("ImportError") and message in last


def test_a_pure_install_needs_no_compiler(tmp_path):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools", minversion="77")
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("python", "native"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    options = ["--no-build-isolation", "--no-deps", "--no-index", "--no-compile", "--target", site]
    done = python(source, "-m", "pip", "install", *options, ".", SPRITECORE_PURE="1", CC="false")
    assert done.returncode == 0, done.stderr
    assert not list(site.rglob("*.so"))
    done = python(site, "-c", f"{PLAY}; print(sc.get_include())", SPRITECORE_BACKEND="python")
    assert (done.stdout, done.stderr) == (f"python 140\n{site}\n", "")


def test_importing_spritecore_does_not_import_numba(tmp_path):
    code = "import sys, spritecore; print('numba' in sys.modules)"
    assert python(tmp_path, "-c", code, PYTHONPATH=os.pathsep.join(sys.path)).stdout == "False\n"


def test_jit_without_numba_names_the_extra(tmp_path):
    code = "import sys; sys.modules['numba'] = None; import spritecore.jit"
    done = python(tmp_path, "-c", code, PYTHONPATH=os.pathsep.join(sys.path))
    assert "pip install 'spritecore[jit]'" in done.stderr
