import itertools
import math
import shutil
import subprocess

import numpy as np
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import codedesign as cd
from codedesign.designs.groups.group import require_group
from codedesign.designs.groups.linear import AFFINE_KINDS, PROJECTIVE_KINDS
from codedesign_solvers.groups import chain


def closure(generators):
    elements = [tuple(range(generators.shape[1]))]
    seen = set(elements)
    for element in elements:
        for product in map(tuple, generators[:, element].tolist()):
            if product not in seen:
                seen.add(product)
                elements.append(product)
    return np.array(elements)


def random_group(random, degree):
    rows = []
    for _ in range(random.integers(4)):
        rows.append(np.arange(degree))
        points = random.choice(degree, (random.integers(1, 3), random.integers(2, 4)), replace=False)
        rows[-1][points] = np.roll(points, 1, axis=1)
    return cd.Group(rows, degree)


@pytest.mark.parametrize("seed", range(60))
def test_order_orbits_members_and_stabilisers_agree_with_the_listed_group(seed, monkeypatch):
    if seed % 2:  # leaves the work to the Schreier generators
        monkeypatch.setattr(chain, "QUIET_DRAWS", 0)
    random = np.random.default_rng(seed)
    group = random_group(random, 7)
    elements = closure(group.generators)
    assert group.order == len(elements)
    assert set(map(tuple, group.orbits())) == {tuple(np.unique(images)) for images in elements.T}
    for permutation in [*random.permutation(elements)[:3], *(random.permutation(7) for _ in range(5))]:
        assert (permutation in group) == (elements == permutation).all(axis=1).any()
    word = random.integers(2, size=7)
    ones = np.flatnonzero(word).tolist()
    whole, pointwise = (word[elements] == word).all(axis=1), (elements[:, ones] == ones).all(axis=1)
    for subgroup, kept in [
        (group.stabiliser(word=word), whole),
        (group.stabiliser(set(ones)), whole),
        (group.stabiliser(tuple(ones)), pointwise),
        (group.stabiliser(3), elements[:, 3] == 3),
    ]:
        assert subgroup.order == kept.sum()
        assert sorted(closure(subgroup.generators).tolist()) == sorted(elements[kept].tolist())
    assert cd.Group(group.cycles(), 7) == cd.Group(group.to_gap(), 7) == cd.Group(group.to_sympy()) == group


@pytest.mark.parametrize("axis_swaps", [True, False])
@pytest.mark.parametrize("code", ["hypercube:4x4", "net:5:3", "kwta:9"])
def test_a_code_s_graph_and_the_chain_give_the_same_stabilisers(code, axis_swaps):
    group, random = cd.automorphisms(code, axis_swaps=axis_swaps), np.random.default_rng(1)
    plain = cd.Group(group.generators)
    assert plain == group == plain
    for _ in range(5):
        word, other = random.integers(2, size=group.degree), random.permutation(group.degree)
        assert group.stabiliser(word=word).stabiliser(2) == plain.stabiliser(word=word).stabiliser(2)
        assert (other in group) == (other in plain)
        assert (group in group.stabiliser(0)) is False


def test_a_huge_automorphism_group_needs_no_chain():
    group = cd.automorphisms("kwta:2000")
    assert np.arange(2000)[::-1] in group
    assert group.stabiliser({1, 2, 3}).order == 6 * math.factorial(1997)


def standard_groups():
    for n, q in [(2, 2), (2, 3), (2, 4), (2, 5), (2, 8), (2, 9), (2, 25), (3, 2), (3, 3), (3, 4), (4, 2), (4, 3)]:
        yield from (cd.projective_group(n, q, kind) for kind in PROJECTIVE_KINDS)
        yield from (cd.singer_group(n, q, normaliser=normaliser) for normaliser in (False, True))
    for n, q in [(1, 2), (1, 7), (1, 8), (1, 9), (2, 2), (2, 3), (2, 4), (2, 9), (3, 2), (3, 4), (4, 2)]:
        yield from (cd.affine_group(n, q, kind) for kind in AFFINE_KINDS)
    for n in (1, 2, 3, 8, 15):
        yield from (cd.cyclic_group(n, 2), cd.symmetric_group(n), cd.dihedral_group(n + 2), cd.multiplier_group(n))
        yield cd.multiplier_group(n, [7, -1], translations=True)


def test_the_formula_of_each_standard_group_is_the_order_of_its_generators():
    for group in standard_groups():
        assert cd.Group(group.generators, group.degree).order == group.order


@pytest.mark.skipif(not shutil.which("gap"), reason="needs GAP")
def test_gap_reads_the_groups_and_agrees_on_orders_and_stabilisers():
    groups, random = list(standard_groups()), np.random.default_rng(0)
    sets = [np.flatnonzero(random.random(group.degree) < 0.15) for group in groups]
    script = [
        f'g := {group.to_gap()};; Print(Size(g), " ", Size(Stabilizer(g, {(points + 1).tolist()}, OnSets)), " ");'
        for group, points in zip(groups, sets, strict=True)
    ]
    script.append('Print("|", MathieuGroup(24));')
    printed = subprocess.run(["gap", "-q", "-A"], input="\n".join(script), text=True, capture_output=True, timeout=120)
    orders, mathieu = printed.stdout.split("|")
    ours = [(group.order, group.stabiliser(set(points)).order) for group, points in zip(groups, sets, strict=True)]
    assert list(map(int, orders.replace("\\\n", "").split())) == list(itertools.chain(*ours))
    assert cd.Group(mathieu).order == 244_823_040


@pytest.mark.parametrize(
    "given",
    [
        "(0,1,2)(3,4), (0,1)",
        "(0 1 2)(3 4)\n(0 1)\n",
        ["(0,1,2)(3,4)", "(0)(1,2)"],
        "(1,2,3)(4,5);(1,2)",
        "g := Group([ (1,2,3)\n  (4,5), (1,\n 2) ]);",
        [[1, 2, 0, 4, 3], (1, 0, 2, 3, 4)],
        np.array([[1, 2, 0, 4, 3], [1, 0, 2, 3, 4]], np.uint8),
        [Permutation(0, 1, 2)(3, 4), Permutation(0, 1)],
        PermutationGroup(Permutation(0, 1, 2)(3, 4), Permutation(0, 1)),
        [cd.Group("symmetric:3+2"), [0, 1, 2, 4, 3]],
    ],
)
def test_every_form_gives_the_same_group(given):
    group = require_group(given, 5)
    assert (group.order, group.orbits()) == (12, [[0, 1, 2], [3, 4]])


def test_names():
    assert cd.Group("PΓL(2, 32)") == cd.Group("pgammal:2:32") == cd.projective_group(2, 32, "PGammaL")
    assert cd.Group("cyclic:13+multiplier:13:3") == cd.multiplier_group(13, 3, translations=True)
    assert require_group("cyclic+1", 8).orbits() == [list(range(7)), [7]]
    assert cd.Group("agl:1:7") == cd.multiplier_group(7, translations=True)
    assert "(0,1,2,3,4,5,6)" in cd.Group("psl:2:7")
    assert cd.Group([2, 3, 1], base=1) == cd.Group("(1,2,3)", base=1) == cd.Group("cyclic:3")
    assert "(0,1,2)" in cd.Group("cyclic:3")._repr_html_()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("(1,2,3)", "from 0 or from 1"),
        ("(0,5)", "point 5"),
        ("Group((0,1))", "point 0"),
        ("(0,1)(1,2)", "repeat"),
        ("(012)", "commas"),
        ("(0,1", "cycles"),
        ("", "cycles"),
        ([2, 3, 4, 5, 1], "base=1"),
        ([[0, 1, 2], [3, 4]], "cycles are text"),
        ([0.0, 1, 2, 3, 4], "image of each point"),
        ("cyclic:4", "adds fixed points"),
        ("psl:2:6", "prime power"),
        ("monster", "cyclic:13"),
        ("multiplier:6:2", "factor"),
        (Permutation(0, 5), "acts on 6"),
        (7, "a group must be"),
        (None, "a group must be"),
    ],
)
def test_doubtful_groups_are_refused(given, message):
    with pytest.raises(cd.InvalidInput, match=message):
        require_group(given, 5)


@pytest.mark.parametrize("text", ["(0,999999999)", "cyclic:999999999", "pgl:99999:2", "psl:2:4099", "agl:19:2"])
def test_groups_past_the_limits_are_refused(text):
    with pytest.raises(cd.TooLarge):
        cd.Group(text)


def test_groups_at_the_limits(monkeypatch):
    assert cd.Group(cd.cyclic_group(2**18).generators).order == 2**18
    monkeypatch.setattr(chain, "MAX_CHAIN_ENTRIES", 50 * 52)  # orbits of 50 and 2 points
    assert cd.Group(cd.dihedral_group(50).generators).order == 100
    larger = cd.Group(cd.dihedral_group(51).generators)
    assert repr(larger) == "<Group with 2 generators on 51 points>"
    with pytest.raises(cd.TooLarge, match="chain"):
        larger.stabiliser(0)


def test_a_stabiliser_keeps_to_its_time():
    with pytest.raises(cd.OutOfTime):
        cd.projective_group(5, 3).stabiliser(set(range(0, 121, 2)), seconds=0)
