import itertools

import networkx
import numpy as np
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import codedesign as cd
from codedesign_solvers.core import UNLIMITED, unpack
from codedesign_solvers.designs import annealed_matrix
from codedesign_solvers.groups import symmetry_group, whole_orbits
from codedesign_solvers.subcodes import Incumbent, Packing, Subgroups, conflicts, exact, good_orbits


def finish(work):
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value


def random_group(code, complement, seed):
    subgroups = Subgroups(symmetry_group(code.system), complement, np.random.default_rng(seed))
    group = subgroups.trivial
    for _ in range(1 + seed % 3):
        group = subgroups.larger(group) or group
    return group


def plain_orbit(word, elements):
    images = set()
    for element in elements:
        image = np.empty_like(word)
        image[element[:-2]] = word ^ (element[-2] > element[-1])
        images.add(tuple(image.tolist()))
    return images


def least_distance(words):
    return min((np.count_nonzero(np.not_equal(*pair)) for pair in itertools.combinations(words, 2)), default=999)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("code", "complement"), [(cd.kwta_code(10), True), (cd.hypercube_code(4), True), (cd.kwta_code(66, 1), False)]
)
def test_orbits_match_plain_python(code, complement, seed):
    group, book, distance = random_group(code, complement, seed), cd.codewords(code), 2 if code.length > 64 else 4
    assert group.order == PermutationGroup([Permutation(row.tolist()) for row in group.generators]).order() > 1
    orbits = {min(orbit): orbit for word in book if (orbit := plain_orbit(word, group.elements))}
    expected = {least: len(orbit) for least, orbit in orbits.items() if least_distance(orbit) >= distance}
    found = finish(good_orbits(book.packed, group.elements, distance, True))
    assert dict(zip(map(tuple, unpack(found.words, code.length).tolist()), found.sizes, strict=True)) == expected


@pytest.mark.parametrize("seed", range(6))
def test_a_packing_keeps_the_distance_when_its_rows_are_forgotten(seed, monkeypatch):
    monkeypatch.setattr(conflicts, "CACHED_BLOCKS", 8)
    code = cd.kwta_code(12)
    group = random_group(code, True, seed)
    orbits = finish(good_orbits(cd.codewords(code).packed, group.elements, 4, True))
    packing = Packing(orbits, group.elements, 4, np.random.default_rng(seed), np.zeros(0, np.int64), False)
    finish(packing.run(2))
    words = unpack(whole_orbits(packing.best(), group.elements), 12)
    assert len(words) == packing.size > 1 and least_distance(words) >= 4


@pytest.mark.parametrize(
    ("code", "distance"),
    [(cd.kwta_code(8), 4), (cd.kwta_code(9, 4), 6), (cd.hypercube_code(4), 10), (cd.net_code(5, 3), 14)],
)
def test_the_exact_search_alone_with_symmetry_all_the_way(code, distance, monkeypatch):
    monkeypatch.setattr(exact, "WORTH_SYMMETRY", 1)
    book, random = cd.codewords(code), np.random.default_rng(1)
    generators = Subgroups(symmetry_group(code.system), code.length % 2 == 0, random).generators
    incumbent = Incumbent(book.packed[:1], len(book), "")
    finish(exact.search_exactly(book.packed, generators, distance, incumbent, random))
    far = (np.asarray(book)[:, None] != np.asarray(book)).sum(axis=2) >= distance
    assert incumbent.size == incumbent.upper == networkx.max_weight_clique(networkx.from_numpy_array(far), None)[1]
    assert least_distance(unpack(incumbent.words(), code.length)) >= distance


@pytest.mark.parametrize(("length", "terms"), [(4, 1), (20, 1), (18, 2), (8, 3), (16, 3), (14, 4)])
def test_annealing_keeps_sums_distinct(length, terms):
    matrix = annealed_matrix(length, terms, 200, np.random.default_rng(length), UNLIMITED)
    sums = [tuple(matrix[:, chosen].sum(axis=1)) for chosen in itertools.combinations(range(length), terms)]
    assert len(set(sums)) == len(sums) and matrix[0].all()
