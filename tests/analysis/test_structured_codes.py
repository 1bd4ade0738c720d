"""Mid-sized codes with symmetry, where the fast paths engage, against plain computations on their lists of words."""

import igraph
import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import codedesign as cd
from codedesign_solvers.distance import tuning as distance_tuning
from tests.oracles import shuffled


def families_of_lines(kind, random):
    """Return the lines of an array, of a net, or the cyclic shifts of some blocks."""
    if kind == "array":
        shape = random.integers(2, 6, 2) if random.random() < 0.6 else random.integers(1, 4, 3)
        cells = np.arange(shape.prod()).reshape(shape)
        return [np.moveaxis(cells, axis, -1).reshape(-1, side) for axis, side in enumerate(shape)]
    if kind == "net":
        order = random.choice([4, 5, 7])
        return random.permutation(cd.net(order, classes=order + 1).lines)[: random.integers(order - 2, order + 1)]
    period = random.integers(5, 11)
    blocks = [random.choice(2 * period, random.integers(3, 8), replace=False) for _ in range(2)]
    return [block // period * period + (block + np.arange(period)[:, None]) % period for block in blocks]


def structured_code(kind, seed):
    random, constraints = np.random.default_rng(seed), []
    families = families_of_lines(kind, random)
    for lines in families:
        k = lines.shape[1] // 2
        bounds = (k, k + (random.random() < 0.2))
        constraints += [(line, (k, k + 1) if random.random() < 0.02 else bounds) for line in lines]
    return shuffled(cd.ConstraintCode(1 + max(lines.max() for lines in families), constraints), seed)


def plain_group(code):
    constraints = sorted(set(code.constraints))
    edges = [(point, code.length + index) for index, each in enumerate(constraints) for point in each.points]
    graph = igraph.Graph(code.length + len(constraints), edges)
    colours = [0] * code.length + [1 + 100 * low + high for _, low, high in constraints]
    return graph.count_automorphisms(color=colours), graph.automorphism_group(color=colours)


def plain_classes(words, generators):
    """Return the size and the profile of each orbit."""
    row_of, length = {word.tobytes(): row for row, word in enumerate(words)}, words.shape[1]
    images = [row_of[word.tobytes()] for move in [range(length), *generators] for word in words[:, move[:length]]]
    edges = coo_array((np.ones(len(images)), (np.arange(len(images)) % len(words), images)))
    _, firsts, sizes = np.unique(connected_components(edges)[1], return_index=True, return_counts=True)
    profiles = [np.bincount((words != words[row]).sum(axis=1), minlength=length + 1) for row in firsts]
    return sorted(zip(sizes.tolist(), map(tuple, np.array(profiles).tolist()), strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["array", "net", "cyclic"])
def test_groups_classes_and_distances(kind, monkeypatch):
    monkeypatch.setattr(distance_tuning, "WORTH_SYMMETRY", -1)
    compared = 0
    for code in (structured_code(kind, seed) for seed in range(60)):
        order, generators = plain_group(code)
        assert cd.automorphisms(code).order == order
        book = cd.codewords(code, limit=10_000)
        if book.complete and len(book) > 1:
            classes = plain_classes(np.asarray(book), generators)
            assert sorted((each.size, each.profile) for each in cd.classes(code)) == classes
            assert cd.minimum_distance(code).value == min(np.flatnonzero(profile)[1] for _, profile in classes)
            compared += 1
    assert compared >= 10
