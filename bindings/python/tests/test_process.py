"""Threads, signals, forks, the command and the documentation."""

import doctest
import inspect
import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import gridsight as gs

COMMAND = Path(sys.executable).with_name("gridsight")
# Each takes minutes on an open map.
LONG_JOBS = {
    "exposure": gs.exposure,
    "verify": gs.verify,
    "bake": lambda grid: gs.bake(grid, "table.gsv"),
    "union": lambda grid: gs.fov_union(grid, np.full((10**6, 2), 1000)),
}


@pytest.mark.parametrize("job", LONG_JOBS.values(), ids=LONG_JOBS)
def test_ctrl_c_stops_a_job(job, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grid, start = gs.generate("empty", 2048, 2048), time.monotonic()
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer is a Python thread, so it fires only if the job has let go of the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job(grid)
    signal.signal(signal.SIGINT, handler)
    assert time.monotonic() - start < 10
    assert not list(tmp_path.iterdir())
    assert gs.exposure([[0, 0]]).tolist() == [[2, 2]]


def test_threads_can_share_a_map(grid, points):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda job: gs.fov_batch(grid, points, radius=6, threads=job % 4), range(24)))
    assert all(np.array_equal(result, results[0]) for result in results)


def work(grid):
    return gs.exposure(grid, threads=3).tolist(), gs.Scene(grid).polygons([(1.5, 1.5)] * 600)[-1].area


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_does_not_wait_for_its_parents_threads(grid):
    expected = work(grid)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(work, [grid]).get(timeout=30) == expected


def test_the_command_is_installed(grid, tmp_path):
    grid.save(tmp_path / "map.txt")
    subprocess.run([COMMAND, "exposure", "map.txt", "--radius", "7", "-o", "out.npy"], cwd=tmp_path, check=True)
    assert np.array_equal(np.load(tmp_path / "out.npy"), gs.exposure(grid, radius=7))
    failed = subprocess.run([sys.executable, "-m", "gridsight", "info", "absent.txt"], capture_output=True, text=True)
    assert failed.returncode == 2 and "absent.txt" in failed.stderr


def test_everything_has_a_docstring():
    things = [thing for thing in map(vars(gs).get, gs.__all__) if callable(thing)]
    members = [m for kind in things if inspect.isclass(kind) for name, m in vars(kind).items() if name[0] != "_"]
    assert [thing for thing in things + members if not thing.__doc__] == []


def test_the_examples_in_the_guide(tmp_path, monkeypatch):
    guide = (Path(__file__).parents[3] / "docs/python.md").read_text().replace("\n```", "\n\n```")
    monkeypatch.chdir(tmp_path)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(guide, {}, "python.md", None, 0))
    assert result.attempted > 0 and result.failed == 0
