"""Every example runs with no arguments and writes a picture into the current folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import spritecore as sc

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_writes_a_picture(example, tmp_path, skip_without_packages):
    skip_without_packages(example.read_text())
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    subprocess.run([sys.executable, example], cwd=tmp_path, env=environment, check=True)
    pictures = [sc.Image.open(path).to_array() for path in tmp_path.iterdir()]
    assert pictures
    assert all((picture != picture[0, 0]).any() for picture in pictures)
