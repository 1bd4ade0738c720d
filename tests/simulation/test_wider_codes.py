"""Simulations of codes with weights, sets, residues, parities and prescribed groups."""

import pytest

import codedesign as cd
from tests.oracles import brute_force, wide_code


def test_maximum_likelihood_on_any_constraints():
    """On the symmetric channel the error rate is the same however ties are broken."""
    for seed in range(25):
        code = wide_code(seed, 8)
        if not len(words := brute_force(code)):
            with pytest.raises(cd.InvalidInput, match="no words"):
                cd.simulate(code, bsc=0.1)
            continue
        flips = (brute_force(cd.ConstraintCode(code.length, []))[:, None] != words).sum(axis=2).min(axis=1)
        truth = 1 - (0.1**flips * 0.9 ** (code.length - flips)).sum() / len(words)
        (point,) = cd.simulate(code, bsc=0.1, decoders="ml", words=4000, errors=None, confidence=0.9999)
        assert point.word.low - 1e-12 <= truth <= point.word.high and not point.non_codewords


def test_the_networks_are_left_out_for_constraints_that_they_do_not_take():
    code = cd.ConstraintCode(6, [(range(6), "even")])
    assert list(cd.simulate(code, 0.8).decoders) == ["ml"]
    with pytest.raises(cd.InvalidInput, match="set of sums"):
        cd.simulate(code, 0.8, decoders="hopfield")
