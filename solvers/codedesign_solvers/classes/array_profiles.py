"""Count the matrices with bounded row and column sums by their distance from a given one."""

import math
from typing import NamedTuple

import numpy as np

from codedesign_solvers.classes.tuning import MAX_EDGES, MAX_STATES, PAIRS_A_SLICE
from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.generation import Bounds
from codedesign_solvers.kernels import kernel


class _Layer(NamedTuple):
    patterns: np.ndarray
    """The rows that the bounds allow, as integers."""
    width: int
    """The number of states after the row."""
    slices: list[np.ndarray]
    """The edges, as three rows: source state, pattern and target state."""


class RowGraph:
    """A state is the vector of column sums so far, and an edge adds a row. Each path is one matrix."""

    def __init__(self, row_bounds: Bounds, column_bounds: Bounds, budget: Budget) -> None:
        too_large = TooLarge("this array has too many vectors of column sums to count its words by distance")
        if (state_count := math.prod(max(2, high + 1) for _, high in column_bounds)) > MAX_STATES:
            raise too_large
        lows, highs = np.array(column_bounds).T
        place_values = np.cumprod([1, *(highs[:-1] + 1)])
        self._bits = 1 << np.arange(len(column_bounds))
        self._unit = 2 if all(low == high for low, high in row_bounds) else 1  # equal weights differ by even amounts
        self._layers: list[_Layer] = []
        weights = np.bitwise_count(np.arange(1 << len(column_bounds)))
        states, edge_count = np.zeros(1, np.int64), 0
        for depth, (least, most) in enumerate(row_bounds):
            patterns = np.flatnonzero((least <= weights) & (weights <= most))
            steps = (patterns[:, None] & self._bits > 0) @ place_values
            reached, slices, stride = np.zeros(state_count, bool), [], max(1, PAIRS_A_SLICE // len(patterns))
            for start in range(0, len(states), stride):
                budget.check()
                sums = states[start : start + stride, None] // place_values % (highs + 1)
                forced = (lows - sums >= len(row_bounds) - depth) @ self._bits
                decided = forced | (sums == highs) @ self._bits
                sources, chosen = np.nonzero(patterns & decided[:, None] == forced[:, None])
                targets = states[start + sources] + steps[chosen]
                reached[targets] = True
                slices.append(np.array([start + sources, chosen, targets], np.int32))
                if (edge_count := edge_count + len(targets)) > MAX_EDGES:
                    raise too_large
            states, numbers = np.flatnonzero(reached), np.empty(state_count, np.int32)
            numbers[states] = np.arange(len(states))
            for edges in slices:
                edges[2] = numbers[edges[2]]
            self._layers.append(_Layer(patterns, len(states), slices))

    def profile(self, matrix: np.ndarray, budget: Budget) -> tuple[int, ...]:
        """Return the number of matrices at each distance from one of them. Counts are exact below 2^64."""
        counts = np.ones((1, 1), np.uint64)
        for row, layer in zip(matrix @ self._bits, self._layers, strict=True):
            shifts = np.bitwise_count(layer.patterns ^ row).astype(np.int64) // self._unit
            extended = np.zeros((layer.width, counts.shape[1] + shifts.max()), np.uint64)
            for edges in layer.slices:
                budget.check()
                _carry_counts(counts, edges, shifts, extended)
            counts = extended
        profile = np.zeros(matrix.size + 1, np.uint64)
        profile[:: self._unit][: counts.shape[1]] = counts.sum(axis=0)
        return tuple(profile.tolist())


@kernel
def _carry_counts(counts: np.ndarray, edges: np.ndarray, shifts: np.ndarray, extended: np.ndarray) -> None:
    """`counts[state, d]` is the number of paths to a state at distance d; each edge adds its pattern's distance."""
    for edge in range(edges.shape[1]):
        source, target, shift = np.uint64(edges[0, edge]), np.uint64(edges[2, edge]), np.uint64(shifts[edges[1, edge]])
        for distance in range(np.uint64(counts.shape[1])):  # unsigned indices let the loop vectorise
            extended[target, distance + shift] += counts[source, distance]
