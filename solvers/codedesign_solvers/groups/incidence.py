"""Automorphisms and canonical forms of a system.

A permutation is an array whose entry p is the image of point p. Constraints count as a set: a repeat changes nothing.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import Graph
from codedesign_solvers.core import UNLIMITED, Budget, Ragged, System, TooLarge, normalised, scaled, sums_text
from codedesign_solvers.groups.tuning import MAX_GENERATOR_ENTRIES

Colours = Sequence[int] | np.ndarray | None


class Symmetry(NamedTuple):
    order: int
    generators: np.ndarray
    """One permutation of the points a row."""


class CanonicalForm(NamedTuple):
    key: tuple
    """Equal for two systems exactly when a colour-keeping permutation carries one to the other."""
    labels: np.ndarray
    """The permutation that carries the system to its canonical copy."""


class _Colouring(NamedTuple):
    vertices: list[int]
    palette: tuple
    """What each colour of a twin class stands for: the sorted colours of its points."""
    members: list[list[int]]
    """The points of each twin class, sorted by colour."""
    points: list[int]


def comparable(system: System) -> System:
    """Return the distinct constraints in a form that commutes with every permutation.

    They are normalised, and one that looks the same when negated, such as x = y, is there with both signs.
    """
    if system.plain:
        return system.distinct()
    rows = [normalised(row) for row in system.rows]
    for row in [row for row in rows if sum(row.weights) == 0 and row.points]:
        negated = scaled(row, -1)
        if (sorted(negated.weights), negated.sums) == (sorted(row.weights), row.sums):
            rows.append(negated)
    return System(system.length, tuple(dict.fromkeys(rows)))


class IncidenceGraph:
    """Points and constraints as a coloured graph, built once and asked under any colouring of the points.

    Twins, which are points in exactly the same constraints, share one vertex: BLISS takes cubic time to find that
    they can be permuted freely. `kinds` keeps constraints apart, one number for each row of `comparable(system)`.
    """

    def __init__(self, system: System, budget: Budget = UNLIMITED, kinds: Sequence[int] | None = None) -> None:
        budget.afford(2 * system.reading_seconds)
        system = system.distinct() if system.plain else comparable(system)
        self._length, self._budget = system.length, budget
        # A point hangs on its constraint if its weight is 1, and otherwise on a vertex for that weight there.
        holders_of: Sequence[tuple[int, ...]] = system.through
        labels: list[tuple]
        links: dict[tuple[int, int], int] = {}
        if system.plain:
            labels = [(c.low, c.high, 0 if kinds is None else kinds[i]) for i, c in enumerate(system.constraints)]
        else:
            lists: list[list[int]] = [[] for _ in range(system.length)]
            for index, row in enumerate(system.rows):
                for point, weight in zip(row.points, row.weights, strict=True):
                    lists[point].append(
                        index if weight == 1 else links.setdefault((index, weight), len(system.rows) + len(links))
                    )
            holders_of = list(map(tuple, lists))
            labels = [(sums_text(row), 0 if kinds is None else kinds[index]) for index, row in enumerate(system.rows)]
            labels += [("weight", weight) for _, weight in links]
        twins: dict[tuple[int, ...], list[int]] = {}
        for point, holders in enumerate(holders_of):
            twins.setdefault(holders, []).append(point)
        self._twins = list(twins.values())
        starts, holding = Ragged.of(list(twins))
        edges = np.column_stack([np.repeat(np.arange(len(twins)), np.diff(starts)), holding + len(twins)])
        hung = np.array([(index, link) for (index, _), link in links.items()], np.int64).reshape(-1, 2) + len(twins)
        self._graph = Graph(len(twins) + len(labels), np.vstack([edges, hung]))
        self._bounds, self._constraint_colours = _numbered(labels)

    def _colouring(self, point_colours: Colours) -> _Colouring:
        colours = [0] * self._length if point_colours is None else np.asarray(point_colours, int).tolist()
        contents: list[tuple]
        if len(self._twins) == self._length:
            members, contents = self._twins, list(zip(colours))
        else:
            members = [sorted(points, key=colours.__getitem__) for points in self._twins]
            contents = [tuple(colours[point] for point in points) for points in members]
        palette, numbers = _numbered(contents, len(self._bounds))
        return _Colouring(numbers + self._constraint_colours, palette, members, colours)

    def generators(self, point_colours: Colours = None) -> np.ndarray:
        """Return generators of the permutations that keep the constraints and the (non-negative) colours."""
        colouring = self._colouring(point_colours)
        if (vertices := self._graph.size) ** 2 > MAX_GENERATOR_ENTRIES:  # each generator at least doubles the order
            doublings = self._graph.ask(Graph.group_order, colouring.vertices, self._budget).bit_length()
            _require_room(min(doublings, vertices), vertices)
        moves = self._graph.ask(Graph.generators, colouring.vertices, self._budget)[:, : len(self._twins)].copy()
        if len(self._twins) == self._length:
            return moves
        points = np.concatenate(colouring.members)
        _require_room(len(moves), self._length)
        lifted = np.empty((len(moves), self._length), np.int64)
        for permutation, move in zip(lifted, moves, strict=True):
            permutation[points] = np.concatenate([colouring.members[image] for image in move])
        # The lifted moves carry the shuffles of one twin class to all the others of its orbit.
        cells = [
            np.array(list(cell))
            for first in np.unique(orbit_labels(moves))
            for _, cell in groupby(colouring.members[first], colouring.points.__getitem__)
        ]
        _require_room(len(moves) + sum(min(len(cell) - 1, 2) for cell in cells), self._length)
        return np.vstack([lifted, *(move for cell in cells for move in shuffles(cell, self._length))])

    def order(self, point_colours: Colours = None) -> int:
        colouring = self._colouring(point_colours)
        order = self._graph.ask(Graph.group_order, colouring.vertices, self._budget)
        for points in colouring.members if len(self._twins) < self._length else ():
            order *= math.prod(map(math.factorial, Counter(colouring.points[point] for point in points).values()))
        return order

    def symmetry(self, point_colours: Colours = None) -> Symmetry:
        return Symmetry(self.order(point_colours), self.generators(point_colours))

    def canonical_form(self, point_colours: Colours = None) -> CanonicalForm:
        colouring = self._colouring(point_colours)
        order = self._graph.ask(Graph.canonical_order, colouring.vertices, self._budget)
        label = np.argsort(order)
        edges = np.sort(label[self._graph.edges] @ [len(label), 1])
        colours = tuple(colouring.vertices[vertex] for vertex in order)
        points = [point for vertex in order if vertex < len(self._twins) for point in colouring.members[vertex]]
        return CanonicalForm((self._bounds, colouring.palette, colours, edges.tobytes()), np.argsort(points))


def _require_room(generators: int, degree: int) -> None:
    if generators * degree > MAX_GENERATOR_ENTRIES:
        raise TooLarge(f"the group's generators would have over {MAX_GENERATOR_ENTRIES:,} entries in all")


def _numbered(values: Sequence[tuple], first: int = 0) -> tuple[tuple, list[int]]:
    """Return the distinct values in order, and the place of each value among them."""
    distinct = tuple(sorted(set(values)))
    number = {value: place for place, value in enumerate(distinct, first)}
    return distinct, [number[value] for value in values]


def shuffles(blocks: np.ndarray, length: int) -> list[np.ndarray]:
    """Return a swap and a cycle, which generate every rearrangement of some points or of equal blocks of points."""
    moves = []
    for moved in sorted({2, len(blocks)}) if len(blocks) > 1 else ():
        moves.append(np.arange(length))
        moves[-1][blocks[:moved]] = np.roll(blocks[:moved], 1, axis=0)
    return moves


def orbit_labels(permutations: np.ndarray) -> np.ndarray:
    """Label each of the permuted items with the least item of its orbit."""
    labels = np.arange(permutations.shape[1])
    while True:
        before = labels
        for permutation in permutations:
            labels = np.minimum(labels, labels[permutation])
            labels[permutation] = np.minimum(labels[permutation], labels)
        np.minimum.at(labels, before, labels.copy())
        labels = labels[labels]
        if np.array_equal(labels, before):
            return labels
