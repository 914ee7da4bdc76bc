"""The fuzzing harnesses stay in step with the library."""

import pytest

from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS, run


@pytest.mark.parametrize("target", TARGETS | SEEDS)
def test_a_target_accepts_its_seeds_and_refuses_nonsense(target, tmp_path):
    for seed in SEEDS[target]():
        TARGETS[target](seed, tmp_path)
    assert not run(target, b"PK?", tmp_path)
