"""`verify` checks the distance of a code too large to list, with any constraints, by a proof."""

from pathlib import Path

import pytest

import codedesign as cd
from codedesign.catalog.checks.case import Case
from codedesign.catalog.checks.distances import distance
from codedesign_solvers.core import UNLIMITED
from tests.distance_codes import bch

CHECKSUM = cd.ConstraintCode(32, [(range(32), 16), ({point: point for point in range(32)}, cd.modulo(32))])


@pytest.mark.parametrize(("code", "expected"), [(bch(5, 3), 3), pytest.param(CHECKSUM, 4, marks=pytest.mark.slow)])
def test_a_true_distance_passes_and_a_greater_one_fails(code, expected):
    entry = cd.design(code)
    assert entry.distance == expected
    assert distance(Case(entry, Path(), False, UNLIMITED)) == (
        None,
        "a refutation of any closer pair, with its proof checked",
        False,
    )
    pair = cd.sample(code, 2, seed=0)
    false = {"distance": int((pair[0] != pair[1]).sum()), "witness": ["".join(map(str, word)) for word in pair]}
    assert "closer" in distance(Case(entry.model_copy(update=false), Path(), False, UNLIMITED)).fault
