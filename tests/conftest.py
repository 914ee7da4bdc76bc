import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import spritecore as sc
from tests.guards import IS_SANITISED, check_guards

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60 if sc.backend() == "native" else 12,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if IS_SANITISED and item.get_closest_marker("unsanitised"):
        pytest.skip("cannot run under AddressSanitizer")


@pytest.fixture(autouse=True)
def guards():
    yield
    check_guards()


def present(path, what):
    """The path, if it exists. If not, skip the test; in CI, where it must exist, fail."""
    if not path.exists():
        leave = pytest.fail if os.environ.get("SPRITECORE_REQUIRE_DATA") else pytest.skip
        leave(f"needs {what} at {path}")
    return path


@pytest.fixture(scope="session")
def data():
    """The folder of real files made by other people, which is not part of the project."""
    default = Path(__file__).parents[2] / "shared" / "data"
    return present(Path(os.environ.get("SPRITECORE_DATA", default)), "the third-party test files")


@pytest.fixture(scope="session")
def freedoom():
    """The folder that holds freedoom1.wad and freedoom2.wad."""
    folder = Path(os.environ.get("SPRITECORE_FREEDOOM", "/usr/share/games/doom"))
    return present(folder / "freedoom2.wad", "Freedoom").parent


@pytest.fixture
def skip_without_packages():
    """Skips a test if a script uses an optional package that is not installed."""

    def check(script):
        for package, sign in {"numba": r"\b(numba|jit)\b", "pygame": r"\bimport pygame\b"}.items():
            if re.search(sign, script):
                pytest.importorskip(package)

    return check
