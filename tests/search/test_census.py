from itertools import combinations

import pytest

import codedesign as cd
from codedesign.designs.net_symmetry import SeenNets
from codedesign.search.net_samples import sample_nets
from codedesign_solvers.core import UNLIMITED


# From 3 classes up: the species of sets of orthogonal squares, as published by Egan and Wanless.
@pytest.mark.parametrize(
    ("order", "counts"),
    [(2, [1]), (3, [1, 1]), (4, [2, 1, 1]), (5, [2, 1, 1, 1]), (6, [12, 0, 0, 0, 0]), (7, [147, 7, 1, 1, 1, 1])],
)
def test_every_net_to_order_7(order, counts):
    lists = [cd.inequivalent_nets(order, classes) for classes in range(1, order + 2)]
    assert [len(listed) for listed in lists] == [1, 1, *counts]
    assert all(listed.exhaustive for listed in lists)
    assert all(cd.Net(design.lines) == design for listed in lists for design in listed)


def test_orders_8_and_9_are_exhaustive_only_near_the_plane():
    assert [len(cd.inequivalent_nets(9, classes)) for classes in (8, 9, 10)] == [15, 11, 7]
    assert [a for a in range(1, 11) if cd.inequivalent_nets(9, a).exhaustive] == [1, 2, 8, 9, 10]
    assert [a for a in range(1, 10) if cd.inequivalent_nets(8, a).exhaustive] == [1, 2, 7, 8, 9]


@pytest.mark.parametrize("classes", [3, *(pytest.param(a, marks=pytest.mark.slow) for a in (4, 5, 6, 7))])
def test_order_9_against_every_choice_of_classes(classes):
    seen = SeenNets()
    assert all(seen.add(design) for design in cd.inequivalent_nets(9, classes))
    for kind in cd.plane_kinds(9):
        plane = cd.projective_plane(9, kind)
        for orbit in plane.line_orbits():
            whole = plane.net(orbit[-1])
            assert not any(seen.add(whole.select(chosen)) for chosen in combinations(range(10), classes))


@pytest.mark.parametrize(("order", "classes"), [(10, 3), (10, 4), (11, 4), (12, 4), (16, 5)])
def test_samples_are_seeded_valid_and_inequivalent(order, classes):
    def first(seed):
        return [found.net for found, _ in zip(sample_nets(order, [classes], seed, UNLIMITED), range(4), strict=False)]

    nets = first(seed=1)
    assert nets == first(seed=1) != first(seed=2)
    assert len(nets) == 4 and all(cd.Net(design.lines).classes == classes for design in nets)
    assert not any(cd.equivalent(*pair) for pair in combinations(map(cd.net_code, nets), 2))


def test_refusals():
    with pytest.raises(cd.DoesNotExist, match="8 parallel classes"):
        cd.inequivalent_nets(7, 9)
    with pytest.raises(cd.TooLarge, match="search_nets"):
        cd.inequivalent_nets(11, 4)
