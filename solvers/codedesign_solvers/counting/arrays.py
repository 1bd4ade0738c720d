"""Count two-dimensional arrays."""

import functools
import math

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, progress
from codedesign_solvers.diagrams import Array, ArrayGraph, carry_counts, graph_budget
from codedesign_solvers.kernels import digit_count, from_integers, to_integers


def count_array(array: Array, max_states: int, budget: Budget = UNLIMITED, shift: int = 0) -> int:
    """Return the number of ways to fill the array, or raise `TooLarge`. Only one layer is kept at a time.

    Each 1 multiplies an array's share by 2 ** `shift`.
    """
    if array.unbalanced:
        return 0
    graph = ArrayGraph(array, budget := graph_budget(budget, max_states))
    counts, factors = np.ones((1, 1), np.uint32), graph.binomials
    if shift:
        budget.fit("bytes_of_counts", len(factors) * shift * graph.stride / 8)
        shares = [ways << shift * (choice % graph.stride) for choice, ways in enumerate(to_integers(factors).tolist())]
        factors = from_integers(shares, digit_count(max(shares)))
    height, (most, fewest) = len(array.rows), array.columns[0]
    halves_alike = len(set(array.rows)) == len(set(array.columns)) == 1 and most == fewest and height > 1
    rows = (height + 1) // 2 if halves_alike else height
    with progress("Counting", rows) as advance:
        for row in range(rows):
            for _, layer in graph.fill_row(row):
                size = len(layer.states)
                counts = carry_counts(counts, layer.parents, layer.children, size, layer.choices, factors, budget)
            if halves_alike and row + 1 == height // 2:
                bottom = graph.group_sizes(), counts
            advance(1)
    if halves_alike:
        return _join_halves(graph.group_sizes(), counts, *bottom, len(array.columns))
    return sum(to_integers(counts).tolist())


def _join_halves(
    top_sizes: np.ndarray, top_counts: np.ndarray, bottom_sizes: np.ndarray, bottom_counts: np.ndarray, columns: int
) -> int:
    """Count the pairs of halves that fit: a column that needs j of its k ones meets one that needs k - j.

    A half's count covers all ways to deal the columns to its groups, equally, and the top fixes one of them.
    """
    bottoms = dict(zip(map(tuple, bottom_sizes[:, ::-1].tolist()), to_integers(bottom_counts).tolist(), strict=True))
    factorial = functools.cache(math.factorial)
    total = sum(
        count * bottoms.get(tuple(sizes), 0) * math.prod(map(factorial, sizes))
        for sizes, count in zip(top_sizes.tolist(), to_integers(top_counts).tolist(), strict=True)
    )
    return total // factorial(columns)
