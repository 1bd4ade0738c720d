"""The numbering of words is a stored format: it must equal its definition in the manual, and its test vectors."""

import json
import math
from pathlib import Path

import networkx
import numpy as np
import pytest
from scipy.stats import chisquare

import codedesign as cd
from codedesign_solvers.ranking import engines as numbering
from tests.oracles import brute_force, irregular_code, shuffled

VECTORS = json.loads((Path(__file__).parents[1] / "stored" / "encoding-vectors-v1.json").read_text())


def defined_key(code):
    """Return the sort key of docs/encoding.md, written from that page alone."""
    bounds = {}
    for points, low, high in code.constraints:
        others = bounds.get(points, (low, high))
        bounds[points] = max(low, others[0]), min(high, others[1])
    lines = sorted((points, *k) for points, k in bounds.items())
    graph = networkx.Graph()
    for points, low, high in lines:
        if (low, high) != (0, len(points)):
            networkx.add_path(graph, points)
    keys = []
    for component in sorted(map(sorted, networkx.connected_components(graph))):
        inside = [line for line in lines if set(line[0]) <= set(component)]
        keys.append(array_key(component, inside) or plain_key(component, inside))
    return lambda word: [*(key(word) for key in keys), [bit for point, bit in enumerate(word) if point not in graph]]


def closing_order(lines, jumping):
    order = []
    while unfinished := [set(held) for held, *_ in lines if set(held) - set(order)]:
        unstarted = [held for held in unfinished if held.isdisjoint(order)]
        eligible = unfinished if jumping or not order else [held for held in unfinished if held not in unstarted]
        chosen = min((held - set(order) for held in eligible), key=len)
        order += sorted(chosen, key=lambda point: (sum(point in held for held in unstarted), point))
    return order


def plain_key(points, lines):
    def states(held, low, high, placed):
        seen, left = len(set(held) & set(placed)), len(set(held) - set(placed))
        possible = [ones for ones in range(seen + 1) if low - left <= ones <= high]
        return len({"safe" if low <= ones <= high - left else ones for ones in possible})

    def cost(order):
        return sum(math.prod(states(*line, order[: t + 1]) for line in lines) for t in range(len(order)))

    order = min(points, closing_order(lines, False), closing_order(lines, True), key=cost)
    return lambda word: [word[point] for point in order]


def array_key(points, lines):
    first = [line for line in lines if points[0] in line[0]]
    if len(first) != 2 or any(sum(point in line[0] for line in lines) != 2 for point in points):
        return None
    families = [
        [next(other for other in lines if point in other[0] and other != line) for point in line[0]] for line in first
    ]
    crossings = [len(set(one[0]) & set(other[0])) for one in families[0] for other in families[1]]
    if crossings != [1] * len(points) or len({*families[0], *families[1]}) != len(lines):
        return None

    def need(column, ones, left):
        return min(column[2] - ones, left), max(column[1] - ones, 0)

    def cost(rows, columns):
        needs = [
            {need(column, ones, len(rows) - row) for column in columns for ones in range(row + 1)}
            for row in range(len(rows) + 1)
        ]
        groups = max(sum(fewest <= most for most, fewest in row) for row in needs)
        return len(columns) * math.comb(len(columns) + groups - 1, len(columns))

    rows, columns = min(families[::-1], families, key=lambda turn: cost(*turn))

    def key(word):
        cells = np.array([[word[min(set(row[0]) & set(column[0]))] for column in columns] for row in rows])
        parts = []
        for row, bits in enumerate(cells):
            needs = [need(column, cells[:row, c].sum(), len(rows) - row) for c, column in enumerate(columns)]
            groups = [[bit for bit, own in zip(bits, needs, strict=True) if own == n] for n in sorted(set(needs))]
            parts += [(sum(group), group) for group in groups]
        return parts

    return key


def all_words(encoder):
    return encoder.unrank(range(encoder.size)).tolist()


def test_irregular_codes_follow_the_definition():
    for code in (irregular_code(seed, 10) for seed in range(200)):
        if len(words := brute_force(code)):
            assert all_words(cd.Encoder(code)) == sorted(words.tolist(), key=defined_key(code))


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize(
    "code",
    [
        cd.hypercube_code(4),
        cd.hypercube_code(3, k=(1, 2)),
        cd.array_code((2, 6)),
        cd.array_code((4, 3), per_axis=[(0, 2), 2]),
        cd.array_code((3, 4), per_axis=[(1, 4), (0, 1)]),
        cd.ConstraintCode(
            12, [(c.points, (i % 2, 2 + i % 3)) for i, c in enumerate(cd.array_code((3, 4)).constraints)]
        ),
        cd.ConstraintCode(14, [*cd.hypercube_code(3).constraints, ([9, 11, 13], (1, 2))]),
        cd.net_code(4, classes=3),
    ],
    ids=repr,
)
def test_arrays_and_nets_follow_the_definition(code, seed):
    code = code if seed is None else shuffled(code, seed)
    assert all_words(cd.Encoder(code)) == sorted(brute_force(code).tolist(), key=defined_key(code))


def test_order_and_repeats_of_constraints_do_not_matter():
    for code in cd.hypercube_code(4), cd.random_code(16, constraints=6, size=4, seed=1):
        other = cd.ConstraintCode(code.length, code.constraints[::-1] + code.constraints[:2])
        assert all_words(cd.Encoder(code)) == all_words(cd.Encoder(other))


@pytest.mark.parametrize("code", [shuffled(cd.net_code(5, classes=3)), cd.random_code(22, 9, 5, (2, 3), 1)], ids=repr)
def test_the_list_and_the_graph_agree(code, monkeypatch):
    by_graph = all_words(cd.Encoder(code))
    monkeypatch.setattr(numbering.tuning, "FEW_STATES", 1)
    monkeypatch.setattr(numbering, "_in_use", {})
    by_list = cd.Encoder(code)
    assert any(isinstance(ranking, numbering.ListedRanking) for ranking in numbering._in_use.values())
    assert all_words(by_list) == by_graph and by_list.rank(by_graph) == list(range(len(by_graph)))


@pytest.mark.parametrize(
    "code",
    [shuffled(cd.net_code(5, classes=3)), cd.net_code(4, classes=3, k=(1, 2)), cd.hypercube_code(4, 3, k=1)],
    ids=repr,
)
def test_words_made_by_symmetry_keep_the_numbering(code, monkeypatch):
    by_graph = np.array(all_words(cd.Encoder(code)))
    monkeypatch.setattr(numbering.tuning, "FEW_STATES", 1)
    monkeypatch.setattr(numbering.tuning, "FEW_WORDS", 1)
    monkeypatch.setattr(numbering, "_in_use", {})
    by_cases = cd.Encoder(code)
    assert [type(ranking) for ranking in numbering._in_use.values()] == [numbering.CaseRanking]
    assert all_words(by_cases) == by_graph.tolist() and by_cases.rank(by_graph) == list(range(len(by_graph)))
    near = by_graph[0] ^ np.eye(code.length, dtype=np.uint8)
    assert not by_cases.try_decode(near)[1][~code.contains(near)].any()
    drawn, times = np.unique(cd.sample(code, 20 * len(by_graph), seed=1), axis=0, return_counts=True)
    assert np.array_equal(drawn, cd.codewords(code)) and chisquare(times).pvalue > 0.001


@pytest.mark.parametrize("vector", VECTORS["codes"], ids=lambda vector: vector["name"])
def test_stored_vectors(vector):
    encoder = cd.Encoder(
        cd.ConstraintCode(
            vector["length"], [(p, tuple(k) if isinstance(k, list) else k) for p, k in vector["constraints"]]
        )
    )
    ranks, words = [int(rank) for rank in vector["words"]], list(vector["words"].values())
    assert ["".join(map(str, word)) for word in encoder.unrank(ranks)] == words
    assert encoder.rank(words) == ranks and encoder.size == int(vector["size"])
    assert words == sorted(words, key=lambda word: defined_key(encoder.code)([int(bit) for bit in word]))
