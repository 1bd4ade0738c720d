import dataclasses
import hashlib
import pickle

import networkx
import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.structure import find_array, find_net
from tests.oracles import brute_force, irregular_code, shuffled


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        (([0, 1, 1], 1), "constraint 0: it repeats point 1"),
        (([0, 4], 1), "from 0 to 3, not 4"),
        (([-1], 1), "from 0 to 3, not -1"),
        (([0.5], 1), "whole number"),
        (([0, 1], (2, 1)), "backwards"),
        (([0, 1], -1), "k must be at least 0"),
        ([0, 1, 2], "pair"),
        ((3, 1), "pair"),
    ],
)
def test_bad_constraints(constraint, message):
    with pytest.raises(ValueError, match=message) as error:
        cd.ConstraintCode(4, [constraint])
    assert isinstance(error.value, cd.CodeDesignError)


def test_a_code_is_its_constraints():
    code = cd.ConstraintCode(np.int64(4), [(np.array([2, 0]), np.int8(1)), ({1, 3}, (0, 9))], name="mine")
    same = cd.ConstraintCode(4, [([1, 3], (0, 2)), ([0, 2], 1)])
    assert len({code, same, pickle.loads(pickle.dumps(code))}) == 1
    assert code != cd.ConstraintCode(5, code.constraints)
    with pytest.raises(dataclasses.FrozenInstanceError):
        code.name = "other"


def test_the_fingerprint_never_changes():
    code = cd.ConstraintCode(3, [([2, 1], (0, 5)), ([0, 1], 1)])
    assert code.fingerprint == hashlib.sha256(b"[3,[[[0,1],1,1],[[1,2],0,2]]]").hexdigest()


def test_membership():
    code = cd.kwta_code(4)
    assert all(word in code for word in ([0, 1, 1, 0], "0110", np.array([True, True, False, False])))
    assert not any(word in code for word in ([0, 1, 1, 1], [1, 1]))


def test_fixing_points_keeps_exactly_the_words_that_agree():
    for seed in range(100):
        code = irregular_code(seed, 8)
        if code.length > 2:
            words = brute_force(code)
            rest = cd.ConstraintCode(code.length - 2, code.system.given({0: 1, 1: 0}).constraints)
            assert np.array_equal(brute_force(rest), words[(words[:, 0] == 1) & (words[:, 1] == 0), 2:]), seed


@pytest.mark.parametrize(
    "build",
    [
        lambda: cd.hypercube_code(1000, 4),
        lambda: cd.hypercube_code(2, 10**12),
        lambda: cd.net_code(10**6, 3),
        lambda: cd.net_code(509),
        lambda: cd.kwta_code(10**12),
        lambda: cd.random_code(100, 10**12, 4),
    ],
)
def test_oversized_codes_are_refused(build):
    with pytest.raises(cd.TooLarge):
        build()


def test_families():
    assert cd.hypercube_code(5) == cd.net_code(5, classes=2) == cd.array_code((5, 5), k=2)
    assert cd.random_code(16, 9, 4, seed=1) == cd.random_code(16, 9, 4, seed=1) != cd.random_code(16, 9, 4, seed=2)
    assert cd.hypercube_code(2).grid("1001") == "1 0\n0 1"


def test_graphs():
    code = cd.hypercube_code(3)
    rook = networkx.cartesian_product(networkx.complete_graph(3), networkx.complete_graph(3))
    assert networkx.is_isomorphic(code.constraint_graph(), rook)
    assert set(code.incidence_graph()["constraint", 0]) == {("point", 0), ("point", 1), ("point", 2)}


@pytest.mark.parametrize("shape", [(5,), (4, 6), (3, 4, 5), (2, 2, 2, 2)])
def test_arrays_are_recognised_in_any_order(shape):
    code = shuffled(cd.array_code(shape))
    assert sorted(find_array(code.system).points.shape) == sorted(shape)
    assert find_array(cd.ConstraintCode(code.length, code.constraints[1:]).system) is None


def test_nets_are_recognised_in_any_order():
    assert len(find_net(shuffled(cd.net_code(8, 5)).system)) == 5
    assert find_net(cd.hypercube_code(4, 3).system) is None
    assert find_array(cd.net_code(8, 3).system) is None


def test_a_codebook_keeps_long_words_as_given():
    words = np.random.default_rng(1).integers(0, 2, (9, 131))
    book = cd.Codebook.from_words(words)
    assert np.array_equal(book, words)
    assert np.array_equal(list(book), words)
    assert np.array_equal(book.weights, words.sum(axis=1))
    assert words[3] in book
    assert 1 - words[3] not in book
    with pytest.raises(cd.InvalidInput, match="row 1 has 2 bits"):
        cd.Codebook.from_words(["011", "01"])
