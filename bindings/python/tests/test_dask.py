"""On real worker processes, which listen on loopback only."""

import os
import signal

import dask.array as da
import numpy as np
import pytest
from distributed import Client
from distributed.diagnostics.plugin import WorkerPlugin

import gridsight as gs
import gridsight.dask

CAVES = gs.Grid(gs.generate("caves", 150, 110, seed=3), "square", (-7, 2), "sealed")


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "dashboard_address": None, "set_as_default": False}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        yield client


@pytest.mark.parametrize("shards", [None, 1, 5])
def test_a_bake_has_the_bytes_of_a_single_one(client, tmp_path, shards):
    gridsight.dask.bake(CAVES, tmp_path / "table.gsv", shards=shards, client=client, radius=20)
    assert (tmp_path / "table.gsv").read_bytes() == gs.Table.bake(CAVES, radius=20).to_bytes()
    assert os.listdir(tmp_path) == ["table.gsv"]


def test_a_bake_survives_a_killed_worker(client, tmp_path):
    class KillOnce(WorkerPlugin):
        """The first worker to finish two shards dies, with its copy of the map and what it has not yet sent."""

        done = 0

        def transition(self, key, start, finish, **_):
            self.done += "bake_shard" in str(key) and (start, finish) == ("executing", "memory")
            if self.done == 2:
                self.done += 1
                try:
                    (tmp_path / "killed").touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(KillOnce(), name="kill-once")
    gridsight.dask.bake(CAVES, tmp_path / "table.gsv", shards=12, client=client)
    client.wait_for_workers(2, timeout=60)
    client.unregister_worker_plugin("kill-once")
    assert (tmp_path / "killed").exists()
    assert (tmp_path / "table.gsv").read_bytes() == gs.Table.bake(CAVES).to_bytes()


def test_the_current_client_is_the_default(client, tmp_path):
    before = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)
    with client.as_current():
        gridsight.dask.bake(np.zeros((9, 9)), tmp_path / "table.gsv", shards=3)
    assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) >= before + 3


def test_with_no_client_a_local_cluster_is_started(tmp_path):
    gridsight.dask.bake(CAVES, tmp_path / "table.gsv", radius=4)
    assert (tmp_path / "table.gsv").read_bytes() == gs.Table.bake(CAVES, radius=4).to_bytes()


@pytest.mark.parametrize("tiling", ["square", "odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize(("radius", "chunks"), [(0, 33), (5, (11, 23)), (8, (3, 35)), (100, 16)])
def test_exposure_in_chunks_equals_one_pass(client, cells, tiling, radius, chunks):
    options = {"radius": radius, "diagonals": "sealed"}
    counts = gridsight.dask.exposure(da.from_array(cells, chunks), tiling=tiling, **options)
    assert counts.dtype == np.uint32
    assert np.array_equal(client.compute(counts).result(), gs.exposure(gs.Grid(cells, tiling), **options))


def test_exposure_of_a_map_too_wide_for_one_grid():
    counts = gridsight.dask.exposure(da.zeros((1, 40_000), chunks=9_000, dtype=bool), radius=2).compute()
    assert counts[0].tolist() == [3, 4, *[5] * 39_996, 4, 3]


def test_bad_options_fail_before_any_work(cells, tmp_path):
    with pytest.raises(ValueError, match="needs a radius"):
        gridsight.dask.exposure(cells)
    with pytest.raises(ValueError, match="cone"):
        gridsight.dask.bake(cells, tmp_path / "table.gsv", facing=0, arc=90)
    with pytest.raises(ValueError, match="at least one"):
        gridsight.dask.bake(cells, tmp_path / "table.gsv", shards=0)
