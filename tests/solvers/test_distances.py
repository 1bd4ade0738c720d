"""Each engine alone, since in the portfolio a sound one could hide a faulty one."""

from itertools import islice

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from codedesign_solvers.core import UNLIMITED, System
from codedesign_solvers.distance import Bracket, engines, trades
from codedesign_solvers.distance.two_copies import by_two_copies
from codedesign_solvers.distance.witnesses import wander
from codedesign_solvers.proofs import Claim, Encoding, prover
from codedesign_solvers.structure import find_structure, tightened
from tests.oracles import brute_distance, brute_force, irregular_code
from tests.reference import build, rows_with


def symmetric_code(seed):
    """Return a small array, or the cyclic shifts of a few constraints, often with ranges."""
    random = np.random.default_rng(seed)

    def bounds(size):
        low = int(random.integers(1, size))
        return low, low + int(random.random() < 0.4)

    if seed % 3 == 0:
        rows, columns = random.integers(2, 4, 2)
        return cd.array_code((rows, columns), per_axis=[bounds(columns), bounds(rows)])
    length, stride = int(random.choice([6, 8, 10])), int(random.integers(1, 3))
    blocks = [random.choice(length, random.integers(2, 6), replace=False) for _ in range(random.integers(1, 3))]
    based = [(block, bounds(len(block))) for block in blocks]
    shifts = range(0, length, stride)
    return cd.ConstraintCode(length, [((block + shift) % length, k) for block, k in based for shift in shifts])


@pytest.fixture(scope="module")
def cases():
    codes = [irregular_code(seed, max_length=8) for seed in range(50)] + list(map(symmetric_code, range(80)))
    return [(code, brute_force(code)) for code in codes]


def settle(work, bracket):
    for _ in work:
        if bracket.closed:
            break
    return bracket.upper


@pytest.mark.parametrize("symmetric", [False, True])
def test_trade_search_alone(cases, symmetric, monkeypatch):
    monkeypatch.setattr(trades, "_PLAIN_MILLISECONDS", -1 if symmetric else np.inf)
    for code, words in cases:
        if not code.system.contradictory and (len(words) > 1 or code.length < 6):  # else every trade must be tried
            bracket = Bracket()
            found = settle(trades.by_trades(find_structure(code.system, UNLIMITED), bracket, UNLIMITED), bracket)
            assert found == brute_distance(words), code.constraints


def test_two_copy_sat_alone(cases):
    for code, words in cases:
        bracket = Bracket()
        assert settle(by_two_copies(code.system, bracket), bracket) == brute_distance(words)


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
    structure = find_structure(build(row).system, UNLIMITED)
    search = trades.TradeSearch(structure.system, structure.families, UNLIMITED)
    sizes = (size for size in range(2, 20, 2) if any(moves is not None for _, moves in search.trades(size)))
    assert next(sizes) == row["smallest_trade"]


@pytest.mark.parametrize(
    ("search", "classes", "at_most"),
    [(wander, 4, 169), (lambda system, bracket: engines._by_quotients(system, bracket, UNLIMITED), 10, 26)],
)
def test_upper_bounds_come_with_codewords(search, classes, at_most):
    code, bracket = cd.net_code(13, classes), Bracket()
    for _ in islice(search(code.system, bracket), 100_000):
        if bracket.upper:
            break
    assert 0 < bracket.upper <= at_most and code.contains(bracket.pair).all()


def test_a_claims_formula_is_satisfiable_exactly_when_the_claim_is_false(cases):
    verdicts = set()
    for code, words in cases:
        system = System(code.length, tuple(sorted(set(code.constraints))))
        blank = Claim(code.length, list(system.constraints), [], [], find_structure(system, UNLIMITED).covers)
        blank = blank._replace(symmetries=list(map(list, prover._stabiliser_chain(system, blank.order, UNLIMITED))))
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
