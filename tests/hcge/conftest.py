import numpy as np
import pytest

import spritecore as sc
from spritecore import hcge


@pytest.fixture
def game():
    return hcge.Game()


@pytest.fixture(scope="session")
def sprite():
    def solid(width=4, height=4, offset=(0, 0), colour=(255, 255, 255), **properties):
        image = sc.Image.from_array(np.full((height, width, 3), colour))
        return hcge.Sprite(image, offset, **properties)

    return solid
