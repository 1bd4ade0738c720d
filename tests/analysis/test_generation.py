"""Classes without listing: published classifications, and small codes against listing."""

import math
from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.generation import tuning
from tests.analysis.test_classes import brute_orbit
from tests.clusters import cluster_that_loses_a_worker
from tests.oracles import irregular_code, shuffled, wide_code


def regular_graphs(vertices, degree):
    return cd.design_code(1, vertices, 2, degree)


def spreads(order):
    space = cd.projective_space(3, order)
    lines = [set(line) for line in np.array(space.lines).tolist()]
    through = [[index for index, line in enumerate(lines) if point in line] for point in set().union(*lines)]
    return cd.ConstraintCode(len(lines), [(points, 1) for points in through])


def symmetric_code(seed):
    """Return the images of a few random constraints of any kind under a group, perhaps with twins or equal points."""
    random = np.random.default_rng([seed, 15])
    group = [
        lambda: cd.Group("symmetric:5").on(combinations(range(5), 2)),
        lambda: cd.Group("(0,1,2,3,4,5,6,7,8,9,10), (1,3,9,5,4)(2,6,7,10,8)"),
        lambda: cd.automorphisms(cd.array_code((3, 3), k=1)),
        lambda: cd.Group("dihedral:12"),
        lambda: cd.projective_group(2, 7),
        lambda: cd.Group("(0,1), (0,2,4,6,8)(1,3,5,7,9)"),
    ][seed % 6]()
    constraints = []
    for _ in range(random.integers(1, 3)):
        points = random.choice(group.degree, random.integers(2, 5), replace=False).tolist()
        weights = random.choice([[1], [1], [1, 2], [-1, 1, 2]][random.integers(4)], len(points)).tolist()
        k = [(None, 2), (1, None), {0, 1, 3}, (1, 3), {-1, 0, 2, 3, 4}, (None, 3), (0, 1)][random.integers(7)]
        orbit = [frozenset(zip(points, weights, strict=True))]
        for terms in orbit:
            images = {frozenset((row[p], w) for p, w in terms) for row in group.generators.tolist()}
            orbit += sorted(images - set(orbit), key=sorted)
        constraints += [(dict(terms), k) for terms in orbit]
    return cd.ConstraintCode(group.degree, constraints)


def summary(found):
    return Counter((each.size, each.stabiliser_order, each.profile) for each in found)


def listing(found):
    return [(each.size, each.representative.tobytes()) for each in found]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("family", [irregular_code, wide_code, symmetric_code])
def test_generation_agrees_with_listing(family, seed, monkeypatch):
    if seed % 5 < 2:  # leave more to the plain search, in many tasks
        monkeypatch.setattr(tuning, "MAX_MERGED", seed % 5 * 4)
    code = family(seed)
    found = cd.classes(code, method="generation", workers=1)
    assert summary(found) == summary(cd.classes(code, method="listing"))
    assert all(each.representative in code for each in found)
    assert cd.count(code, method="classes") == sum(each.size for each in found)


@pytest.mark.parametrize(
    ("build", "size", "stabilisers"),
    [
        (lambda: cd.design_code(2, 9, 3, 1), 840, [432]),
        (lambda: cd.design_code(2, 13, 3, 1), 1_197_504_000, [39, 6]),
        (lambda: cd.design_code(3, 10, 4, 1), 2520, [1440]),
        (lambda: spreads(3), 8424, [5760, 1920]),
        (lambda: spreads(4), 5_096_448, [81600, 1200, 576]),
    ],
)
def test_published_groups(build, size, stabilisers):
    code = shuffled(build())
    found = cd.classes(code, method="generation")
    assert [each.stabiliser_order for each in found] == stabilisers
    assert sum(each.size for each in found) == size == cd.count(code)


@pytest.mark.parametrize(
    ("build", "classes", "size"),
    [
        (lambda: regular_graphs(12, 3), 94, 11_555_272_575),
        (lambda: regular_graphs(12, 8), 94, 11_555_272_575),
        (lambda: regular_graphs(9, 3), 0, 0),
        (lambda: cd.hypercube_code(6, 3, k=1), 12, 812_851_200),
        pytest.param(lambda: regular_graphs(16, 3), 4207, 50_262_958_713_792_825, marks=pytest.mark.slow),
        pytest.param(lambda: cd.design_code(2, 15, 3, 1), 80, 60_281_712_691_200, marks=pytest.mark.slow),
        pytest.param(lambda: cd.hypercube_code(7, 3, k=1), 147, 61_479_419_904_000, marks=pytest.mark.slow),
    ],
)
def test_published_classes(build, classes, size):
    found = cd.classes(shuffled(build()))
    assert (len(found), sum(each.size for each in found)) == (classes, size)
    assert [each.size for each in found] == sorted(each.size for each in found)


def test_latin_squares_up_to_isotopy():
    assert len(cd.classes(shuffled(cd.hypercube_code(6, 3, k=1)), axis_swaps=False)) == 22


def test_arcs_by_size():
    arcs = cd.incidence_code(cd.projective_space(2, 11), k=(0, 2))
    sizes = Counter(int(each.representative.sum()) for each in cd.classes(arcs))
    assert [sizes[size] for size in range(4, 13)] == [1, 2, 15, 21, 21, 5, 2, 1, 1]
    small = cd.incidence_code(cd.projective_space(2, 4), k=(0, 2))
    assert cd.weight_distribution(small, method="classes")[:8] == [1, 21, 210, 1120, 2520, 1008, 168, 0]


def test_complements_and_prescribed_groups():
    for code in regular_graphs(5, 2), cd.hypercube_code(4), cd.hypercube_code(4, 3):
        found = cd.classes(code, True, method="generation")
        assert Counter(each.size for each in found) == Counter(
            each.size for each in cd.classes(code, True, method="listing")
        )
        assert {each.size * each.stabiliser_order for each in found} == {2 * cd.automorphisms(code).order}
    code = cd.fixed_by(cd.hypercube_code(6), np.arange(36).reshape(6, 6).T.ravel())
    assert summary(cd.classes(code, method="generation")) == summary(cd.classes(code, method="listing"))


def test_long_constraints_with_twins():
    code = cd.ConstraintCode(300, [(range(200), 3), (range(100, 300), 2)])
    sizes = [math.comb(100, both) * math.comb(100, 3 - both) * math.comb(100, 2 - both) for both in range(3)]
    assert [each.size for each in cd.classes(code)] == sorted(sizes)


@pytest.mark.parametrize(("side", "k", "classes"), [(9, 4, 3529), (10, 3, 1165), (11, 3, 7454), (20, 2, 137)])
def test_arrays(side, k, classes):
    code = shuffled(cd.hypercube_code(side, k=k))
    assert (
        len(cd.classes(code, axis_swaps=False)) == classes == cd.count_classes(code, axis_swaps=False, method="array")
    )
    assert len(cd.classes(code)) == cd.count_classes(code, method="array")


def test_a_tall_array_has_many_equal_rows():
    lines = np.arange(900).reshape(300, 3)
    code = cd.ConstraintCode(900, [*((line, 1) for line in lines), *((line, (98, 102)) for line in lines.T)])
    assert len(cd.classes(code)) == 5  # the column sums add up to 300


@pytest.mark.parametrize("code", [cd.hypercube_code(9), regular_graphs(14, 3)], ids=repr)
def test_workers_and_journals_change_nothing(code, tmp_path):
    expected, path = listing(cd.stream_classes(code, workers=1)), tmp_path / "run.jsonl"
    stream = cd.stream_classes(code, workers=3, journal=path)
    assert listing(islice(stream, len(expected) // 2)) == expected[: len(expected) // 2]
    stream.close()
    begun = path.read_text()
    assert listing(cd.stream_classes(code, workers=2, journal=path)) == expected
    finished = path.read_text()
    assert finished.startswith(begun) and finished.count("\n") > begun.count("\n") > 1
    assert listing(cd.classes(code, journal=path)) == sorted(expected)
    assert path.read_text() == finished
    path.write_text(finished.replace('"UEs', '"AAA', 1))
    with pytest.raises(cd.InvalidInput, match="damaged"):
        cd.classes(code, journal=path)


@pytest.mark.parametrize(
    "code", [cd.hypercube_code(20), regular_graphs(24, 3), cd.kwta_code(3000, (0, 3000))], ids=repr
)
def test_a_stream_starts_at_once(code):
    assert all(each.representative in code for each in islice(cd.stream_classes(code, seconds=30), 3))


def test_a_stream_that_runs_out_of_time_says_so():
    with pytest.raises(cd.OutOfTime):
        list(cd.stream_classes(regular_graphs(24, 3), seconds=0.3))


@pytest.mark.slow
def test_a_cluster_changes_nothing():
    with cluster_that_loses_a_worker() as executor:
        for code in regular_graphs(14, 3), cd.hypercube_code(9):
            assert listing(cd.classes(code, executor=executor)) == listing(cd.classes(code))
        assert cd.count_classes("hypercube:11x11", axis_swaps=False, executor=executor) == 156_473_848


@pytest.mark.parametrize("seed", range(12))
def test_a_subgroup_splits_the_classes(seed):
    code = symmetric_code(seed) if seed % 6 else regular_graphs(5, 2)
    whole = cd.automorphisms(code)
    subgroup = next(
        group for group in (whole.stabiliser({0, 1}), whole.stabiliser(0)) if whole.order <= 128 * group.order
    )
    found = cd.classes(code, group=subgroup, method="subgroup")
    assert summary(found) == summary(cd.classes(code, group=subgroup, method="listing"))
    images = subgroup.generators
    assert len(set().union(*(brute_orbit(each.representative, images) for each in found))) == cd.count(code)


@pytest.mark.slow
def test_hyperovals_up_to_projectivities():
    ovals = cd.incidence_code(cd.projective_space(2, 16), k={0, 2})
    assert [each.stabiliser_order for each in cd.classes(ovals)][1:] == [16320, 144]
    assert [each.stabiliser_order for each in cd.classes(ovals, group=cd.projective_group(3, 16))][1:] == [4080, 36]
