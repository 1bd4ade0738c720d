import itertools

import numpy as np
import pytest

import codedesign as cd


@pytest.mark.parametrize("q", [2, 3, 4, 5, 8, 9])
def test_planes_and_nets_have_the_numbering_of_the_spaces(q):
    assert cd.projective_space(2, q).lines.tolist() == sorted(cd.projective_plane(q).lines.tolist())
    assert cd.affine_space(2, q).lines.tolist() == sorted(cd.net(q, q + 1).lines.reshape(-1, q).tolist())


@pytest.mark.parametrize("projective", [True, False])
@pytest.mark.parametrize(("dimension", "q"), [(1, 5), (3, 2), (3, 3), (3, 4), (4, 2)])
def test_subspaces_form_a_design_that_the_group_keeps(dimension, q, projective):
    space = cd.Space(dimension, q, projective=projective)
    group = cd.projective_group(dimension + 1, q, "PGammaL") if projective else cd.affine_group(dimension, q, "AGammaL")
    for each in range(dimension + 1):
        rows = space.subspaces(each)
        assert rows.shape == (space.count(each), (q ** (each + 1) - 1) // (q - 1) if projective else q**each)
        assert len(group.on(rows).orbits()) == 1
    pairs = sorted(pair for line in space.lines.tolist() for pair in itertools.combinations(line, 2))
    assert pairs == list(itertools.combinations(range(len(space.points)), 2))
    if projective:
        assert cd.singer_group(dimension + 1, q, normaliser=True) in group
        assert len(cd.singer_group(dimension + 1, q).orbits()) == 1


def test_a_line_is_the_span_of_two_of_its_points():
    space = cd.projective_space(3, 5)
    for first, second, *rest in space.points[space.lines]:
        assert all(
            round(np.linalg.det(np.array([first, second, rest[0]])[:, c])) % 5 == 0 for c in ([0, 1, 2], [1, 2, 3])
        )


def test_limits():
    assert len(cd.affine_space(18, 2).points) == 2**18
    for build in (lambda: cd.projective_space(18, 2), lambda: cd.affine_space(12, 2).planes):
        with pytest.raises(cd.TooLarge):
            build()
    with pytest.raises(cd.InvalidInput, match="from 0 to 3"):
        cd.projective_space(3, 2).subspaces(4)
