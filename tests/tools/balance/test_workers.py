import json
import os
import shutil
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import barkrules
from barkrules import simulate
from barkrules.bots import seed_for
from barkrules.cli import main
from barkrules.tools.balance import workers
from barkrules.tools.balance.games import Setup

MORTAL = """
import multiprocessing, os, pathlib
from barkrules.bots import RandomBot

def once(seed):
    fuse = pathlib.Path(__file__).with_name("fuse")
    if seed == {doomed} and multiprocessing.parent_process() and not fuse.exists():
        fuse.touch()
        os._exit(1)
    return RandomBot(seed)

def always(seed):
    if seed == {doomed}:
        os._exit(1)
    return RandomBot(seed)
"""
RUN = {"games": 12, "players": 2}


@pytest.fixture
def mortal(base_rules, tmp_path, monkeypatch, request):
    """A module of bots that end their own process in game 5."""
    doomed = seed_for(Setup(base_rules, 2, None, 0, {}).seed_of(5), 0)
    (tmp_path / f"{request.node.name}.py").write_text(MORTAL.format(doomed=doomed))
    monkeypatch.syspath_prepend(tmp_path)
    return request.node.name


def test_a_broken_executor_is_replaced(base_rules, mortal, tmp_path):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        report = simulate(base_rules, **RUN, bot=f"{mortal}:once", executor=pool, jobs=1)
    assert (tmp_path / "fuse").exists()
    assert report == simulate(base_rules, **RUN, bot=f"{mortal}:once")


def test_a_game_that_always_kills_its_worker_is_a_fault(base_rules, mortal):
    report = simulate(base_rules, **RUN, bot=f"{mortal}:always", jobs=2)
    assert (report.games, [fault.number for fault in report.faults]) == (11, [5])


def test_an_executor_that_falls_silent_is_replaced(base_rules, monkeypatch):
    class Lost(Executor):
        room = 2

        def submit(self, *call):
            self.room -= 1
            if self.room < 0:
                raise RuntimeError("closed")
            return Future()

    monkeypatch.setattr(workers, "_SECONDS_OF_SILENCE", 0.05)
    report = simulate(base_rules, **RUN, bot="random", executor=Lost(), jobs=1)
    assert report == simulate(base_rules, **RUN, bot="random")


def test_a_bot_that_cannot_travel(base_rules):
    with pytest.raises(barkrules.BarkError, match="the workers cannot play"):
        simulate(base_rules, **RUN, bot=lambda seed: None, jobs=2)


@pytest.mark.parametrize("games", [1, 2, 12])
def test_no_game_is_blamed_when_no_work_gets_through(base_rules, games):
    class WithoutBarkrules(Executor):
        def submit(self, *call):
            future = Future()
            future.set_exception(RuntimeError("the task graph cannot be read"))
            return future

    def progress(done, faults):
        assert not faults

    with pytest.raises(barkrules.BarkError, match="so must a Dask scheduler"):
        simulate(base_rules, games=games, executor=WithoutBarkrules(), progress=progress)


def test_windows_gets_no_more_processes_than_it_allows(base_rules, monkeypatch):
    sizes = []

    def pool(size, *rest):
        sizes.append(size)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    assert simulate(base_rules, games=64, players=1, bot="random", jobs=64).games == 64
    assert sizes == [61]


def test_dask_gives_the_same_report_though_a_worker_is_stopped(write_pack):
    distributed = pytest.importorskip("distributed")
    folder = write_pack("goal windfall { score 60 }")
    rules = barkrules.load(folder)
    shutil.rmtree(folder)
    run = {"games": 60, "players": 2, "bot": "random"}
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        call = "simulate", "--games=6", "--players=2", "--format=json", "--scheduler"
        printed = CliRunner().invoke(main, [*call, cluster.scheduler_address]).stdout
        living = list(client.run(os.getpid).values())[:1]

        def stop_a_worker(done, faults):
            if living and done >= 5:
                os.kill(living.pop(), signal.SIGTERM)

        executor = client.get_executor(pure=False)
        report = simulate(rules, **run, executor=executor, progress=stop_a_worker)
    assert not living
    assert report == simulate(rules, **run)
    assert json.loads(printed) == simulate(barkrules.load(), games=6, players=2).model_dump(
        mode="json"
    )
