"""Each engine alone, since in the portfolio a sound one could hide a faulty one."""

from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from codedesign_solvers.core import UNLIMITED, in_order
from codedesign_solvers.distance import Bracket, narrow, trade_cases, trades, tuning
from codedesign_solvers.distance.problem import pose
from codedesign_solvers.proofs import Claim, Encoding
from codedesign_solvers.proofs.hints import stabiliser_chain
from codedesign_solvers.structure import find_structure, tightened
from tests.distance_codes import cyclic_wide_code, symmetric_code
from tests.oracles import brute_distance, brute_force, irregular_code, wide_code
from tests.reference import build, rows_with


@pytest.fixture(scope="module")
def cases():
    codes = [irregular_code(seed, max_length=8) for seed in range(50)] + list(map(symmetric_code, range(80)))
    return [(code, brute_force(code)) for code in codes]


@pytest.fixture(scope="module")
def wide_cases():
    codes = [wide_code(seed, max_length=9) for seed in range(80)] + list(map(cyclic_wide_code, range(40)))
    return [(code, brute_force(code)) for code in codes]


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("split", [False, True])
def test_trade_search_alone(cases, wide_cases, symmetric, split, monkeypatch):
    monkeypatch.setattr(tuning, "WORTH_SYMMETRY", -1 if symmetric else np.inf)
    if split:  # every case is cut short after a node or two
        monkeypatch.setattr(trade_cases, "SLICE_STEPS", 40)
        monkeypatch.setattr(tuning, "LONGEST_CASE", 1e-9)
    for code, words in (cases + wide_cases)[:: 1 + split]:
        if (brute_distance(words) or code.length) < (5 if code.system.plain else 4):  # else trades abound
            assert cd.minimum_distance(code, method="trades").value == brute_distance(words), code.constraints


@pytest.mark.parametrize("method", ["auto", "sat", "listing"])
def test_other_engines_alone(cases, wide_cases, method):
    for code, words in cases + wide_cases:
        assert cd.minimum_distance(code, method=method).value == brute_distance(words), code.constraints


def test_splitting_cases_loses_no_trade(monkeypatch):
    def found():
        search = trades.TradeSearch(pose(cd.net_code(5, 3).system, Bracket(), UNLIMITED), UNLIMITED)
        search.prepare()
        return sorted(sorted(moves.tolist()) for _, moves in search.trades(6) if moves is not None)

    monkeypatch.setattr(tuning, "SYMMETRIC_LENGTH", 0)
    whole = found()
    monkeypatch.setattr(trade_cases, "SLICE_STEPS", 100)
    monkeypatch.setattr(tuning, "LONGEST_CASE", 1e-9)
    monkeypatch.setattr(tuning, "WORTH_WORKERS", 0)
    triples, sums = np.array(list(combinations(range(25), 3))), cd.net_code(5, 3).system.incidence()
    alike = Counter(map(bytes, sums.T[triples].sum(axis=1)))
    assert found() == whole and len(whole) == sum(count * (count - 1) // 2 for count in alike.values()) > 0


def test_counting_arguments_lose_no_word(cases):
    narrowed = 0
    for code, words in cases:
        structure = find_structure(code.system, UNLIMITED)
        assert structure.bound <= (brute_distance(words) or np.inf)
        system = tightened(structure)
        assert np.array_equal(brute_force(system), words)
        narrowed += system != structure.system
    assert narrowed > 5


@pytest.mark.parametrize("row", rows_with("smallest_trade", slow=lambda row: row["order"] > 8))
def test_smallest_trades(row):
    search = trades.TradeSearch(pose(build(row).system, Bracket(), UNLIMITED), UNLIMITED)
    sizes = (size for size in range(2, 20, 2) if any(moves is not None for _, moves in search.trades(size)))
    assert next(sizes) == row["smallest_trade"]


def test_symmetric_words_give_an_upper_bound():
    code, bracket = cd.net_code(13, 10), Bracket()
    for _ in islice(narrow(code.system, bracket, UNLIMITED, "quotients"), 100_000):
        if bracket.upper:
            break
    assert 0 < bracket.upper <= 26 and code.contains(bracket.pair).all()


def test_a_claims_formula_is_satisfiable_exactly_when_the_claim_is_false(cases, wide_cases):
    verdicts = set()
    for code, words in cases + wide_cases:
        system = cd.ConstraintCode(code.length, in_order(set(code.constraints))).system
        covers = find_structure(system, UNLIMITED).covers if system.plain else []
        blank = Claim(code.length, list(system.rows), [], [], covers)
        blank = blank._replace(symmetries=list(map(list, stabiliser_chain(blank, UNLIMITED))))
        distances = (words[:, None] != words[None]).sum(axis=2)
        claims = {(): len(words) > 0}
        if len(words):
            claims[(0,)] = len(words) > 1
        for rank, distance in enumerate(np.unique(distances)[1:3]):
            claims[tuple(np.argwhere(distances == distance)[0])] = rank > 0
        for rows, false in claims.items():
            claim = blank._replace(words=words[list(rows)].tolist())
            if claim.fault():
                assert false and len(rows) == 1
                continue
            with Solver() as solver:
                for clause in Encoding(claim).clauses:
                    solver.add(clause)
                assert solver.solve() == false, claim
            verdicts.add((len(rows), false))
    assert len(verdicts) == 6
