import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import codedesign as cd
from codedesign.search import targets
from codedesign.search.target_candidates import Layout
from codedesign.search.target_result import laid_out

STORED = Path(__file__).parents[1] / "stored" / "best-code-v1.jsonl"


def search(length, distance, effort, **options):
    return cd.best_code(length, distance, None, effort=effort, **options)


def contents(found):
    return found.code, found.size, found.distance, found.witness.tolist(), found.origin, found.tried


def check_by_brute_force(found):
    length = found.code.length
    every = (np.arange(2**length)[:, None] >> np.arange(length) & 1).astype(np.uint8)
    numbers = np.flatnonzero(found.code.contains(every))
    apart = np.bitwise_count(numbers[:, None] ^ numbers)
    assert (found.size, found.distance) == (len(numbers), apart[apart > 0].min())
    assert found.code.contains(found.witness).all() and np.not_equal(*found.witness).sum() == found.distance


@pytest.mark.parametrize(
    ("length", "distance"),
    [(1, 1), (2, 2), (3, 3), (5, 1), (7, 3), (9, 2), (9, 4), (11, 5), (12, 9), (13, 4), (13, 6), (14, 7), (15, 15)],
)
def test_small_targets_by_brute_force(length, distance):
    found = search(np.int64(length), distance, 20, workers=1)
    assert found.code.length == length and found.distance >= distance
    check_by_brute_force(found)


def test_repeats_and_blocks_by_brute_force():
    check_by_brute_force(laid_out(search(3, 2, 1), Layout(2, 3)))


def test_the_longest_targets():
    assert cd.best_code(1024, 2).size == math.comb(1024, 512)
    found = search(1024, 1023, 1)
    assert (found.size, found.optimal, found.distance) == (2, True, 1024)


@pytest.mark.parametrize(("length", "distance"), [(4, 2), (5, 2), (5, 3), (6, 3), (6, 4), (7, 5)])
def test_no_random_code_passes_the_bound_that_proves_a_code_largest(length, distance):
    random, ceiling = np.random.default_rng(length), targets._ceiling(length, distance)
    every = np.arange(2**length)
    for _ in range(300):
        words, inside = every, random.integers(2**length, size=2)
        for points in random.integers(2**length, size=random.integers(1, 6)):
            ones = np.bitwise_count(inside & points)
            words = words[np.isin(np.bitwise_count(words & points), range(ones.min(), ones.max() + 1))]
        apart = np.bitwise_count(words[:, None] ^ words)
        assert len(words) <= ceiling or apart[apart > 0].min() < distance


def test_what_is_proved_largest():
    assert [cd.best_code(*target).size for target in [(20, 1), (20, 2), (9, 9)]] == [2**20, math.comb(20, 10), 2]
    assert cd.best_code(20, 2).optimal and not search(16, 4, 3).optimal


@pytest.mark.parametrize(
    ("length", "distance", "least"),
    [
        (36, 6, 40_000),
        pytest.param(49, 8, 50_000, marks=pytest.mark.slow),
        pytest.param(49, 10, 4844, marks=pytest.mark.slow),
    ],
)
def test_it_matches_or_beats_the_best_nets(length, distance, least):
    found = search(length, distance, 16 if distance < 10 else 40)
    words = cd.codewords(found.code)
    assert found.size == len(words) >= least
    assert cd.minimum_distance(cd.Codebook(words.packed, length)).value == found.distance >= distance


def test_a_long_target_is_built_from_short_codes():
    found = search(203, 12, 8)
    assert found.code.length == 203 and found.distance >= 12 and found.size == cd.count(found.code)


def test_no_time_still_gives_a_code():
    found = pickle.loads(pickle.dumps(cd.best_code(14, 4, seconds=0)))
    check_by_brute_force(found)


def test_the_same_result_on_threads_and_on_a_cluster(scheduler):
    alone = contents(search(18, 6, 25, seed=3, workers=1))
    assert contents(search(18, 6, 25, seed=3, workers=3)) == alone
    with cd.cluster(scheduler) as executor:
        assert contents(search(18, 6, 25, seed=3, executor=executor)) == alone


def test_resuming_from_a_cut_journal(monkeypatch):
    whole, journal = search(18, 6, 25, journal="run.jsonl"), Path("run.jsonl")
    lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(lines[:-3]) + lines[-3][:20])
    measured, record = [], targets._record
    monkeypatch.setattr(targets, "_record", lambda *arguments: measured.append(1) or record(*arguments))
    assert contents(search(18, 6, 25, journal=journal)) == contents(whole)
    assert len(measured) == 3
    with pytest.raises(cd.InvalidInput, match="another seed"):
        search(18, 6, 25, seed=1, journal=journal)


def test_a_stored_journal_opens(monkeypatch):
    Path("run.jsonl").write_bytes(STORED.read_bytes())
    monkeypatch.setattr(targets, "_record", None)
    check_by_brute_force(search(10, 4, 4, journal="run.jsonl"))


@pytest.mark.parametrize("arguments", [(0, 1), (8, 9), (8, 0), (8.5, 2), (10**9, 4), (8, 4, None), (8, 4, -1)])
def test_bad_input(arguments):
    with pytest.raises(cd.InvalidInput):
        cd.best_code(*arguments)


def test_the_command(run):
    found = run("best-code", 13, 5, "--effort", 12, "--out", "code.opb", "--json").json
    assert run("count", "code.opb", "--json").json == {"length": 13, "size": found["size"]}
    assert cd.minimum_distance(cd.read_code("code.opb")).value == found["distance"] >= 5
    assert "proved largest  yes" in run("best-code", 8, 2).out
    assert run("best-code", 8, 9).status == 2
