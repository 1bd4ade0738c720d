import itertools
import math
from collections import Counter

import numpy as np
import pytest

import codedesign as cd


def orbits_of_sets(group, size):
    """Return the orbits in the order of their least sets, by closing each set under the generators."""
    orbits, seen = [], set()
    for first in itertools.combinations(range(group.degree), size):
        if first not in seen:
            seen.add(first)
            orbits.append(orbit := [first])
            for each in orbit:
                images = {tuple(sorted(row)) for row in group.generators[:, each].tolist()} - seen
                seen |= images
                orbit += images
    return orbits


@pytest.mark.parametrize(
    ("t", "v", "k", "group"),
    [
        (2, 7, 3, []),
        (1, 6, 6, "cyclic"),
        (3, 8, 3, "dihedral"),
        (2, 13, 4, "cyclic:13+multiplier:13:3"),
        (3, 10, 7, "psl:2:9"),
        (3, 16, 5, "agl:4:2"),
        (2, 10, 4, "symmetric:6+4"),
        (2, 11, 4, "(0)(3,7)(5,9,10), (2,3)"),
        (1, 70, 2, "cyclic:7x10"),
        (2, 66, 3, "cyclic:65+1"),
    ],
)
def test_the_matrix_and_the_blocks_are_those_of_the_listed_orbits(t, v, k, group):
    code, listed = cd.design_code(t, v, k, (None, 1), group), cd.Group(group, v)
    orbits, rows = orbits_of_sets(listed, k), orbits_of_sets(listed, t)
    counts = [Counter(part for block in orbit for part in itertools.combinations(block, t)) for orbit in orbits]
    assert code.system.incidence().tolist() == [[count[row[0]] for count in counts] for row in rows]
    assert code.objective.values == tuple(map(len, orbits))
    word = np.random.default_rng(v).integers(2, size=code.length)
    chosen = [orbit for orbit, bit in zip(orbits, word, strict=True) if bit]
    assert list(map(tuple, cd.blocks(code, word).tolist())) == sorted(itertools.chain(*chosen))
    assert list(map(tuple, cd.blocks(code, word, base_only=True).tolist())) == [orbit[0] for orbit in chosen]
    assert cd.blocks(code, 0 * word).shape == (0, k)


def test_the_code_depends_on_the_group_and_not_on_its_generators():
    group = cd.projective_group(2, 11, "PSL")
    first, second, third = group.generators
    assert cd.design_code(3, 12, 6, 2, [third[first], second, first[second]]) == cd.design_code(3, 12, 6, 2, group)


def test_a_heavy_matrix_has_the_right_sums():
    code = cd.design_code(7, 33, 8, 10, "pgammal:2:32")
    assert code.system.incidence().shape == (32, 97)
    assert set(code.system.incidence().sum(axis=1)) == {26}
    assert sum(cd.design_code(5, 24, 12, (0, 48), "psl:2:23").objective.values) == math.comb(24, 12)


@pytest.mark.parametrize("index", [1, (0, 1), {0, 2}, "1..", "even", "half", range(3)])
def test_pruning_keeps_every_design(index):
    codes = [cd.design_code(2, 7, 3, index, "cyclic", prune=prune) for prune in (False, True)]
    whole, pruned = (sorted(cd.blocks(code, word).tolist() for word in cd.codewords(code)) for code in codes)
    assert whole == pruned


def test_parameters_that_fail_to_divide_have_no_design_at_once():
    assert cd.count(cd.design_code(2, 23, 3), seconds=5) == 0


def test_checking_blocks():
    planes = cd.affine_space(3, 2).planes
    assert [cd.check_design(planes, t) for t in (1, 2, 3)] == [7, 3, 1]
    assert cd.check_design([*planes, *planes], 3) == 2
    with pytest.raises(cd.InvalidInput, match=r"\[4, 5, 6\] is in 0 blocks, and \[0, 1, 2\] in 1"):
        cd.check_design(planes[:-1], 3)
    with pytest.raises(cd.InvalidInput, match=r"\[8\] is in 0"):
        cd.check_design(planes, 1, v=9)
    with pytest.raises(cd.InvalidInput, match="different points"):
        cd.check_design([[0, 0, 1]], 2)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((3, 7, 2), cd.InvalidInput, "order is t, v, k"),
        ((2, 3, 7), cd.InvalidInput, "k must be"),
        ((2, 7, 3, -1), cd.InvalidInput, "index"),
        ((2, 7, 3, 1, "cyclic:6"), cd.InvalidInput, "act on 7"),
        ((2, 4097, 3), cd.TooLarge, "4,096"),
        ((2, 100, 10), cd.TooLarge, "larger group"),
        ((2, 60, 58), cd.TooLarge, "complements"),
    ],
)
def test_bad_parameters(arguments, error, message):
    with pytest.raises(error, match=message):
        cd.design_code(*arguments)


def test_the_most_points():
    assert cd.design_code(1, 4096, 2, 2, "cyclic").length == 2048
