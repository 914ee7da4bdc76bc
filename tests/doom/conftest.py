from itertools import count

import pytest

from spritecore import doom


@pytest.fixture
def written(tmp_path):
    """written(*contents): the paths of new files named 1.wad, 2.wad and so on."""
    numbers = count(1)

    def write(*contents):
        paths = [tmp_path / f"{next(numbers)}.wad" for _ in contents]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        return paths

    return write


@pytest.fixture
def load(written):
    return lambda *contents, **options: doom.load(*written(*contents), **options)


@pytest.fixture
def problems(written):
    """The lump, kind and gravity of each problem."""

    def validate(*contents, **options):
        found = doom.validate(*written(*contents), **options)
        return [(problem.lump, problem.kind, problem.is_error) for problem in found]

    return validate


@pytest.fixture(scope="session")
def iwad(freedoom):
    return doom.load(freedoom / "freedoom2.wad")
