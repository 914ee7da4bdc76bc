"""Which modules are compiled. setup.py runs this file on its own, so it imports no other."""

import os

FOLDER = os.path.dirname(__file__)


def kernels(build: str) -> list[str]:
    """The modules in a build. Vocabulary and records have a C meaning in their header alone."""
    names = [name.removesuffix(".pxd") for name in os.listdir(FOLDER) if name.endswith(".pxd")]
    # `cpu` chooses the build, so it must run anywhere.
    left_out = {"c", "lanes"} if build == "portable" else {"c", "lanes", "cpu"}
    return sorted(name for name in names if name not in left_out and not name.endswith("records"))
