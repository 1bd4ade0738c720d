"""`maximize` and `minimize` against brute force, published values and CP-SAT."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.code import Objective
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.optimum import FINDERS, OPTIMISERS, branching, orbits, tuning
from codedesign_solvers.optimum.problem import Problem
from tests import optimum_cases as cases
from tests.oracles import brute_force, irregular_code, shuffled, wide_code


def objectives(length, seed):
    """Equal, small, too far apart for the relaxation to resolve, and real."""
    random = np.random.default_rng(seed)
    yield np.ones(length, int)
    yield random.integers(-3, 4, length)
    yield random.integers(0, 2, length) * 2**47 + random.integers(0, 3, length)
    yield random.normal(size=length)


@pytest.fixture(scope="module")
def small_codes():
    codes = [build(seed) for seed in range(40) for build in (wide_code, irregular_code)]
    graphs = [cases.random_graph(12, 0.3, seed).edges for seed in range(4)]
    codes += [cases.on_blocks(edges, k, "")[0] for edges in graphs for k in ((0, 1), (1, 2))]
    return [(code, brute_force(code)) for code in codes]


@pytest.mark.parametrize("method", ["auto", *OPTIMISERS.engines])
def test_every_engine_equals_brute_force(method, small_codes):
    answered = 0
    for seed, (code, words) in enumerate(small_codes[:: 4 if method in ("sat", *FINDERS) else 1]):
        for index, objective in enumerate(objectives(code.length, seed)):
            solve, pick = [(cd.maximize, max), (cd.minimize, min)][(seed // 2 + index) % 2]
            try:
                best = solve(code, objective, seconds=0.01 if method in FINDERS else None, method=method)
            except cd.InvalidInput as error:
                assert "does not apply" in str(error)
                continue
            truth = pick(words @ objective, default=None)
            answered += method in best.method or method in ("auto", *FINDERS)
            if method in FINDERS and not best.exact:
                assert truth is None or pick(truth, best.bound) == best.bound
                continue
            assert best.exact and best.empty == (truth is None) and best.value == best.bound
            assert best.value == (pytest.approx(truth, abs=1e-9) if index == 3 and len(words) else truth)
    assert answered >= 5


def cyclic_case(seed):
    """A system and gains that a shift keeps, on one or two cycles of points."""
    random = np.random.default_rng(seed)
    order, cycles = [(13, 1), (7, 2), (14, 1), (6, 2), (4, 3)][seed % 5]
    points, rows = np.arange(order * cycles).reshape(cycles, order), []
    for _ in range(random.integers(1, 4)):
        base = random.choice(points.size, random.integers(2, 6), replace=False)
        weights = random.choice([1, 1, 2, -1], len(base)) if seed % 3 == 2 else np.ones(len(base), int)
        k = (0, 1) if seed % 3 == 0 else [(None, 2), (1, None), {0, 2}, {0, 1, 3}, "even", (1, 2)][random.integers(6)]
        images = (np.roll(points, shift, axis=1).ravel()[base] for shift in range(order))
        rows += [(dict(zip(image, weights, strict=True)), k) for image in images]
    return cd.ConstraintCode(points.size, rows), random.integers(1 if seed % 3 == 0 else -3, 4, cycles).repeat(order)


@pytest.mark.parametrize("method", ["branching", "cliques"])
def test_branching_on_orbits_loses_no_best_word(method, monkeypatch):
    """Symmetry is used at every node, and after each step the bound still holds."""
    monkeypatch.setattr(orbits, "ends_within", lambda work, milliseconds: iter(()))
    monkeypatch.setattr(tuning, "SLICE_MILLISECONDS", 0)
    for seed in range(0, 150, 1 if method == "branching" else 3):
        code, gains = cyclic_case(seed)
        if code.system.contradictory or not all(code.system.through):
            continue
        problem, truth = Problem(code.system, gains, 0, UNLIMITED), max(brute_force(code) @ gains, default=None)
        for _ in OPTIMISERS.portfolio(problem, UNLIMITED, method, ()):
            assert truth is None or max(problem.bound, problem.value) >= truth
        assert problem.closed and (None if problem.word is None else problem.value) == truth


@pytest.mark.parametrize(
    ("build", "value"),
    [
        (lambda: cases.arc(2, 7, 3), 15),
        (lambda: cases.arc(3, 4, 2), 17),
        (lambda: cases.blocking_set(4), 7),
        (lambda: cases.blocking_set(7), 12),
        (lambda: cases.on_blocks(cd.projective_space(2, 8).lines, {0, 2}, "max"), 10),
        (lambda: cases.dominating_set(cases.queen_graph(8)), 5),
        (lambda: cases.queens(8, torus=True), 6),
    ],
    ids=["3-arc", "cap", "Baer subplane", "blocking set", "hyperoval", "dominating queens", "queens on a torus"],
)
def test_published_values(build, value):
    code, _, sense = build()
    for each in code, shuffled(code, 1):
        best = cases.solve((each, None, sense))
        assert (best.value, best.bound, best.exact, best.word.sum()) == (value, value, True, value)
        assert best.word in each


@pytest.mark.parametrize(
    "build",
    [
        lambda seed: cases.knapsack(25, 3, seed),
        lambda seed: cases.set_system(20, 80, 4, 1, "min", seed),
        lambda seed: cases.set_system(25, 70, 4, (1, 2), "max", seed),
        lambda seed: cases.independent_set(cases.random_graph(70, 0.1, seed), np.arange(70) % 9),
    ],
    ids=["knapsack", "partition", "double cover", "independent set"],
)
def test_equals_cp_sat_past_brute_force(build):
    pytest.importorskip("ortools")
    value, proved, _ = cases.cp_sat(build(0), 60)
    assert proved and cases.solve(build(0)).value == cases.solve(build(0), method="branching").value == value


@pytest.mark.parametrize("length", [40, 64, 65, 129])
def test_the_lightest_word_of_a_linear_code(length):
    redundancy = np.random.default_rng(length).integers(2, size=(12, length - 12))
    words = brute_force(cd.kwta_code(12, (1, 12))) @ np.hstack([np.eye(12, dtype=int), redundancy]) % 2
    code = cd.parity_code(np.hstack([redundancy.T, np.eye(length - 12, dtype=int)]))
    code = cd.add_constraints(code, [(range(length), (1, None))])
    for objective, method in itertools.product(objectives(length, 0), ["parities", "branching"]):
        if objective.max() < 2**47:
            assert cd.minimize(code, objective, method=method).value == pytest.approx((words @ objective).min())


def test_a_prescribed_group_and_a_code_with_an_objective_of_its_own():
    assert cd.maximize(cd.design_code(2, 13, 3, (0, 1), group="cyclic:13")).value == 26
    code = cd.fixed_by(cd.hypercube_code(4), [np.arange(16).reshape(4, 4).T.ravel()])
    assert cd.maximize(code, np.arange(16).reshape(4, 4) ** 2).value == (brute_force(code) @ np.arange(16) ** 2).max()
    own = cd.ConstraintCode(3, [([0, 1, 2], 1)], objective=Objective((5, -2, 7), 100))
    assert (cd.minimize(own).value, cd.maximize(own).value, cd.maximize(own, {1: 4}).value) == (98, 107, 4)


def test_more_constraints_than_the_relaxation_holds(monkeypatch):
    monkeypatch.setattr(branching, "MOST_EQUATIONS", 12)
    assert cases.solve(cases.arc(2, 4, 2), method="branching").value == 6


def test_numbers_at_the_limits():
    code = cd.ConstraintCode(3, [({0: 2**58, 1: 2**58 + 1, 2: 2**58 + 2}, (0, 2**59 + 2))])
    assert cd.maximize(code, [2**50, 2**50 + 1, 2**51 - 1]).value == 3 * 2**50 - 1
    assert cd.maximize(code, [10**30, 2 * 10**30, 0]).value == 3 * 10**30
    with pytest.raises(cd.TooLarge, match=r"2\*\*52"):
        cd.maximize(code, [2**50, 2**50 + 1, 2**51])
    with pytest.raises(cd.TooLarge, match="1e300"):
        cd.maximize(code, [1e308, 1e308, 0.5])
    assert cd.maximize(code, [5e-324, 1e-323, 0]).word.tolist() == [1, 1, 0]
    assert cd.maximize(code, [Fraction(1, 3)] * 3).value == pytest.approx(2 / 3)


@pytest.mark.parametrize("penalty", [1e9, 1e18, 1e300])
def test_a_huge_penalty_does_not_drown_the_other_values(penalty):
    code, random = cd.hypercube_code(6, k=1), np.random.default_rng(0)
    costs = np.where(random.random(36) < 0.3, penalty, random.random(36))
    assert cd.minimize(code, costs).value == pytest.approx((np.asarray(cd.codewords(code)) @ costs).min(), abs=1e-9)


def test_real_ties_do_not_have_to_be_listed():
    values = np.where(np.random.default_rng(0).random(900) < 0.5, math.pi, math.e)
    assert cd.maximize(cd.hypercube_code(30, k=1), values).value == pytest.approx(30 * math.pi)


def test_an_empty_code_differs_from_running_out_of_time():
    empty, late = cd.maximize("net:5:6"), cd.minimize("net:13:9", seconds=0)
    assert (empty.value, empty.word, empty.bound, empty.exact, empty.empty) == (None, None, None, True, True)
    assert (late.value, late.word, late.bound, late.exact, late.empty) == (None, None, 0, False, False)
    assert "no words" in repr(empty) and "at least 0" in repr(late)
    best = cases.solve(cases.arc(4, 3, 2), seconds=0.3)
    assert not best.exact and (best.value or 0) <= 20 < best.bound


@pytest.mark.parametrize("objective", [[1, 2], [1, 2, 3, math.nan], "1234", {4: 1}, [1, 2, 3, None], object(), 1])
def test_a_bad_objective_is_refused(objective):
    with pytest.raises(cd.InvalidInput, match="objective"):
        cd.maximize("kwta:4", objective)


def test_a_method_that_may_never_end_needs_seconds():
    with pytest.raises(cd.InvalidInput, match="give it seconds"):
        cd.maximize("kwta:4", method="local")
