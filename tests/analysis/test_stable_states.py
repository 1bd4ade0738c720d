import itertools
import math
import pickle

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.decoding import stability
from tests.oracles import brute_force, irregular_code, shuffled


def stable_by_definition(code):
    words = brute_force(cd.ConstraintCode(code.length, []))
    incidence = code.system.incidence().astype(float)
    weights = np.diag(incidence.sum(axis=0)) - incidence.T @ incidence
    thresholds = (2 * code.system.low - incidence.sum(axis=1)) @ incidence
    signs = 2.0 * words - 1
    return words[(signs * (signs @ weights + thresholds) > 0).all(axis=1)]


def test_agrees_with_the_definition():
    spurious = 0
    for seed in range(300):
        drawn = irregular_code(seed)
        code = cd.ConstraintCode(drawn.length, [(points, low) for points, low, _ in drawn.constraints])
        states = cd.stable_states(code)
        assert np.array_equal(states, stable_by_definition(code)), seed
        if all(code.system.through):
            assert np.array_equal(states[states.is_codeword], brute_force(code)), seed
        assert not code.contains(np.asarray(states.spurious)).any()
        spurious += len(states.spurious)
    assert spurious > 20


@pytest.mark.parametrize(
    ("order", "classes", "stable", "codewords"), [(4, 2, 90, 90), (4, 3, 188, 12), (5, 3, 2755, 130), (4, 5, 12870, 0)]
)
def test_nets(order, classes, stable, codewords):
    states = cd.stable_states(shuffled(cd.net_code(order, classes)))
    assert (len(states), len(states.spurious)) == (stable, stable - codewords)
    assert pickle.loads(pickle.dumps(states)).spurious == states.spurious


@pytest.mark.parametrize(("limit", "value"), [("STABILITY_STEPS_A_SLICE", 30), ("STABILITY_STATES_A_SLICE", 130)])
@pytest.mark.parametrize("k", [1, 2])
def test_slices_lose_and_repeat_nothing(monkeypatch, limit, value, k):
    monkeypatch.setattr(stability, limit, value)
    code = cd.net_code(4, 5, k=k)
    assert np.array_equal(cd.stable_states(code), stable_by_definition(code))


@pytest.mark.parametrize("k", [0, 1, 2, 39, 40])
def test_the_largest_fields_on_the_most_points(k):
    states = cd.stable_states(cd.ConstraintCode(40, [(range(40), k)] * 2048))
    assert np.array_equal(states, cd.codewords(cd.kwta_code(40, k)))


@pytest.mark.slow
def test_the_largest_network_is_the_product_of_its_parts():
    parts = [cd.random_code(10, 512, 4, k=1, seed=seed) for seed in range(4)]
    moved = [(np.add(c.points, 10 * place), c.low) for place, part in enumerate(parts) for c in part.constraints]
    expected = [np.concatenate(each) for each in itertools.product(*map(stable_by_definition, parts))]
    assert len(expected) > 1 and np.array_equal(cd.stable_states(cd.ConstraintCode(40, moved)), expected)


@pytest.mark.parametrize(("length", "k"), [(1, 1), (2, 1), (6, 3), (7, 3), (24, 1), (24, 12)])
def test_a_study_of_the_most_constraints(length, k):
    (trial,) = cd.random_study(length, 256, length, k, trials=1).trials[256].tolist()
    assert trial == (math.comb(length, k), 2 * (length > 1), length)


def test_refusals(monkeypatch):
    with pytest.raises(cd.TooLarge, match="up to 40 points"):
        cd.stable_states(cd.net_code(7, 4))
    with pytest.raises(cd.InvalidInput, match="exact k"):
        cd.stable_states(cd.hypercube_code(4, k=(0, 2)))
    monkeypatch.setattr("codedesign.analysis.stable_states.MAX_STATES", 1000)
    with pytest.raises(cd.TooLarge, match="more than 1,000"):
        cd.stable_states(cd.kwta_code(40))
