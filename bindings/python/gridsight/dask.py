"""Work that outgrows one machine. It needs the `dask` extra."""

from __future__ import annotations

import pickle
import zlib
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import dask.array as da
import numpy as np
from distributed import Client, as_completed, get_client
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Options, _Tiling

__all__ = ["bake", "exposure"]

# Several shards to a thread even out the load, and bound what a lost worker takes with it.
_SHARDS_PER_THREAD = 4


def bake(
    grid: Grid | ArrayLike,
    path: str | PathLike[str],
    *,
    shards: int | None = None,
    client: Client | None = None,
    **options: Unpack[_Options],
) -> None:
    """Bakes a table as shards on a cluster, and merges them into the file that `gridsight.bake` would write.

    The workers need no shared disk: each shard comes back as it is done, and waits in a folder beside `path`.
    With no `client` it uses the current one, or else starts a local cluster for the call.
    """
    grid = grid if isinstance(grid, Grid) else Grid(grid)
    if shards is not None and shards < 1:
        raise ValueError(f"a bake needs at least one shard, not {shards}")
    options.setdefault("threads", 1)
    # Wrong options fail here, before any work is sent.
    _native.Table.bake(Grid([[0]], grid.tiling), **options)
    with TemporaryDirectory(dir=Path(path).parent, prefix=".shards-") as folder, _connected(client) as cluster:
        count = shards or _SHARDS_PER_THREAD * max(1, sum(cluster.nthreads().values()))
        # Scattered data is lost with its worker, but the scheduler can run a task again.
        shared = cluster.submit(_unpack, zlib.compress(pickle.dumps(grid), 1))
        tasks = as_completed(
            [cluster.submit(_bake_shard, shared, (i + 1, count), options, pure=False) for i in range(count)],
            loop=cluster.loop,
        )
        files = [Path(folder, f"{index}.gsv") for index in range(count)]
        for file, task in zip(files, tasks, strict=True):
            file.write_bytes(task.result())
            task.release()
        _native.merge(files, path)


def exposure(cells: da.Array | ArrayLike, *, tiling: _Tiling = "square", **options: Unpack[_Options]) -> da.Array:
    """`gridsight.exposure` of a chunked array of cells, as a lazy Dask array. The map may be of any size.

    It needs a radius: each chunk is computed with a halo that wide. Chunks narrower than the halo are joined.
    """
    options.setdefault("threads", 1)
    _native.exposure(Grid([[0]], tiling), **options)
    radius = np.asarray(options.get("radius"), dtype=float)
    if not np.isfinite(radius):
        raise ValueError("exposure in chunks needs a radius, which is the width of the halo")
    array = da.asarray(cells)
    if array.ndim != 2:
        raise ValueError(f"expected cells with 2 axes, but their shape is {array.shape}")
    # Hex layouts count rows from a map's first, so every padded chunk has to start on an even one.
    step = 1 if tiling == "square" else 2
    halo = int(radius) + int(radius) % step
    array = array.rechunk(tuple(_at_least(sizes, halo, step) for sizes in array.chunks))
    counts: da.Array = da.map_overlap(
        _expose_chunk,
        array,
        depth=tuple(halo if blocks > 1 else 0 for blocks in array.numblocks),
        boundary="none",
        allow_rechunk=False,
        meta=np.empty((0, 0), np.uint32),
        tiling=tiling,
        options=options,
    )
    return counts


def _connected(client: Client | None) -> AbstractContextManager[Client]:
    try:
        return nullcontext(client or get_client())
    except ValueError:
        return Client(dashboard_address=None, set_as_default=False)


def _unpack(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _bake_shard(grid: Grid, shard: tuple[int, int], options: _Options) -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder, "shard.gsv")
        _native.bake(grid, file, shard=shard, **options)
        return file.read_bytes()


def _expose_chunk(cells: NDArray[Any], tiling: _Tiling, options: _Options) -> NDArray[np.uint32]:
    return _native.exposure(Grid(cells, tiling), **options)


def _at_least(sizes: tuple[int, ...], least: int, step: int) -> tuple[int, ...]:
    """The chunks along an axis, with edges on multiples of `step` and none shorter than `least`."""
    edges, total = [0], sum(sizes)
    for edge in np.cumsum(sizes) // step * step:
        if min(edge - edges[-1], total - edge) >= max(least, 1):
            edges.append(int(edge))
    return tuple(np.diff([*edges, total]).tolist())
