"""Times the Python binding on one thread: `bench.py` against tcod, `bench.py features` on a small and a large map."""

import sys
import timeit
from collections.abc import Callable
from statistics import geometric_mean

import numpy as np
import tcod.map
from numpy.typing import NDArray

import gridsight as gs

Jobs = dict[str, tuple[int, Callable[[], object]]]
SYMMETRIC = gs.FOV_SYMMETRIC_SHADOWCAST
TCOD = "tcod on cropped windows"


def nanoseconds(jobs: Jobs) -> dict[str, float]:
    """Each job's best time, divided by its number of items."""
    return {name: min(timeit.repeat(job, number=1, repeat=5)) / items * 1e9 for name, (items, job) in jobs.items()}


def scattered(grid: gs.Grid, count: int) -> NDArray[np.intp]:
    return np.random.default_rng(1).choice(np.argwhere(grid.to_numpy() == gs.FLOOR)[:, ::-1], count)


def view_jobs(grid: gs.Grid, radius: int) -> Jobs:
    at, clear = scattered(grid, 4096), grid.to_numpy() == gs.FLOOR
    few = [(x, y) for x, y in at[:512].tolist()]
    # The crops are cut beforehand, and tcod's radius is exclusive.
    crops = [
        (
            clear[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1],
            (min(y, radius), min(x, radius)),
        )
        for x, y in few
    ]
    maps = np.random.default_rng(1).random((len(at), 64, 64), np.float32) < 0.1
    agents = at % 64

    def each_crop(compute: Callable[..., object]) -> None:
        for crop, pov in crops:
            compute(crop, pov, radius + 1, True, SYMMETRIC)

    return {
        TCOD: (len(few), lambda: each_crop(tcod.map.compute_fov)),
        "compute_fov, the same": (len(few), lambda: each_crop(gs.compute_fov)),
        "fov_window": (len(few), lambda: [gs.fov_window(grid, point, radius=radius) for point in few]),
        "fov_batch": (len(at), lambda: gs.fov_batch(grid, at, radius=radius)),
        "fov_batch, packed": (len(at), lambda: gs.fov_batch(grid, at, radius=radius, packed=True)),
        "fov_per_map, 64x64 noise": (len(at), lambda: gs.fov_per_map(maps, agents, radius=radius)),
    }


def feature_jobs(side: int, count: int) -> Jobs:
    grid = gs.generate("caves", side, side, seed=1)
    cells, at, area = grid.to_numpy(), scattered(grid, count), side * side
    pairs, few = np.hstack([at, np.clip(at + 5, 0, side - 1)]), at[:100].tolist()
    table, scene, fog, lights = gs.Table.bake(grid, radius=8), gs.Scene(grid), gs.Fog(grid), gs.LightMap(grid)
    units, lamps = [fog.add_unit(0, point, radius=8) for point in at], [lights.add(point, radius=8) for point in few]
    rng = np.random.default_rng(1)

    def march() -> None:
        fog.move_units(units, rng.permutation(at))
        fog.update()

    def carry() -> None:
        for lamp, point in zip(lamps, rng.permutation(few).tolist(), strict=True):
            lights.move(lamp, point)
        lights.update()

    return {
        "Grid, per cell": (area, lambda: gs.Grid(cells)),
        "to_numpy, per cell": (area, grid.to_numpy),
        "fov, per call": (len(few), lambda: [gs.fov(grid, point, radius=8).shape for point in few]),
        "fov_batch, per observer": (count, lambda: gs.fov_batch(grid, at, radius=8)),
        "fov_batch unlimited, packed": (len(few), lambda: gs.fov_batch(grid, few, packed=True)),
        "fov_union, per observer": (count, lambda: gs.fov_union(grid, at, radius=8)),
        "sees, per call": (len(few), lambda: [gs.sees(grid, point, few[0]) for point in few]),
        "sees_pairs, per pair": (count, lambda: gs.sees_pairs(grid, pairs)),
        "matrix, per pair": (count * len(few), lambda: gs.matrix(grid, at, few, radius=8)),
        "exposure, per cell": (area, lambda: gs.exposure(grid, radius=8)),
        "verify, per cell": (area, lambda: gs.verify(grid, radius=8)),
        "cover, per threat": (count, lambda: gs.cover(grid, at, radius=8)),
        "Table.bake, per cell": (area, lambda: gs.Table.bake(grid, radius=8)),
        "Table.sees_pairs, per pair": (count, lambda: table.sees_pairs(pairs)),
        "Table.to_scipy, per cell": (area, table.to_scipy),
        "light, per light": (count, lambda: gs.light(grid, at, radius=8)),
        "LightMap, per move": (len(few), carry),
        "Fog, per move": (count, march),
        "polygons, per eye": (count, lambda: scene.polygons(at + 0.5, radius=8)),
    }


def main() -> None:
    gs.configure(threads=1)
    if sys.argv[1:] == ["features"]:
        small, large = nanoseconds(feature_jobs(32, 16)), nanoseconds(feature_jobs(512, 20_000))
        print(f"{'ns':30}{'32x32, 16':>16}{'512x512, 20000':>16}")
        for name in small:
            print(f"{name:30}{small[name]:16.1f}{large[name]:16.1f}")
        return
    kinds = {"caves": 256, "city": 256, "rooms": 512, "noise": 512}
    for radius in (8, 16):
        runs = [nanoseconds(view_jobs(gs.generate(kind, side, side, seed=1), radius)) for kind, side in kinds.items()]
        means = {name: geometric_mean(run[name] for run in runs) for name in runs[0]}
        for name, mean in means.items():
            print(f"R={radius:<3} {name:26}{mean:8.0f} ns per observer {means[TCOD] / mean:7.1f}x")


if __name__ == "__main__":
    main()
