"""Rank and unrank two-dimensional arrays.

Two arrays compare at the first row where they differ, and there at the first group of columns where they differ:
by the group's number of ones, and then by its bits from left to right.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, TooLarge
from codedesign_solvers.diagrams import Array, ArrayGraph, Counts, carry_counts, graph_budget
from codedesign_solvers.kernels import add_product, digit_count, inline, kernel, take_if_fits, to_integers


class _Tables(NamedTuple):
    points: np.ndarray
    first_groups: np.ndarray
    steps: np.ndarray
    """A `Step` for each layer."""
    layer_starts: np.ndarray
    edge_starts: np.ndarray
    """The edges of state s in layer t begin at `edge_starts[layer_starts[t] + s]`, by ascending number of ones."""
    choices: np.ndarray
    children: np.ndarray
    binomials: np.ndarray
    stride: int
    counts: Counts


class ArrayRanking:
    """The array's graph, with the number of ways to finish from each state."""

    def __init__(self, array: Array, max_states: int, budget: Budget = UNLIMITED) -> None:
        self.length = array.points.size
        budget = graph_budget(budget, max_states)
        graph = ArrayGraph(array, budget)
        filled = ((step, layer[:4]) for row in range(len(array.rows)) for step, layer in graph.fill_row(row))
        steps, layers = zip(*filled, strict=True)
        if sum(len(parents) for _, parents, _, _ in layers) >= 2**31:
            raise TooLarge("its graph has too many edges to number in 32 bits")
        counts = [np.ones((len(graph.states), 1), np.uint32)]
        for size, parents, choices, children in reversed(layers):
            counts.append(carry_counts(counts[-1], children, parents, size, choices, graph.binomials, budget))
            budget.spend("bytes_of_counts", counts[-1].nbytes)
        self.size = int(to_integers(counts[-1])[0])
        sizes, parents, choices, children = zip(*layers, strict=True)
        degrees = [
            np.bincount(each, minlength=size).astype(np.int32) for each, size in zip(parents, sizes, strict=True)
        ]
        self._tables = _Tables(
            np.ascontiguousarray(array.points),
            np.array([graph.groups[need] for need in array.columns]),
            np.array(steps),
            np.cumsum([0, *sizes]),
            np.cumsum(np.concatenate([[0], *degrees], dtype=np.int32), dtype=np.int32),
            np.concatenate(choices),
            np.concatenate(children),
            graph.binomials,
            graph.stride,
            Counts.of(counts[::-1]),
        )

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        words = np.empty((len(ranks), self.length), np.uint8)
        _unrank(ranks.copy(), words, self._tables)
        return words

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ranks, valid = np.zeros((len(words), digit_count(self.size)), np.uint32), np.ones(len(words), bool)
        _rank(ranks, valid, words, self._tables)
        return ranks, valid


@inline
def _add_ways(
    sums: np.ndarray,
    at: int,
    width: int,
    counts: np.ndarray,
    child: int,
    child_width: int,
    ways: np.ndarray,
    choice: int,
) -> None:
    """Add the count that starts at `child` times the binomial `ways[choice]`."""
    for place in range(ways.shape[1]):
        add_product(sums, at + place, width - place, counts, child, child_width, ways[np.uint64(choice), place])


@kernel
def _unrank(ranks: np.ndarray, words: np.ndarray, tables: _Tables) -> None:
    """Write the words, using up `ranks`. What is left of a rank is always below the ways to finish its word."""
    points, first_groups, steps, layer_starts, edge_starts, choices, children, binomials, stride = tables[:-1]
    starts, widths, counts = tables.counts
    rests, block = ranks.reshape(-1), np.empty(ranks.shape[1], np.uint32)
    groups, members = np.empty_like(first_groups), np.empty_like(first_groups)
    for word in range(len(words)):
        for column in range(len(groups)):
            groups[column] = first_groups[column]
        state, rest = np.int64(0), word * ranks.shape[1]
        for step in range(len(steps)):
            width, child_width, size = widths[step], widths[step + 1], 0
            for column in range(len(groups)):
                members[np.uint64(size)] = column
                size += groups[column] == steps[step, 1]
            edge, end = edge_starts[layer_starts[step] + state], edge_starts[layer_starts[step] + state + 1]
            while edge + 1 < end:
                for place in range(width):
                    block[place] = 0
                child = starts[step + 1] + children[edge] * child_width
                _add_ways(block, 0, width, counts, child, child_width, binomials, choices[edge])
                if not take_if_fits(rests, rest, width, block, 0, width):
                    break
                edge += 1
            state, ones = np.int64(children[edge]), choices[edge] - size * stride
            child = starts[step + 1] + state * child_width
            for member in range(size):
                bit = min(ones, 1)
                if 0 < ones < size - member:
                    for place in range(width):
                        block[place] = 0
                    _add_ways(
                        block, 0, width, counts, child, child_width, binomials, (size - member - 1) * stride + ones
                    )
                    bit = take_if_fits(rests, rest, width, block, 0, width)
                own = np.uint64(members[member])
                words[word, np.uint64(points[steps[step, 0], own])] = bit
                groups[own] = steps[step, np.uint64(2 + bit)]
                ones -= bit


@kernel
def _rank(ranks: np.ndarray, valid: np.ndarray, words: np.ndarray, tables: _Tables) -> None:
    """Add up the arrays that branch off before each word. A word is valid if every step has an edge for it."""
    points, first_groups, steps, layer_starts, edge_starts, choices, children, binomials, stride = tables[:-1]
    starts, widths, counts = tables.counts
    sums, width, groups = ranks.reshape(-1), ranks.shape[1], np.empty_like(first_groups)
    members, position = np.empty_like(first_groups), np.empty(binomials.shape[1], np.uint32)
    ways = binomials.reshape(-1)
    for word in range(len(words)):
        for column in range(len(groups)):
            groups[column] = first_groups[column]
        state, at = np.int64(0), word * width
        for step in range(len(steps)):
            child_width, size, ones = widths[step + 1], 0, np.int64(0)
            for column in range(len(groups)):
                members[np.uint64(size)] = column
                size += groups[column] == steps[step, 1]
            for place in range(len(position)):
                position[place] = 0
            for later in range(size):  # the position of the group's bits among those of the same weight
                own = np.uint64(members[size - 1 - later])
                bit = np.int64(words[word, np.uint64(points[steps[step, 0], own])])
                groups[own] = steps[step, np.uint64(2 + bit)]
                ones += bit
                skipped = (later * stride + np.minimum(ones, stride - 1)) * len(position)
                add_product(position, 0, len(position), ways, skipped, len(position), bit)
            first, end = edge_starts[layer_starts[step] + state], edge_starts[layer_starts[step] + state + 1]
            if first == end or not choices[first] <= size * stride + ones <= choices[end - 1]:
                valid[word] = False
                break
            taken = first + size * stride + ones - choices[first]
            for edge in range(first, taken):
                child = starts[step + 1] + children[edge] * child_width
                _add_ways(sums, at, width, counts, child, child_width, binomials, choices[edge])
            state = np.int64(children[taken])
            for place in range(len(position)):
                child = starts[step + 1] + state * child_width
                add_product(sums, at + place, width - place, counts, child, child_width, position[place])
