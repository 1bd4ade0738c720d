import pickle
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.search import net_measurement
from tests.clusters import cluster_that_loses_a_worker
from tests.oracles import brute_distance, brute_force


def figures(entries):
    return [(entry.size, entry.distance) for entry in entries]


def contents(result):
    return [(e.origin, e.code, e.size, e.distance, np.array(e.bounds.witness).tolist()) for e in result]


@pytest.fixture
def measured_codes(monkeypatch):
    codes, measure = [], net_measurement._measure
    monkeypatch.setattr(net_measurement, "_measure", lambda code, *rest: codes.append(code) or measure(code, *rest))
    return codes


def test_order_6():
    result = cd.search_nets(order=6, classes=3)
    assert figures(result) == [(size, 6) for size in (1792, 800, 704, 640, 640, 640, 544, 512)] + [(0, None)] * 4
    assert result.exhaustive and result.front == [result[0]]
    assert contents(pickle.loads(pickle.dumps(result))) == contents(result)
    nothing = cd.search_nets(6, classes=4)
    assert len(nothing) == 0 and nothing.exhaustive and nothing.front == []


def test_order_7():
    result = cd.search_nets(7)
    three = [entry for entry in result if entry.net.classes == 3]
    assert len(three) == 147 and three[0].size == 310_198
    assert result.exhaustive
    assert figures(result.front) == [(68_938_800, 4), (310_198, 6), (5726, 8), (4844, 10), (399, 12), (70, 14)]
    assert result.front[3].code == cd.net_code(7, [0, 1, 2, 4])
    assert all(entry.code.contains(entry.bounds.witness).all() for entry in result if entry.size > 1)


def test_orders_8_and_9():
    result = cd.search_nets(8, classes=5)
    assert figures(result) == [(5264, 12)] and not result.exhaustive
    assert figures(cd.search_nets(9, classes=7, limit=1)) == [(1026, 16)]


@pytest.mark.parametrize("k", [0, 1, 2, 5, (0, 1), (1, 3)])
def test_any_k_against_brute_force(k):
    result = cd.search_nets(4, k=k)
    assert len(result) == 5
    for entry in result:
        words = brute_force(entry.code)
        assert entry.code == cd.net_code(entry.net, k=k) and entry.size == len(words)
        assert len(words) > 2000 or entry.distance == brute_distance(words)


def test_running_out_of_time_is_not_an_empty_code():
    cd.inequivalent_nets(7, 4)  # or the list itself might be cut short
    result = cd.search_nets(7, classes=4, seconds=0)
    assert len(result) == 7 and not result.exhaustive and "7 without" in result.scope
    assert all(entry.size is None and not entry.settled for entry in result)
    with pytest.raises(cd.OutOfTime, match="at least"):
        figures(result)
    assert "up to 2 classes" in cd.search_nets(9, seconds=0).scope


def test_a_limit_is_not_exhaustive():
    result = cd.search_nets(6, classes=3, limit=2)
    assert len(result) == 2 and not result.exhaustive and "after 2 of 12" in result.scope


def test_beyond_the_census():
    result = cd.search_nets(11, classes=4, k=1, limit=3, seed=1, net_seconds=60)
    assert not result.exhaustive
    assert {"net:11:4", "net:11:0,1,2,4"} < {entry.origin for entry in result}
    assert all(entry.size == cd.count_transversals(entry.net) for entry in result)  # with k = 1, words are transversals
    assert len(cd.search_nets(13, classes=5, seconds=0)) == 1


@pytest.mark.slow
def test_estimates_stand_in_for_sizes():
    (entry,) = result = cd.search_nets(11, classes=4, limit=1, net_seconds=5)
    assert entry.size is None and entry.distance == 8 and entry.estimate.lower < entry.estimate.upper
    assert result.front == [entry] and "about" in repr(entry)


def test_threads_and_executors_change_nothing():
    with ThreadPoolExecutor(2) as executor:
        results = [cd.search_nets(6, 3, **how) for how in ({"workers": 1}, {"workers": 3}, {"executor": executor})]
    assert contents(results[0]) == contents(results[1]) == contents(results[2])


def test_a_dask_scheduler_changes_nothing(run, scheduler):
    remote = run("search", 6, "--scheduler", scheduler, "--json")
    assert remote.json == run("search", 6, "--json").json


def test_resuming_from_a_cut_journal(measured_codes):
    whole, journal = cd.search_nets(6, 3, journal="run.jsonl"), Path("run.jsonl")
    lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(lines[:6]) + lines[6][:20])
    measured_codes.clear()
    assert contents(cd.search_nets(6, 3, journal=journal)) == contents(whole)
    assert len(measured_codes) == 7
    with pytest.raises(cd.InvalidInput, match="another k"):
        cd.search_nets(6, 3, k=2, journal=journal)


def test_unsettled_nets_are_tried_again_with_more_time():
    assert not cd.search_nets(7, 4, net_seconds=1e-9, journal="run.jsonl").exhaustive
    assert cd.search_nets(7, 4, journal="run.jsonl").exhaustive


def test_the_stored_journal_opens(measured_codes):
    shutil.copy(Path(__file__).parents[1] / "stored" / "search-nets-v1.jsonl", "run.jsonl")
    assert figures(cd.search_nets(5, 3, journal="run.jsonl")) == [(130, 6), (30, 6)]
    assert not measured_codes


@pytest.mark.slow
def test_resuming_after_a_kill(measured_codes):
    journal = Path("run.jsonl")
    command = [sys.executable, "-m", "codedesign", "search", "9", "--classes", "6", "--journal", journal]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (journal.exists() and journal.read_text().count("\n") > 3):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    resumed = cd.search_nets(9, 6, journal=journal)
    assert 0 < len(measured_codes) < len(resumed)
    assert contents(resumed) == contents(cd.search_nets(9, 6))


@pytest.mark.slow
def test_a_dask_worker_killed_in_mid_search_changes_nothing():
    with cluster_that_loses_a_worker() as executor:
        result = cd.search_nets(7, 3, executor=executor)
    assert result.exhaustive and contents(result) == contents(cd.search_nets(7, 3))


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"order": 7, "classes": 9}, cd.DoesNotExist),
        ({"order": 10, "classes": 5}, cd.NoKnownConstruction),
        ({"order": 10**6}, cd.TooLarge),
        ({"order": 1}, cd.InvalidInput),
        ({"order": 5, "classes": [0, 1]}, cd.InvalidInput),
        ({"order": 5, "k": (3, 1)}, cd.InvalidInput),
        ({"order": 5, "seconds": -1}, cd.InvalidInput),
    ],
)
def test_refusals(arguments, error):
    with pytest.raises(error):
        cd.search_nets(**arguments)
