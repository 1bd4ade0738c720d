import pickle

import numpy as np
import pytest

import codedesign as cd
from codedesign.analysis import codebook_check
from tests.oracles import brute_distance

FANO = [np.roll([1, 1, 0, 1, 0, 0, 0], step) for step in range(7)]


@pytest.mark.parametrize("length", [3, 9, 70])
def test_facts_match_brute_force(length):
    words = np.random.default_rng(length).integers(0, 2, (30, length))[[*range(30), 4, 4, 9]]
    check, distinct = cd.check_codebook(words), np.unique(words, axis=0)
    assert (check.size, check.distance.value) == (len(distinct), brute_distance(distinct))
    assert check.weights == dict(zip(*np.unique(distinct.sum(axis=1), return_counts=True), strict=True))
    assert (words[check.witness[0]] != words[check.witness[1]]).sum() == check.distance.value
    assert len(check.duplicates) == 33 - len(distinct) and not check.ok
    assert all(first < later and (words[first] == words[later]).all() for first, later in check.duplicates)


def test_claims():
    assert cd.check_codebook(FANO, distance=3, size=7, weight=3, length=7).ok
    for claim in ({"distance": 5}, {"size": 6}, {"weight": 4}, {"length": 8}):
        assert not cd.check_codebook(FANO, **claim).ok
    assert [check.ok for check in cd.check_codebook(FANO + FANO[:1], distance=4).checks] == [False, False]


def test_standing(monkeypatch):
    assert "optimal" in pickle.loads(pickle.dumps(cd.check_codebook(FANO))).standing
    assert cd.check_codebook(FANO[:5]).standing == "2 short of the record in our copy of 28 November 2026"
    monkeypatch.setattr(codebook_check, "known_record", lambda *cell: cd.Record(4, None))
    assert cd.check_codebook(FANO[:5]).standing.startswith("1 above our copy of 28 November 2026;")


@pytest.mark.parametrize("count", [0, 1])
def test_fewer_than_two_words(count):
    check = cd.check_codebook(np.ones((count, 4), int), distance=2)
    assert check.ok and check.distance.value is check.witness is check.johnson is check.standing is None


def test_a_slow_bound_gives_way_to_the_time_limit():
    word = np.arange(112) % 2
    check = cd.check_codebook([word, np.r_[1 - word[:12], word[12:]]], seconds=0.05)
    assert check.delsarte is None


def test_running_out_of_time_settles_no_claim():
    words = np.random.default_rng(0).integers(0, 2, (30_000, 256))
    with pytest.raises(cd.OutOfTime):
        cd.check_codebook(words, distance=60, seconds=0)
