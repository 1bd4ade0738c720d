"""Each public call on designs, layouts and searches explains its parameters, and refuses nonsense in its own words."""

import contextlib
import inspect

import numpy as np
import pytest

import codedesign as cd

SQUARE, NET, PLANE, CODE = cd.mols(3, 1), cd.net(3), cd.projective_plane(2), cd.hypercube_code(3)
CALLS = [
    *((call, SQUARE) for call in (cd.check_latin, cd.check_mols, cd.is_latin, cd.are_orthogonal, cd.Net.from_squares)),
    *((call, SQUARE) for call in (cd.transversals, cd.count_transversals, cd.orthogonal_mate)),
    *((call, 3) for call in (cd.main_classes, cd.mols, cd.mols_construction, cd.orthogonal_array, cd.net, NET.select)),
    *((call, 3) for call in (cd.plane_kinds, cd.projective_plane, cd.random_latin_square, cd.Die, PLANE.net)),
    *((call, CODE) for call in (cd.estimate_layout, cd.floor_plan, cd.stable_states)),
    (cd.Net, NET.lines),
    (cd.Net.from_orthogonal_array, NET.orthogonal_array()),
    (cd.ProjectivePlane, PLANE.lines),
    (cd.ProjectivePlane.from_net, NET),
    (PLANE.isomorphism, PLANE),
    (PLANE.is_isomorphic, PLANE),
    (cd.Die().fit, cd.estimate_layout(CODE)),
    (cd.Die().largest, "net", 3),
    (cd.layout_formula, "net", 3),
    (cd.inequivalent_nets, 3, 3),
    (cd.search_nets, 2),
    (cd.best_subcode, CODE, 4),
    (cd.best_code, 4, 2),
    (cd.random_study, 6, 3),
    (cd.repeat_probabilities, 8, 3, 2),
]
NONSENSE = [None, "x", 2.5, np.nan, object(), [], {1: 2}, np.array(3), np.array([1.5, 2]), b"ab", 1j, -1, len]


@pytest.mark.parametrize("case", CALLS, ids=lambda case: case[0].__qualname__)
def test_every_parameter(case):
    call, *arguments = case
    signature = inspect.signature(call)
    for name in signature.parameters:
        assert f"`{name}`" in call.__doc__
        good = signature.bind(*arguments).arguments
        with pytest.raises(cd.InvalidInput):
            call(**{**good, name: object()})
        for value in NONSENSE:
            with contextlib.suppress(cd.CodeDesignError):
                call(**{**good, name: value})
