import functools
import pickle
from itertools import combinations

import numpy as np
import pytest

import codedesign as cd
from codedesign.designs.fields import field
from codedesign.designs.net_symmetry import block_graph

plane = functools.cache(cd.projective_plane)


def shuffled(design):
    random = np.random.default_rng(1)
    return cd.ProjectivePlane(random.permutation(random.permutation(len(design.lines))[design.lines]))


@pytest.mark.parametrize(
    ("order", "kind"), [(order, kind) for order in (2, 3, 4, 5, 8, 9, 16, 25, 27) for kind in cd.plane_kinds(order)]
)
def test_every_two_lines_meet_once(order, kind):
    size = order**2 + order + 1
    incidence = np.zeros((size, size), np.float32)
    np.put_along_axis(incidence, plane(order, kind).lines, 1, axis=1)
    assert np.array_equal(incidence @ incidence.T, 1 + order * np.eye(size))


@pytest.mark.parametrize(("order", "kind"), [(49, "hall"), (49, "hughes"), (64, "dual-hall"), (81, "hughes")])
def test_larger_planes_pass_their_own_check(order, kind):
    assert cd.projective_plane(order, kind).lines.shape == (order**2 + order + 1, order + 1)


@pytest.mark.slow
# To order 16 these are from G. E. Moorhouse's tables or |PΓL(3, q)|. At 25 they are q⁴·|GL(2, q)|·2(q + 1) and
# 2·|PGL(3, q)| with q = 5.
@pytest.mark.parametrize(
    ("order", "kind", "group_order", "line_orbits"),
    [
        (2, "desarguesian", 168, [7]),
        (4, "desarguesian", 120_960, [21]),
        (9, "desarguesian", 84_913_920, [91]),
        (9, "hall", 311_040, [1, 90]),
        (9, "dual-hall", 311_040, [10, 81]),
        (9, "hughes", 33_696, [13, 78]),
        (16, "hall", 921_600, [1, 80, 192]),
        (25, "hall", 3_600_000, [1, 150, 500]),
        (25, "hughes", 2 * 372_000, [31, 620]),
    ],
)
def test_groups_and_isomorphisms_of_shuffled_planes(order, kind, group_order, line_orbits):
    original = plane(order, kind)
    moved = shuffled(original)
    assert moved.group_order() == group_order
    assert sorted(map(len, moved.line_orbits())) == line_orbits
    images = moved.isomorphism(original)
    assert set(map(frozenset, images[moved.lines].tolist())) == set(map(frozenset, original.lines.tolist()))


@pytest.mark.slow
def test_a_semifield_plane_that_signs_do_not_separate():
    add, multiply, _ = field(27)
    cubes = multiply[range(27), multiply.diagonal()]
    twisted = add[multiply[cubes], multiply[:, cubes]]  # x³y + xy³
    design = shuffled(cd.ProjectivePlane.from_net(cd.Net.from_squares(add[twisted[1:]])))
    assert sorted(map(len, design.line_orbits())) == [1, 27, 729]
    assert design.is_isomorphic(design.dual()) and design.isomorphism(plane(27)) is None


@pytest.mark.parametrize("order", [3, 8, 9, 16])
def test_the_formula_for_field_planes_against_the_graph(order):
    assert shuffled(plane(order)).group_order() == block_graph(plane(order).lines).order()


def test_past_the_limit_only_field_planes_have_a_group():
    hall = cd.projective_plane(64, "hall")
    assert not hall.is_isomorphic(cd.projective_plane(64))
    with pytest.raises(cd.TooLarge, match="up to order 49"):
        hall.group_order()


def test_the_four_planes_of_order_9():
    planes = {kind: plane(9, kind) for kind in cd.plane_kinds(9)}
    assert len(planes) == 4
    assert not any(first.is_isomorphic(second) for first, second in combinations(planes.values(), 2))
    assert [kind for kind, one in planes.items() if one.is_isomorphic(one.dual())] == ["desarguesian", "hughes"]
    assert not planes["hall"].is_isomorphic(plane(3))
    assert pickle.loads(pickle.dumps(planes["hall"])).dual() == planes["dual-hall"]


@pytest.mark.parametrize("line", [0, 1, 45, 90])
def test_the_net_of_any_line_completes_to_the_same_plane(line):
    design = plane(9, "hughes").net(line)
    assert cd.are_orthogonal(design.squares())
    assert np.array_equal(design.lines[:2], cd.net(9, 2).lines)
    assert cd.ProjectivePlane.from_net(design).is_isomorphic(plane(9, "hughes"))


def test_line_0_of_the_field_plane_leaves_the_standard_net():
    assert plane(8).net(classes=4) == cd.net(8, 4)
    assert cd.ProjectivePlane.from_net(cd.net(8)) == plane(8)


@pytest.mark.parametrize(
    ("order", "kind", "error", "message"),
    [
        (6, "desarguesian", cd.DoesNotExist, "Bruck-Ryser.*5 or 7"),
        (21, "desarguesian", cd.DoesNotExist, "Bruck-Ryser"),
        (10, "desarguesian", cd.DoesNotExist, "Lam"),
        (12, "desarguesian", cd.NoKnownConstruction, "11 or 13"),
        (18, "desarguesian", cd.NoKnownConstruction, "17 or 19"),
        (4, "hall", cd.DoesNotExist, "square"),
        (27, "hall", cd.DoesNotExist, "square"),
        (16, "hughes", cd.DoesNotExist, "odd"),
        (9, "figueroa", cd.InvalidInput, "one of"),
        (1, "desarguesian", cd.InvalidInput, "at least 2"),
        (1024, "desarguesian", cd.TooLarge, "smaller order"),
    ],
)
def test_refusals(order, kind, error, message):
    with pytest.raises(error, match=message):
        cd.projective_plane(order, kind)


def test_damaged_planes_name_two_lines_that_really_clash():
    random = np.random.default_rng(0)
    for trial in range(40):
        lines = plane(4).lines.copy()
        first, second = random.choice(21, 2, replace=False)
        mine, theirs = (np.flatnonzero(~np.isin(lines[a], lines[b]))[0] for a, b in ((first, second), (second, first)))
        lines[first, mine], spare = lines[second, theirs], lines[first, mine]
        if trial % 2:  # a swap keeps every point on five lines
            lines[second, theirs] = spare
        with pytest.raises(cd.InvalidInput, match="must meet once") as error:
            cd.ProjectivePlane(lines)
        one, other, *points = (int(word) for word in str(error.value).replace(";", "").split() if word.isdigit())
        assert one != other and len(set(points) & set(lines[one]) & set(lines[other])) == 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [([[0, 1, 2]] * 6, "7 lines, not 6"), ([[0, 1, 7]] * 7, "holds 7"), ([[0, 1, 1]] * 7, "repeats point 1")],
)
def test_malformed_lines(lines, message):
    with pytest.raises(cd.InvalidInput, match=message):
        cd.ProjectivePlane(lines)
