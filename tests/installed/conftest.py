"""These tests drive the environment named by SPRITECORE_WHEEL_ENV, from outside the checkout."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def installed(tmp_path):
    """installed(program, *arguments, input=text, **variables) gives what the program prints."""
    folder = os.environ.get("SPRITECORE_WHEEL_ENV")
    if not folder:
        pytest.skip("needs SPRITECORE_WHEEL_ENV: a virtual environment with the wheel installed")
    clean = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "SPRITECORE"))
    }

    def run(program, *arguments, input="", **variables):
        done = subprocess.run(
            [Path(folder, "bin", program).absolute(), *arguments],
            cwd=tmp_path,
            env=clean | {"SPRITECORE_BACKEND": "native"} | variables,
            input=input,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run.folder = Path(folder).resolve()
    return run
