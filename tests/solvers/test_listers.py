"""Every listing engine on its own, against brute force and against each other."""

import pickle

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.core import UNLIMITED, pack, sort_words
from codedesign_solvers.listing import Problem, joining, plan_join
from codedesign_solvers.listing.backtracking import Backtracker
from codedesign_solvers.listing.by_sat import SatLister
from codedesign_solvers.listing.cover import CoverSearch
from codedesign_solvers.listing.joining import Joiner
from tests.oracles import brute_force, irregular_code, shuffled


def lattice(system):
    return Problem(system, UNLIMITED).lattice(1e9)


EXACT_ENGINES = [Backtracker, CoverSearch, lattice, lambda system: Joiner(plan_join(system))]


def all_words(lister):
    batches = [batch for part in range(lister.parts) for batch in lister.words(part, UNLIMITED)]
    return sort_words(np.concatenate(batches or [np.zeros((0, 1), np.uint64)]))


def planted_code(seed, length, constraints):
    random = np.random.default_rng(seed)
    word = random.integers(0, 2, length)
    lines = [random.choice(length, random.integers(3, 11), replace=False) for _ in range(constraints)]
    return cd.ConstraintCode(length, [(line, word[line].sum()) for line in lines])


def test_engines_match_brute_force():
    exact_codes = 0
    for seed in range(400):
        code = irregular_code(seed)
        expected = pack(brute_force(code))
        assert np.array_equal(all_words(Backtracker(code.system)), expected), seed
        if code.system.exact and code.constraints:
            exact_codes += 1
            for engine in EXACT_ENGINES[1:]:
                assert np.array_equal(all_words(engine(code.system)), expected), seed
    assert exact_codes > 80


@pytest.mark.parametrize("seed", range(12))
def test_engines_agree_where_the_search_is_split_into_parts(seed):
    system = planted_code(seed, 40, 15).system
    first, *others = (all_words(engine(system)) for engine in EXACT_ENGINES)
    assert len(first)
    assert all(np.array_equal(first, words) for words in others)
    assert Joiner(plan_join(system), listing=False).count(0, UNLIMITED) == len(first)


@pytest.mark.parametrize(("length", "constraints"), [(70, 42), (140, 105), (200, 160)])
def test_words_of_several_limbs(length, constraints):
    system = planted_code(1, length, constraints).system
    words = all_words(Backtracker(system))
    assert len(words)
    assert np.array_equal(words, all_words(lattice(system)))


def test_a_join_of_two_limbs_agrees_with_sat():
    system = shuffled(cd.net_code(9, classes=3, k=1)).system
    assert np.array_equal(all_words(Joiner(plan_join(system))), all_words(SatLister(system)))


def test_a_join_goes_on_where_a_full_batch_stopped_it(monkeypatch):
    system = cd.hypercube_code(5).system
    monkeypatch.setattr(joining, "BATCH_LIMBS", 7)
    assert np.array_equal(all_words(Joiner(plan_join(system))), all_words(Backtracker(system)))


def test_no_integer_solution_means_no_word():
    odd_cycle = cd.ConstraintCode(3, [([0, 1], 1), ([1, 2], 1), ([0, 2], 1)])
    assert len(all_words(lattice(odd_cycle.system))) == 0


@pytest.mark.parametrize("engine", EXACT_ENGINES)
def test_engines_can_be_sent_to_another_process(engine):
    lister = engine(cd.net_code(5, classes=3).system)
    copy = pickle.loads(pickle.dumps(lister))
    assert copy.signature == lister.signature
    assert len(all_words(copy)) == 130
