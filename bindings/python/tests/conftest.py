import numpy as np
import pytest

import gridsight as gs


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def cells(rng):
    return rng.choice(np.arange(4, dtype=np.uint8), size=(37, 70), p=[0.82, 0.1, 0.04, 0.04])


@pytest.fixture
def grid(cells):
    return gs.Grid(cells)


@pytest.fixture
def points(rng):
    """Enough for the lanes kernel, which lays its views out differently."""
    return rng.integers(0, (70, 37), size=(700, 2))
