"""The checkers of version 2 alone: they pass what is true, and nothing that is false."""

from itertools import product

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Solver
from codedesign_solvers.core import UNLIMITED, Constraint, System, in_order
from codedesign_solvers.distance import split_cases
from codedesign_solvers.proofs import Claim, Encoding, cases_fault, parity_fault
from codedesign_solvers.proofs.hints import short_equations, with_information_sets
from codedesign_solvers.structure import find_structure
from tests.distance_codes import checked_by, cyclic_wide_code, symmetric_code
from tests.oracles import brute_distance, brute_force, irregular_code, wide_code


def claim_with_tree(code, at_least):
    rows = in_order(set(code.constraints))
    plain = find_structure(System(code.length, tuple(row for row in rows if isinstance(row, Constraint))), UNLIMITED)
    search = split_cases(System(code.length, tuple(rows)), plain.families, at_least - 1, UNLIMITED)
    try:
        while True:
            next(search)
    except StopIteration as ended:
        cases, symmetries = ended.value
    return Claim(code.length, rows, [], symmetries, plain.covers, at_least, families=plain.families, cases=cases)


def proves(claim):
    if claim.fault() or cases_fault(claim, UNLIMITED):
        return False
    with Solver() as solver:
        for clause in Encoding(claim).clauses:
            solver.add(clause)
        return not solver.solve()


@pytest.mark.parametrize("make", [irregular_code, wide_code, symmetric_code, cyclic_wide_code])
def test_a_tree_and_its_formula_prove_just_the_true_bounds(make):
    for code in map(make, range(25)):
        if distance := brute_distance(brute_force(code)):
            for claimed in distance, distance + 1, distance + 2:
                claim = claim_with_tree(code, claimed)
                assert cases_fault(claim, UNLIMITED) is None
                claim = claim._replace(equations=short_equations(claim, [], UNLIMITED))
                assert proves(claim) == (claimed == distance), code.constraints


@pytest.mark.parametrize("k", ["0mod3", {0, 2}, (1, 2), 1, 2])
@pytest.mark.parametrize("shape", [(4, 3), (5, 3), (5, 4)])
def test_the_checker_follows_deep_symmetric_trees(shape, k):
    assert cases_fault(claim_with_tree(cd.net_code(*shape, k=k), 7), UNLIMITED) is None


@pytest.mark.parametrize("code", [cd.net_code(5, 3), cd.net_code(7, 5), cyclic_wide_code(1), cyclic_wide_code(13)])
def test_no_change_to_a_tree_proves_a_false_bound(code):
    distance, random = cd.minimum_distance(code).value, np.random.default_rng(0)
    claim = claim_with_tree(code, distance + 1)
    cases, open_lines = claim.cases, claim.cases[:, 2] == -1
    assert open_lines.any() and not proves(claim._replace(cases=cases[~open_lines]))
    assert not proves(claim_with_tree(code, distance)._replace(at_least=distance + 1))
    for reason in range(-1 - len(claim.symmetries), len(claim.constraints)):
        if reason != -1:
            changed = np.column_stack([cases[:, :2], np.where(open_lines, reason, cases[:, 2])])
            assert cases_fault(claim._replace(cases=changed), UNLIMITED)
    for _ in range(100):
        changed = cases[~open_lines].copy() if not open_lines.all() else cases[:0]
        changed.flat[random.integers(changed.size, size=2) if changed.size else []] += random.integers(-2, 3)
        assert not proves(claim._replace(cases=changed)) if (changed[:, 2] != -1).all() else True


def test_information_sets_prove_just_the_true_bounds():
    random, distances = np.random.default_rng(0), set()
    for length, share, parity in product(range(4, 15), (0.3, 0.5, 0.7, 1.1), (0, 1)):
        code = checked_by(random.integers(0, 2, (int(share * length), length)), parity)
        distances.add(distance := brute_distance(brute_force(code)))
        assert cd.minimum_distance(code).value == distance
        for claimed in None, 2, 3, 4, 5, 6:
            blank = Claim(length, in_order(set(code.constraints)), [], [], [], claimed)
            claim, true = with_information_sets(blank, UNLIMITED)[1], distance is None or (claimed or 99) <= distance
            if not code.system.contradictory:
                assert claim.fault() is None and (parity_fault(claim, UNLIMITED) is None) == true
            if not true:
                arbitrary = np.array_split(random.permutation(length), random.integers(1, 5))
                assert parity_fault(claim._replace(information_sets=[each.tolist() for each in arbitrary]), UNLIMITED)
    assert {None, 1, 2, 3, 4} <= distances
