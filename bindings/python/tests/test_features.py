import copy
import json
import pickle

import numpy as np
import pytest

import gridsight as gs


def test_maps_survive_files_and_pickles(cells, tmp_path):
    grid = gs.Grid(cells, "odd-q", (-3, 4), "sealed")
    assert pickle.loads(pickle.dumps(grid)) == grid
    assert (grid.shape, grid.origin, grid.tiling, grid.diagonals) == (cells.shape, (-3, 4), "odd-q", "sealed")
    np.save(tmp_path / "map.npy", cells)
    grid.save(tmp_path / "map.txt")
    grid.save(tmp_path / "map.csv")
    for name in ["map.npy", "map.txt", "map.csv"]:
        assert np.array_equal(gs.load(tmp_path / name).to_numpy(), cells)
    assert gs.Grid.parse(str(grid)) == gs.Grid(cells)
    twin = copy.copy(grid)
    twin.set_cell((-3, 4), 3 - grid.cell((-3, 4)))
    assert twin != grid and twin.cell((-3, 4)) == 3 - cells[0, 0]


def test_import_options_and_sealed_images(tmp_path):
    (tmp_path / "map.txt").write_text("X.\n.X\n")
    assert gs.sees(gs.load(tmp_path / "map.txt", walls="X"), (1, 0), (0, 1))
    (tmp_path / "map.pgm").write_text("P2 2 2 255 0 255 255 0\n")
    image = gs.load(tmp_path / "map.pgm")
    assert not gs.sees(image, (1, 0), (0, 1))
    assert gs.sees(image, (1, 0), (0, 1), diagonals="open")


def test_shots_pairs_and_matrices_agree(grid, points):
    wall = gs.Grid.parse(".#.")
    blocked, clear = gs.shot(wall, (0, 0), (2, 0)), gs.shot(wall, (0, 0), (1, 0))
    assert (bool(blocked), blocked.path, blocked.blocker) == (False, [(0, 0)], (1, 0))
    assert (clear.visible, clear.path, clear.blocker) == (True, [(0, 0), (1, 0)], None)
    assert gs.shot(wall, (0, 0), (1, 0), radius=0).path == []
    a, b = points[:350], points[350:]
    assert np.array_equal(gs.sees_pairs(grid, np.hstack([a, b])), gs.matrix(grid, a, b).diagonal())


def test_exposure_cover_and_verify_agree_with_views(grid, cells, points):
    standable, views = cells % 2 == 0, gs.fov_batch(grid, points[:4])
    assert np.array_equal(gs.exposure(grid, points[:4]), views.sum(axis=0) * standable)
    assert np.array_equal(gs.cover(grid, points[:3], points[3:4]), standable & ~views[:3].any(axis=0) & views[3])
    found = gs.verify(grid, radius=9)
    assert (found.pairs, found.one_way) == (gs.exposure(grid, radius=9).sum() - standable.sum(), 0)
    a, b = gs.verify(grid, radius=9, algorithm="ray-fit").examples[0]
    assert gs.fov(grid, a, algorithm="ray-fit")[b[::-1]] and not gs.fov(grid, b, algorithm="ray-fit")[a[::-1]]


def test_a_table_answers_as_the_engine_does(grid, cells, points):
    table, pairs = gs.Table.bake(grid, radius=12), points.reshape(-1, 4)
    assert (table.grid, table.radius) == (grid, 12)
    assert np.array_equal(table.sees_pairs(pairs), gs.sees_pairs(grid, pairs, radius=12))
    assert [table.sees(p[:2], p[2:], radius=40) for p in pairs] == gs.sees_pairs(grid, pairs, radius=40).tolist()
    assert np.array_equal(table.view((9, 9)), gs.fov(grid, (9, 9), radius=12) & (cells % 2 == 0))
    assert np.array_equal(table.exposure(), gs.exposure(grid, radius=12))
    assert np.array_equal(table.cover(points[:3], points[3:9]), gs.cover(grid, points[:3], points[3:9], radius=12))
    graph, nodes = table.to_scipy()
    assert np.array_equal(nodes, np.argwhere(cells % 2 == 0)[:, ::-1])
    assert np.array_equal(graph.toarray(), gs.matrix(grid, nodes, radius=12) & ~np.eye(len(nodes), dtype=bool))


def test_every_way_to_a_table_gives_the_same_bytes(grid, tmp_path):
    table, file = gs.Table.bake(grid, radius=6), tmp_path / "table.gsv"
    grid.set_cell((30, 20), gs.WALL if grid.cell((30, 20)) == gs.FLOOR else gs.FLOOR)
    assert 0 < table.update(grid) < 1500
    shards = [tmp_path / f"{number}.gsv" for number in (1, 2, 3)]
    for number, shard in enumerate(shards, 1):
        gs.bake(grid, shard, shard=(number, 3), radius=6)
    gs.merge(shards[::-1], file)
    assert file.read_bytes() == table.to_bytes() == pickle.loads(pickle.dumps(table)).to_bytes()
    gs.Table.open(file).save(file)
    gs.Table.open(file).verify()
    with pytest.raises(ValueError, match="missing: 3"):
        gs.merge(shards[:2], file)
    damaged = bytearray(file.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        gs.Table.from_bytes(bytes(damaged)).verify()


def test_a_light_map_follows_changes(grid):
    lights = gs.LightMap(grid, falloff="quadratic", radius=6)
    first, second, third = lights.add((5, 5)), lights.add((9, 9)), lights.add((1, 1))
    assert lights.update() == 3
    lights.move(first, (20, 20))
    lights.set(second, (24, 20), radius=9, colour=(0, 2, 1))
    lights.remove(third)
    lights.set_cell((22, 20), gs.WALL)
    lights.set_ambient((0.25, 0, 0))
    lights.update()
    grid.set_cell((22, 20), gs.WALL)
    look = {"colour": [(1, 1, 1), (0, 2, 1)], "falloff": "quadratic", "ambient": (0.25, 0, 0)}
    expected = gs.light(grid, [(20, 20), (24, 20)], radius=[6, 9], **look)
    assert np.array_equal(lights.to_numpy(), expected)
    assert lights.level((21, 20)) == tuple(expected[20, 21])
    floor = grid.to_numpy() == gs.FLOOR
    in_view = expected * gs.fov(grid, (20, 20), radius=6)[..., None]
    assert np.array_equal(lights.seen_by((20, 20))[floor], in_view[floor])


def test_fog_tracks_units_doors_and_allies():
    hall = gs.Grid.parse("...#....")
    fog = gs.Fog(hall, teams=2, radius=4)
    scout, guard = fog.add_unit(0, (2, 0)), fog.add_unit(1, (5, 0))
    fog.update()
    assert fog.sightings(0) == []
    fog.set_cell((3, 0), gs.FLOOR)
    fog.update()
    assert sorted(fog.revealed(0).tolist()) == [[4, 0], [5, 0], [6, 0]]
    assert (fog.sightings(0), fog.enemies_seeing(scout)) == ([(guard, 1, (5, 0), True)], [guard])
    with pytest.raises(ValueError, match="outside"):
        fog.move_units([guard, scout], [(3, 0), (9, 0)])
    assert fog.update() == 0
    fog.move_units(np.array([scout], np.uint64), [(1, 0)])
    fog.move_unit(scout, (0, 0))
    fog.set_unit(guard, (7, 0), radius=0)
    fog.update()
    assert sorted(fog.hidden(0).tolist()) == [[5, 0], [6, 0]]
    assert [fog.visibility(0, (x, 0)) for x in (4, 5, 7)] == [gs.VISIBLE, gs.REMEMBERED, gs.UNSEEN]
    hall.set_cell((3, 0), gs.FLOOR)
    restored = gs.Fog.from_json(hall, fog.to_json(), radius=4)
    restored.set_allied(0, 1)
    restored.update()
    assert restored.texture(0).tolist() == [[2, 2, 2, 2, 2, 1, 1, 2]]


def test_polygons(grid, rng):
    seen = gs.Scene(gs.Grid.parse(".....\n..#..\n.....")).polygon((0.5, 1.5))
    assert seen.area == 9 and seen.contains((2.5, 0.5)) and not seen.contains((3.5, 1.5))
    assert json.loads(seen.to_geojson())["geometry"]["coordinates"][0][:-1] == seen.vertices.tolist()
    cross = gs.Scene.from_segments([(0, 0, 4, 4), (0, 4, 4, 0)], [(0, 0), (4, 4)])
    assert cross.polygon((2, 1)).area == 4
    scene, eyes, torch = gs.Scene(grid), rng.uniform(0, 37, (600, 2)), {"radius": 7.5, "facing": 20, "arc": 90}
    assert [seen.area for seen in scene.polygons(eyes, **torch)] == [scene.polygon(at, **torch).area for at in eyes]
