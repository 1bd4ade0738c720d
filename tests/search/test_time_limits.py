"""Searches end on time, with an honest result, on large inputs and where no worker ever answers."""

import contextlib
import time
from concurrent.futures import Executor, Future

import numpy as np
import pytest

import codedesign as cd
from codedesign.search import census
from codedesign_solvers.core import clock
from tests.clusters import LOOPBACK_ONLY


class AnswersOnly(Executor):
    """Does the first few parts, and leaves the others waiting for ever."""

    def __init__(self, count):
        self.count = count

    def submit(self, work, part):
        future, self.count = Future(), self.count - 1
        if self.count >= 0:
            future.set_result(work(part))
        return future


def test_a_scheduler_without_workers():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **LOOPBACK_ONLY) as local,
        cd.cluster(local.scheduler_address) as executor,
    ):
        best, nets = cd.best_code(12, 4, 0.1, executor=executor), cd.search_nets(5, 3, seconds=0.1, executor=executor)
    assert best.size == cd.count(best.code) and best.distance >= 4 and not best.optimal
    assert [entry.size for entry in nets] == [None, None] and not nets.exhaustive


def test_what_a_cluster_did_answer_is_kept():
    found = cd.best_code(16, 4, 1, effort=8, executor=AnswersOnly(3))
    assert (found.tried, found.code) == (3, cd.best_code(16, 4, None, effort=3).code)
    nets = cd.search_nets(5, 3, seconds=0.5, executor=AnswersOnly(1))
    assert sorted(entry.settled for entry in nets) == [False, True] and "1 without" in nets.scope


def test_a_sample_of_nets_without_workers():
    (entry,) = cd.search_nets(11, 4, seconds=0.1, executor=AnswersOnly(0))
    assert not entry.settled


def test_a_census_that_was_cut_short_says_so_and_is_not_remembered(monkeypatch):
    monkeypatch.setattr(census, "_finished", {})
    monkeypatch.setattr("codedesign.search.nets.LEAST_CENSUS_SECONDS", 0)
    result = cd.search_nets(5, 3, seconds=0)
    assert len(result) == 1 and not result.exhaustive and "listed in the time" in result.scope
    assert len(cd.inequivalent_nets(5, 3)) == 2


def test_large_squares_are_refused_before_they_are_checked():
    with pytest.raises(cd.TooLarge, match="up to order 128"):
        cd.transversals(np.zeros((129, 129), int))


def subcode(code, seconds):
    return cd.best_subcode(code, 4, seconds)


LARGE = {
    "transversals": (lambda: cd.mols(101), lambda squares, seconds: cd.transversals(squares, seconds=seconds)),
    "counted": (lambda: cd.mols(128, 1), lambda squares, seconds: cd.count_transversals(squares, seconds=seconds)),
    "mate": (
        lambda: cd.random_latin_square(128, 1),
        lambda square, seconds: cd.orthogonal_mate(square, seconds=seconds),
    ),
    "census": (lambda: 7, lambda order, seconds: cd.search_nets(order, 8, seconds=seconds)),
    "sampled nets": (lambda: 32, lambda order, seconds: cd.search_nets(order, seconds=seconds)),
    "target": (lambda: 1000, lambda length, seconds: cd.best_code(length, 40, seconds)),
    "subcode of one constraint": (lambda: cd.kwta_code(2**18), subcode),
    "subcode of an array": (lambda: cd.hypercube_code(512), subcode),
    "subcode of a plane": (lambda: cd.net_code(101), subcode),
    "subcode of a random code": (lambda: cd.random_code(2**18, 2**17, 6, seed=1), subcode),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_large_inputs_end_on_time(name, monkeypatch):
    """CPU time, less compiling, since the machine may be busy."""
    monkeypatch.setattr(census, "_finished", {})
    build, call = LARGE[name]
    given, seconds = build(), 0.5
    started = time.thread_time() - clock.paused
    with contextlib.suppress(cd.OutOfTime, cd.DoesNotExist):
        call(given, seconds)
    assert time.thread_time() - clock.paused - started < 2 * seconds + 1
