import numpy as np
import pytest
import tcod.constants
import tcod.map

import gridsight as gs


def window(mask, at, radius):
    return np.pad(mask, radius)[at[1] : at[1] + 2 * radius + 1, at[0] : at[0] + 2 * radius + 1]


@pytest.mark.parametrize("tiling", ["square", "odd-r", "even-q"])
@pytest.mark.parametrize("radius", [0, 3, 8, 40, 80])
@pytest.mark.parametrize("count", [3, 700])
def test_a_batch_equals_single_views(cells, points, tiling, radius, count):
    grid, points = gs.Grid(cells, tiling), points[:count]
    singles = np.array([window(gs.fov(grid, at, radius=radius), at, radius) for at in points])
    masks = gs.fov_batch(grid, points, radius=radius)
    assert masks.dtype == bool and np.array_equal(masks, singles)
    packed = gs.fov_batch(grid, points, radius=radius, packed=True)
    assert np.array_equal(packed, np.packbits(singles.reshape(count, -1), 1, "little"))
    assert np.array_equal(gs.fov_window(grid, points[0], radius=radius), singles[0])


def test_mixed_radii_share_the_largest_window(grid, points, rng):
    radii, facings = rng.integers(0, 10, len(points)), rng.uniform(-360, 360, len(points))
    own = zip(points, radii, facings, strict=True)
    singles = np.array([window(gs.fov(grid, at, radius=r, facing=f, arc=200), at, 9) for at, r, f in own])
    options = {"radius": radii, "facing": facings, "arc": 200}
    assert np.array_equal(gs.fov_batch(grid, points, **options), singles)
    packed = gs.fov_batch(grid, points, packed=True, **options)
    assert np.array_equal(packed, np.packbits(singles.reshape(len(points), -1), 1, "little"))


def test_a_union_is_any_of_the_views(grid, points):
    assert np.array_equal(gs.fov_union(grid, points[:5]), gs.fov_batch(grid, points[:5]).any(axis=0))


@pytest.mark.parametrize("radius", [0, 4, 12, 30])
@pytest.mark.parametrize("diagonals", ["open", "sealed"])
def test_each_agent_sees_its_own_map(rng, radius, diagonals):
    maps, at = rng.choice(4, (600, 15, 40), p=[0.7, 0.2, 0.05, 0.05]), rng.integers(0, (40, 15), (600, 2))
    options = {"radius": radius, "diagonals": diagonals}
    singles = np.array([gs.fov_window(cells, place, **options) for cells, place in zip(maps, at, strict=True)])
    assert np.array_equal(gs.fov_per_map(maps, at, **options), singles)
    packed = gs.fov_per_map(np.asfortranarray(maps, np.uint8), at, packed=True, **options)
    assert np.array_equal(packed, np.packbits(singles.reshape(600, -1), 1, "little"))


def test_no_observers_give_empty_results(grid):
    assert gs.fov_batch(grid, [], radius=2).shape == (0, 5, 5)
    assert gs.fov_per_map(np.zeros((0, 4, 4)), [], radius=2).shape == (0, 5, 5)
    assert gs.matrix(grid, [(1, 1)], []).shape == (1, 0)
    assert gs.sees_pairs(grid, []).shape == (0,)
    assert not gs.light(grid, [], radius=3).any()


@pytest.mark.parametrize("radius", [-1, 0, 1, 2, 5, 13, 21])
@pytest.mark.parametrize("light_walls", [True, False])
def test_compute_fov_equals_tcod(rng, radius, light_walls):
    # tcod's slopes are exact only up to a distance of 21.
    shape = (50, 61) if radius > 0 else (14, 17)
    for trial in range(150):
        clear = rng.random(shape) > rng.uniform(0, 0.4)
        clear = [clear, np.asfortranarray(clear), clear * -2.5, (clear * 256).tolist(), clear[::-1, ::-1]][trial % 5]
        arguments = (clear, tuple(rng.integers(0, shape)), radius, light_walls)
        expected = tcod.map.compute_fov(*arguments, tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        assert np.array_equal(gs.compute_fov(*arguments), expected)


def test_compute_fov_offers_only_the_symmetric_mode():
    clear = np.ones((3, 4), bool)
    assert gs.compute_fov(transparency=clear, pov=(2, 3), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST).all()
    assert gs.compute_fov(clear, (0, 0), 2**31 - 1, 1, gs.FOV_SYMMETRIC_SHADOWCAST).all()
    with pytest.raises(ValueError, match="FOV_SYMMETRIC_SHADOWCAST"):
        gs.compute_fov(clear, (0, 0), algorithm=tcod.constants.FOV_RESTRICTIVE)
