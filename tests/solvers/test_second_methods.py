"""The methods that `verify` trusts, against brute force and published numbers."""

import itertools
import math

import networkx
import numpy as np
import pytest

import codedesign as cd
from codedesign_solvers.core import UNLIMITED, pack
from codedesign_solvers.distance import split_cases
from codedesign_solvers.proofs import count_automorphisms, has_distance, has_subcode, least_distance, orbit_numbers
from tests.distance_codes import cyclic_wide_code
from tests.oracles import brute_distance, brute_force, irregular_code, shuffled, wide_code


def brute_group(code):
    def moved(images):
        return {(frozenset(images[point] for point in c.points), c.low, c.high) for c in code.constraints}

    return [images for images in itertools.permutations(range(code.length)) if moved(images) == moved(range(99))]


@pytest.mark.parametrize("seed", range(40))
def test_irregular_codes(seed):
    code = irregular_code(seed, max_length=6)
    words, group, counted = brute_force(code), brute_group(code), count_automorphisms(code.system, UNLIMITED)
    assert counted.order == len(group) and {tuple(each) for each in counted.generators} <= set(group)
    orbits = orbit_numbers(pack(words), counted.generators, UNLIMITED)
    for word, orbit in zip(words, orbits, strict=True):
        images = {tuple(word[list(each)]) for each in group}
        assert images == set(map(tuple, words[orbits == orbit]))
        assert count_automorphisms(code.system, UNLIMITED, word).order * len(images) == len(group)
    distance = brute_distance(words)
    assert least_distance(pack(words), orbits, UNLIMITED) == distance
    for claimed in None, 1, 2, 3, 4, 7:
        holds = distance is None or (claimed is not None and claimed <= distance)
        assert has_distance(code.system, claimed, UNLIMITED, split_cases) == holds


def graph_code(graph):
    graph = networkx.convert_node_labels_to_integers(graph)
    return cd.ConstraintCode(len(graph), [(edge, (0, 1)) for edge in graph.edges])


@pytest.mark.parametrize(
    ("code", "order"),
    [
        (cd.hypercube_code(9), 2 * math.factorial(9) ** 2),
        (cd.net_code(7, 8), 49 * 48 * 42),  # the affine group
        (cd.kwta_code(3000), math.factorial(3000)),
        (graph_code(networkx.hoffman_singleton_graph()), 252_000),
        (graph_code(networkx.frucht_graph()), 1),
        (graph_code(networkx.disjoint_union_all(map(networkx.cycle_graph, [3, 3, 6]))), 72 * 12),
    ],
    ids=lambda value: getattr(value, "name", "") or "",
)
def test_known_groups(code, order):
    assert count_automorphisms(shuffled(code).system, UNLIMITED).order == order


def test_orbits_of_words_longer_than_a_limb():
    code = shuffled(cd.kwta_code(130, 2))
    words, turn = cd.codewords(code).packed, np.roll(np.arange(130), 1)
    assert sorted(np.bincount(orbit_numbers(words, [turn], UNLIMITED))) == [65, *[130] * 64]


@pytest.mark.parametrize("seed", range(10))
def test_cliques(seed):
    words = np.unique(np.random.default_rng(seed).integers(2, size=(40, 10), dtype=np.uint8), axis=0)
    distance = 3 + seed % 4
    far = networkx.from_numpy_array((words[:, None] != words).sum(axis=2) >= distance)
    most = networkx.max_weight_clique(far, weight=None)[1]
    assert has_subcode(pack(words), distance, most, UNLIMITED)
    assert not has_subcode(pack(words), distance, most + 1, UNLIMITED)


def test_groups_of_wider_codes():
    codes = [*map(wide_code, range(60)), *map(cyclic_wide_code, range(30))]
    orders = [count_automorphisms(code.system, UNLIMITED).order for code in codes]
    assert orders == [cd.automorphisms(code).order for code in codes] and len(set(orders)) > 8
