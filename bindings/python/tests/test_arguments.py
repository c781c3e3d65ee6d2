"""Any array goes in, and anything wrong is an ordinary exception."""

import numpy as np
import pytest

import gridsight as gs


def unaligned(array):
    copy = np.empty(array.size * 8 + 1, np.uint8)[1:].view(float).reshape(array.shape)
    copy[...] = array
    return copy


FORMS = {
    "fortran": np.asfortranarray,
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda array: np.repeat(array, 3, axis=1)[:, ::3],
    "big-endian": lambda array: array.astype(">i4"),
    "int8": lambda array: array.astype(np.int8),
    "float": lambda array: array.astype(np.float32),
    "list": lambda array: array.tolist(),
    "read-only": lambda array: np.broadcast_to(array, array.shape),
    "unaligned": unaligned,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_form_of_array(cells, points, form):
    assert np.array_equal(gs.fov_batch(form(cells), form(points), radius=5), gs.fov_batch(cells, points, radius=5))


def test_true_is_a_wall():
    assert gs.Grid([[False, True]]) == gs.Grid.parse(".#")


OPEN = np.zeros((4, 6), bool)
REFUSED = [
    (ValueError, "2 axes", lambda: gs.Grid([0, 1])),
    (ValueError, "each side", lambda: gs.Grid(np.zeros((0, 3)))),
    (ValueError, "codes", lambda: gs.Grid([[256]])),
    (ValueError, "codes", lambda: gs.Grid([[0.5]])),
    (ValueError, "codes", lambda: gs.Grid([[np.nan]])),
    (ValueError, "7 at 1,0", lambda: gs.Grid(np.array([[0, 7]], np.uint8))),
    (ValueError, "odd-r", lambda: gs.Grid(OPEN, "hex")),
    (ValueError, "cell code", lambda: gs.Grid(OPEN).set_cell((0, 0), 4)),
    (ValueError, "saved as", lambda: gs.Grid(OPEN).save("map.png")),
    (TypeError, "numbers", lambda: gs.fov("map.txt", (0, 0))),
    (TypeError, "integer", lambda: gs.fov(OPEN, (0.5, 0))),
    (TypeError, "range", lambda: gs.fov(OPEN, (0, 0), range=3)),
    (ValueError, "outside", lambda: gs.fov(OPEN, (6, 0))),
    (ValueError, "radius of -1", lambda: gs.fov(OPEN, (0, 0), radius=-1)),
    (ValueError, "radius of NaN", lambda: gs.fov(OPEN, (0, 0), radius=np.nan)),
    (ValueError, "single numbers", lambda: gs.exposure(OPEN, radius=[1, 2])),
    (ValueError, "facing and arc", lambda: gs.fov(OPEN, (0, 0), facing=3)),
    (ValueError, "limit", lambda: gs.exposure(OPEN, threads=10**6)),
    (ValueError, "needs a radius", lambda: gs.fov_window(OPEN, (0, 0))),
    (ValueError, "observer 1", lambda: gs.fov_batch(OPEN, [(0, 0), (-1, 0)], radius=1)),
    (ValueError, r"\[n, 2\]", lambda: gs.fov_batch(OPEN, (0, 0))),
    (ValueError, "whole", lambda: gs.fov_batch(OPEN, [(2**32, 0)])),
    (ValueError, "does not fit", lambda: gs.fov_batch(OPEN, [(0, 0)], radius=[1, 2])),
    (ValueError, "one each", lambda: gs.fov_per_map([OPEN], [(0, 0), (1, 1)], radius=1)),
    (ValueError, "agent 1", lambda: gs.fov_per_map([OPEN, OPEN], [(0, 0), (0, 4)], radius=1)),
    (ValueError, "outside", lambda: gs.compute_fov(OPEN, (5, 0))),
    (TypeError, "2 axes", lambda: gs.compute_fov([1, 1], (0, 0))),
    (ValueError, "cone", lambda: gs.Table.bake(OPEN, facing=0, arc=90)),
    (TypeError, "shape", lambda: gs.Table.bake(OPEN).sees((0, 0), (1, 1), shape="square")),
    (ValueError, "not a visibility table", lambda: gs.Table.from_bytes(b"")),
    (FileNotFoundError, "absent.gsv", lambda: gs.Table.open("absent.gsv")),
    (FileNotFoundError, "absent.txt", lambda: gs.load("absent.txt")),
    (FileNotFoundError, "absent", lambda: gs.bake(OPEN, "absent/table.gsv")),
    (ValueError, "needs a radius", lambda: gs.light(OPEN, [(0, 0)])),
    (ValueError, "level", lambda: gs.light(OPEN, [(0, 0)], radius=1, colour=(-1, 0, 0))),
    (LookupError, "light", lambda: gs.LightMap(OPEN).remove(7)),
    (LookupError, "team", lambda: gs.Fog(OPEN).texture(1)),
    (ValueError, "restored", lambda: gs.Fog.from_json(OPEN, "{}")),
    (ValueError, "eye 600", lambda: gs.Scene(OPEN).polygons([(1, 1)] * 600 + [(9, 9)])),
    (MemoryError, "limit", lambda: gs.fov_window(OPEN, (0, 0), radius=10**12)),
    (MemoryError, "limit", lambda: gs.fov_batch(OPEN, [(0, 0)], radius=2**32, packed=True)),
    (MemoryError, "limit", lambda: gs.matrix(OPEN, np.zeros((200_000, 2)))),
    (MemoryError, "limit", lambda: gs.exposure(OPEN, np.broadcast_to(0, (10**11, 2)))),
]


@pytest.mark.parametrize(("kind", "message", "call"), REFUSED)
def test_refusals(kind, message, call):
    with pytest.raises(kind, match=message):
        call()


def test_the_memory_limit_can_be_set(grid):
    gs.configure(memory_limit=1000)
    try:
        with pytest.raises(MemoryError, match="configure"):
            gs.exposure(grid)
    finally:
        gs.configure(memory_limit=8 << 30)
    assert gs.exposure(grid).any()
