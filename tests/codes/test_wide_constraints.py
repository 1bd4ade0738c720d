import itertools
import pickle

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.backends import Formula, Solver
from codedesign_solvers.core import System, normalised, sums_text
from codedesign_solvers.structure import merged, quotient
from tests.oracles import brute_force, shuffled, wide_code, wide_constraints


def every_word(length):
    return np.array(list(itertools.product((0, 1), repeat=length)), np.uint8)


@pytest.mark.parametrize("seed", range(150))
def test_each_form_of_a_constraint_has_the_words_that_were_asked_for(seed):
    length, constraints = wide_constraints(seed, 8)
    code, words = wide_code(seed, 8), every_word(length)
    asked = [
        all(test(sum(weight * word[point] for point, weight in weights.items())) for weights, _, test in constraints)
        for word in words.tolist()
    ]
    assert code.contains(words).tolist() == asked
    assert np.array_equal(brute_force(code), words[asked])
    assert System(length, tuple(map(normalised, code.constraints))).satisfied_by(words).tolist() == asked
    spelled = [(dict(zip(c.points, c.weights, strict=True)), sums_text(c)) for c in code.constraints]
    assert code == cd.ConstraintCode(length, spelled) == cd.ConstraintCode(length, code.constraints[::-1])
    assert code == pickle.loads(pickle.dumps(code))
    assert code.system.given({0: 1}).satisfied_by(words[len(words) // 2 :, 1:]).tolist() == asked[len(words) // 2 :]
    with Solver(Formula.of(code.system)) as solver:
        for word, wanted in list(zip(words.tolist(), asked, strict=True))[:: 1 + len(words) // 24]:
            assert solver.solve([point if bit else -point for point, bit in enumerate(word, 1)]) == wanted


def test_adders_encode_weights_too_varied_for_a_diagram():
    random = np.random.default_rng(1)
    weights = random.integers(-(2**40), 2**40, 40)
    words = random.integers(0, 2, (30, 40))
    sums = sorted((words @ weights).tolist())
    for k in (sums[8], sums[20]), set(sums[::3]), sums[4]:
        code = cd.ConstraintCode(40, [(dict(enumerate(weights)), k)])
        with Solver(Formula.of(code.system)) as solver:
            answers = [solver.solve([p if bit else -p for p, bit in enumerate(word, 1)]) for word in words]
        assert answers == code.contains(words).tolist()
        assert any(answers)


@pytest.mark.parametrize("seed", range(60))
def test_the_group_keeps_the_words_and_does_not_depend_on_the_labels(seed):
    code = wide_code(seed, 7)
    group, words = cd.automorphisms(code), brute_force(code)
    for permutation in group.generators:
        assert code.contains(words[:, permutation]).all()
    other = shuffled(code, seed)
    assert cd.automorphisms(other).order == group.order
    assert np.array_equal(brute_force(code.permuted(cd.equivalent(code, other).permutation)), brute_force(other))


@pytest.mark.parametrize(
    ("constraints", "order"),
    [
        ([({0: 2, 1: 1, 2: 1}, 2)], 2),
        ([({0: 1, 1: -1}, 0)], 2),
        ([({0: 1, 1: -1}, (0, None))], 1),
        ([({0: 1, 1: 4, 2: -2}, "0mod3")], 6),
        ([({0: 2, 1: 2}, 2), ([1, 2], 1)], 2),
    ],
)
def test_groups_see_through_signs_divisors_and_moduli(constraints, order):
    assert cd.automorphisms(cd.ConstraintCode(3, constraints)).order == order


def test_a_plain_constraint_has_one_fingerprint_however_it_is_written():
    forms = [(1, 3), (1, None), {1, 2, 3, 9}, "1..", "1-3", range(1, 4)]
    codes = {cd.ConstraintCode(4, [(points, k)]) for k in forms for points in ([0, 1, 2], {0: 1, 1: 1, 2: 1, 3: 0})}
    assert [code.constraints for code in codes] == [(((0, 1, 2), 1, 3),)]


@pytest.mark.parametrize(
    ("k", "message"),
    [
        ([0, 2], r"write \(0, 2\) or \{0, 2\}"),
        (np.array([0, 2]), "range or a set"),
        ((0, 1, 2), "a set such as"),
        (set(), "empty"),
        ("2..0", "backwards"),
        ("1mod0", "modulus must be at least 1"),
        ("two", "even, odd"),
        (1.5, "whole number"),
        ({-1, 1}, "at least 0"),
    ],
)
def test_an_unclear_k_is_refused(k, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.kwta_code(4, k)


def test_sums_that_could_overflow_are_refused():
    edge = cd.ConstraintCode(2, [({0: 2**59, 1: -(2**59)}, (None, -1))])
    assert edge.contains(every_word(2)).tolist() == [False, True, False, False]
    with pytest.raises(cd.TooLarge, match="overflow"):
        cd.ConstraintCode(2, [({0: 2**59, 1: -(2**59) - 1}, 0)])


@pytest.mark.parametrize("seed", range(150))
def test_merging_constraints_and_equal_points_keeps_the_words(seed):
    code = wide_code(seed, 8)
    reduced = quotient(merged(code.system))
    solutions = every_word(reduced.system.length)
    assert np.array_equal(solutions[reduced.system.satisfied_by(solutions)][:, reduced.variable_of], brute_force(code))


def test_a_point_whose_weight_is_the_modulus_is_not_tied():
    code = cd.ConstraintCode(3, [({0: 1, 1: -1, 2: 5}, cd.modulo(5))])
    assert quotient(code.system).variable_of.tolist() == [0, 0, 1]
