import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import battlecalc as bc

Duel = dict[str, Any]
UNITS = "name,power,hp\n" + "".join(f"Unit {n},{2 + n % 5},{10 + n}\n" for n in range(12))

# The second thread can announce itself only if the call has let go of the interpreter's lock.
ENDLESS = """
import signal, threading, battlecalc as bc
from concurrent.futures import ThreadPoolExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)
duel = {duel!r}
endless = dict(set="rules.variance=50%", method="simulate", trials=1e11)
threading.Timer(0.3, print, ["unlocked"]).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped, and then", bc.run(duel).metrics["duration"])
"""


@pytest.mark.parametrize(
    "call",
    [
        "bc.run(duel, **endless)",
        "bc.sweep(duel, vary='attacker.attack=60,61', **endless)",
        "bc.compare(duel, duel, **endless)",
        "with ThreadPoolExecutor(2) as pool: pool.submit(bc.run, duel, **endless).result()",
        "with ThreadPoolExecutor(2) as pool: "
        "bc.sweep(duel, vary='attacker.attack=60..99', executor=pool, **endless)",
    ],
)
def test_long_work_lets_other_threads_run_and_ctrl_c_stops_it(duel: Duel, call: str) -> None:
    script = ENDLESS.format(duel=duel, call=call)
    with subprocess.Popen(
        ["timeout", "--foreground", "60", sys.executable, "-uc", script], stdout=subprocess.PIPE, text=True
    ) as child:
        assert child.stdout is not None
        assert child.stdout.readline() == "unlocked\n"
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "stopped, and then 7.0\n"


@pytest.mark.parametrize("on_threads", [False, True])
def test_another_signals_handler_can_stop_the_work(duel: Duel, on_threads: bool) -> None:
    def give_up(*_: object) -> None:
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    endless: dict[str, Any] = {"set": "rules.variance=50%", "method": "simulate", "trials": 1e11}
    with pytest.raises(TimeoutError), ThreadPoolExecutor(2) as pool:
        bc.sweep(duel, vary="attacker.attack=60..99", executor=pool if on_threads else None, **endless)
    signal.signal(signal.SIGALRM, before)


class DisklessExecutor(Executor):
    """Deletes every file of the test before the first task starts."""

    def __init__(self, inner: Executor) -> None:
        self.inner = inner

    def submit(self, *task: Any, **keywords: Any) -> Future[Any]:
        for file in [path for path in Path().rglob("*") if path.is_file()]:
            file.unlink()
        return self.inner.submit(*task, **keywords)


@pytest.fixture
def fight() -> str:
    """A scenario that names a ruleset, which extends another, and a roster, which names a sheet."""
    Path("game").mkdir()
    Path("game/base.yaml").write_text("stats: {health: whole, power: whole}\ndamage: self.power")
    Path("game/game.yaml").write_text("extends: ./base.yaml\ndamage: self.power + 1d4")
    Path("game/units.csv").write_text(UNITS)
    Path("roster.yaml").write_text("file: game/units.csv\ncolumns: {hp: health}")
    Path("fight.yaml").write_text(
        "{ruleset: game/game.yaml, roster: roster.yaml, attacker: unit 3, defender: unit 4}"
    )
    return "fight.yaml"


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_shards_bring_their_files_and_make_the_same_table(fight: str, method: Any) -> None:
    here = bc.matrix(fight, keep="neither", method=method, trials=200)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        spread = bc.matrix(fight, keep="neither", method=method, trials=200, executor=DisklessExecutor(pool))
    assert len(here) == 12 * 12
    pd.testing.assert_frame_equal(spread, here, check_exact=True)
    assert {**spread.attrs, "notes": []} == {**here.attrs, "notes": []}


def test_a_folder_of_units_goes_with_the_shards() -> None:
    Path("units").mkdir()
    for name, attack in {"Ant": 1, "Bear": 9}.items():
        Path(f"units/{name}.xml").write_text(
            f'<unit name="{name}" attack="{attack}" defence="0" health="5"/>'
        )
    with ThreadPoolExecutor(2) as pool:
        table = bc.matrix("units", ruleset="theresmore", executor=DisklessExecutor(pool))
    assert table["attacker_win"].round(6).tolist()[1:] == [0, 1, 1]


def test_a_ranking_is_worked_out_here_and_says_so(fight: str) -> None:
    with ThreadPoolExecutor(1) as pool, pytest.warns(bc.Note, match="'rank' cannot be split"):
        table = bc.matrix(fight, rank="attacker_win", executor=pool)
    assert table["rank"].tolist() == [*range(1, 13)]


@pytest.fixture
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Any]:
    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with cluster, Client(cluster) as connected:  # type: ignore[no-untyped-call]
        yield connected


def test_a_dask_cluster_that_loses_a_worker_still_gives_the_same_table(fight: str, client: Any) -> None:
    options: dict[str, Any] = {
        "vary": {"defender.health": range(100, 164)},
        "method": "simulate",
        "threads": 1,
    }
    here = bc.sweep(fight, **options)
    victim = next(iter(client.run(os.getpid).values()))
    futures: list[Future[Any]] = []

    class Watched(DisklessExecutor):
        def submit(self, *task: Any, **keywords: Any) -> Future[Any]:
            futures.append(super().submit(*task, **keywords))
            return futures[-1]

    with ThreadPoolExecutor(1) as caller:
        sweeping = caller.submit(lambda: bc.sweep(fight, **options, executor=Watched(client.get_executor())))
        while not sweeping.done() and not any(future.done() for future in futures):
            time.sleep(0.001)
        unfinished = sum(not future.done() for future in futures)
        os.kill(victim, signal.SIGKILL)
        spread = sweeping.result(timeout=120)
    assert unfinished > 0
    pd.testing.assert_frame_equal(spread, here, check_exact=True)
