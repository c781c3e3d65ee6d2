"""The answers that every binding shares."""

from pathlib import Path

import numpy as np
import pytest

import gridsight as gs

CASES = (Path(__file__).parents[3] / "tests/vectors.txt").read_text().split("\ncase ")[1:]


def digits(text):
    return np.array([int(digit) for digit in text])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.splitlines()[0])
def test_the_shared_answers(case):
    head, (_, cells), *rows, exposure, light, (_, fog) = (line.split() for line in case.splitlines())
    width, height, tiling, x, y, shape, diagonals, radius, count = map(int, head)
    tiling = ["square", "odd-r", "even-r", "odd-q", "even-q"][tiling]
    grid = gs.Grid(digits(cells).reshape(height, width), tiling, (x, y))
    rules = {"shape": ["circle", "square", "diamond"][shape], "diagonals": ["open", "sealed"][diagonals]}
    numbers = np.array([row[1:6] for row in rows], dtype=int)
    at, (radii, facings, arcs) = numbers[:, :2], numbers[:, 2:].T
    own = {"radius": np.where(radii < 0, np.inf, radii), "facing": facings, "arc": np.where(arcs, arcs, 360)}
    views, sees = (np.array([digits(row[column]) for row in rows], dtype=bool) for column in (6, 7))

    assert np.array_equal(gs.fov_batch(grid, at, **own, **rules).reshape(count, -1), views)
    assert np.array_equal(gs.fov_batch(grid, at, packed=True, **own, **rules), np.packbits(views, 1, "little"))
    assert np.array_equal(gs.matrix(grid, at, **own, **rules), sees)
    assert np.array_equal(gs.Table.bake(grid, **rules).matrix(at, **own), sees)
    assert gs.exposure(grid, radius=radius, **rules).ravel().tolist() == list(map(int, exposure[1:]))
    green = gs.light(grid, at, radius=radius, colour=(1, 0.5, 0.25), **rules)[..., 1]
    assert (green * 1024).astype(int).ravel().tolist() == list(map(int, light[1:]))

    war, units = gs.Fog(grid, **rules), []
    for index in range(count):
        mine = {name: values[index] for name, values in own.items()}
        assert np.array_equal(gs.fov(grid, at[index], **mine, **rules).ravel(), views[index])
        assert [gs.sees(grid, at[index], other, **mine, **rules) for other in at] == sees[index].tolist()
        units.append(war.add_unit(0, at[index], **mine))
    war.update()
    for unit in units[: count // 2]:
        war.remove_unit(unit)
    war.update()
    assert np.array_equal(war.texture(0).ravel(), digits(fog))
