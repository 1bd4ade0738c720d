import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import codedesign as cd
from codedesign.codes.code import require_code
from tests.oracles import brute_force


def test_every_form_of_a_plane_gives_one_code():
    plane, expected = cd.projective_plane(3), cd.incidence_code(cd.projective_space(2, 3), {1, 2})
    matrix = expected.system.incidence()
    for structure in [
        plane,
        plane.lines,
        plane.lines.tolist(),
        map(set, plane.lines.tolist()),
        matrix,
        matrix.astype(bool),
        matrix.astype(float).tolist(),
        sparse.coo_array(matrix),
        pd.DataFrame(matrix),
        ["".join(map(str, row)) for row in matrix],
    ]:
        assert cd.incidence_code(structure, {1, 2}) == expected
    assert cd.incidence_code(matrix.T, {1, 2}, dual=True) == expected
    assert cd.incidence_code(cd.net(5, 3)) == cd.net_code(5, 3)
    assert cd.incidence_code(cd.affine_space(2, 4)) == cd.net_code(4, 5)


def test_graphs():
    petersen = nx.petersen_graph()
    assert cd.count(cd.incidence_code(petersen, (0, 1))) == 76  # independent sets
    assert cd.count(cd.incidence_code(petersen, 1, dual=True)) == 6  # perfect matchings
    assert cd.count(cd.incidence_code(nx.hypercube_graph(3), 1, form="balls")) == 4  # perfect codes
    assert cd.count(cd.incidence_code(nx.cycle_graph(8), 1, form="neighbours")) == 4
    assert cd.incidence_code(nx.Graph([(2, 0), (2, 1)]), 1) == cd.incidence_code([[0, 2], [1, 2]], 1)


def test_a_group_on_the_points_acts_on_the_chosen_blocks():
    space, shift = cd.projective_space(3, 2), cd.singer_group(4, 2).generators[0]
    power = shift[shift[shift]]
    fixed, spreads = (cd.incidence_code(space, 1, dual=True, group=group) for group in (power, None))
    listed = [cd.blocks(spreads, word) for word in cd.codewords(spreads)]
    kept = [lines.tolist() for lines in listed if sorted(np.sort(power[lines]).tolist()) == lines.tolist()]
    assert kept and [cd.blocks(fixed, word).tolist() for word in cd.codewords(fixed)] == kept
    with pytest.raises(cd.InvalidInput, match="not one of the blocks"):
        cd.incidence_code(space, 1, dual=True, group="(0,1)")


@pytest.mark.parametrize("seed", range(10))
def test_parities_and_windows_are_what_they_say(seed):
    random, words = np.random.default_rng(seed), np.array(list(itertools.product((0, 1), repeat=8)))
    matrix, syndrome, size = random.integers(2, size=(3, 8)), random.integers(2, size=3), int(random.integers(1, 9))
    expected = words[(words @ matrix.T % 2 == syndrome).all(axis=1)]
    assert brute_force(cd.parity_code(matrix, syndrome)).tolist() == expected.tolist()
    for cyclic in (False, True):
        sums = sum(np.roll(words, -step, axis=1) for step in range(size))[:, : 8 if cyclic else 9 - size]
        code = cd.window_code(8, size, (1, 3), cyclic=cyclic)
        assert brute_force(code).tolist() == words[((sums >= 1) & (sums <= 3)).all(axis=1)].tolist()


@pytest.mark.parametrize(
    "text", ["pg:2:4", "ag:3:3:2", "pg:3:2:dual", "pg:3:2:2:dual", "design:2:7:3:1", "window:9:4", "window:9:4:cyclic"]
)
def test_a_code_is_named_by_its_spelling(text):
    assert require_code(text).name == text


def test_other_spellings():
    assert require_code("parity:110,011:01") == cd.parity_code([[1, 1, 0], [0, 1, 1]], [0, 1])
    assert require_code("design:2:7:3:0..1:pruned") == cd.design_code(2, 7, 3, (0, 1))
    assert require_code("design:2:7:3:pruned") == require_code("design:2:7:3") == cd.design_code(2, 7, 3)


@pytest.mark.parametrize(
    ("structure", "options", "message"),
    [
        ([[1, 2], [2, 3]], {}, "no block holds point 0"),
        ([[0, 1], [1, 0]], {}, "matrix or blocks"),
        ([[0, 2, 2], [1, 0, 1]], {}, "repeats"),
        ([[0, 1, 2]], {"length": 2}, "from 0 to 1"),
        ([[0, 1, 2]], {"dimension": 2}, "Space"),
        ([0, 1, 2], {}, "expected a space"),
        (sparse.csr_array([[2, 1]]), {}, "only 0 and 1"),
        (nx.Graph([(0, 0)]), {}, "loop"),
    ],
)
def test_doubtful_structures_are_refused(structure, options, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.incidence_code(structure, 1, **options)
