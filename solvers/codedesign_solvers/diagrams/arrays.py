"""The graph of a two-dimensional array. Columns that need the same are alike, so a state only counts them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System
from codedesign_solvers.diagrams.layers import Layer, join, new_edges
from codedesign_solvers.kernels import digit_count, from_integers, kernel
from codedesign_solvers.structure import find_array

Need = tuple[int, int]
"""The most and the fewest ones that a line can still take."""

BARRED = -1


class Step(NamedTuple):
    """Fill, in one row, the columns of one group. Groups are the needs, numbered in ascending order."""

    row: int
    group: int
    after_zero: int
    after_one: int
    """The group that a column joins, or `BARRED`. It is never a later one, so no column is filled twice."""


@dataclass(frozen=True, eq=False)
class Array:
    """The point in each cell, and the needs of the rows and the columns while all cells are empty."""

    points: np.ndarray
    rows: list[Need]
    columns: list[Need]

    def needs(self, budget: Budget) -> Iterator[list[Need]]:
        """Yield, for each row and for the end, the needs that a column may have by then, ascending."""
        needs = sorted(set(self.columns))
        yield needs
        for left in reversed(range(len(self.rows))):
            budget.check()
            needs = sorted({new for need in needs for bit in (0, 1) if (new := _after(need, bit, left))})
            yield needs

    @cached_property
    def width(self) -> int:
        """About the most needs that the columns have at one time."""
        by_slack = {most - fewest: min(most, len(self.rows) - fewest) + 1 for most, fewest in sorted(set(self.columns))}
        return sum(by_slack.values())

    @property
    def histograms(self) -> int:
        """About the most ways to share the columns among the needs."""
        return math.comb(len(self.columns) + self.width - 1, len(self.columns))

    @property
    def unbalanced(self) -> bool:
        """Whether the rows and the columns cannot agree on the total."""
        by_rows, by_columns = np.sum(self.rows, axis=0), np.sum(self.columns, axis=0)
        return bool(max(by_rows[1], by_columns[1]) > min(by_rows[0], by_columns[0]))


def _after(need: Need, bit: int, rows_left: int) -> Need | None:
    most, fewest = min(need[0] - bit, rows_left), max(need[1] - bit, 0)
    return (most, fewest) if fewest <= most else None


def array_orientations(component: System, budget: Budget = UNLIMITED) -> tuple[Array, Array] | None:
    """Return a component from `split` as a two-dimensional array, if it is one, and then its transpose."""
    if not component.plain or len(component.through[0]) != 2 or (grid := find_array(component, budget)) is None:
        return None
    columns, rows = (
        [(component.constraints[i].high, component.constraints[i].low) for i in axis] for axis in grid.lines
    )
    return Array(grid.points, rows, columns), Array(grid.points.T, columns, rows)


def find_plane_array(component: System, budget: Budget = UNLIMITED) -> Array | None:
    """Return the orientation whose graph seems the smaller."""
    orientations = array_orientations(component, budget)
    return orientations and min(orientations, key=lambda array: len(array.columns) * array.histograms)


class ArrayGraph:
    """Builds the layers, one a step. A state has a bit field for the size of each group, and one for the row's ones.

    An edge puts `ones` ones among the `size` columns of a group. Its choice is `size * stride + ones`, the row of
    `binomials` that says in how many ways.
    """

    def __init__(self, array: Array, budget: Budget) -> None:
        if len(set(array.rows)) == len(set(array.columns)) == 1:
            budget.fit("states", 2 * array.histograms)  # with equal lines there are about two states a histogram
        self.array, self._budget = array, budget
        needs = {need for row in array.needs(budget) for need in row}
        self.groups = {need: group for group, need in enumerate(sorted(needs))}
        self._needs = array.needs(budget)
        self.stride = max(array.rows)[0] + 1
        self.binomials = _binomials(len(array.columns), self.stride, budget)
        bits = len(array.columns).bit_length()
        limbs, positions = np.divmod(np.arange(len(self.groups) + 1), 63 // bits)
        self._fields, self._mask = np.stack([limbs, positions * bits], axis=1), (1 << bits) - 1
        self.states = np.zeros((1, limbs[-1] + 1), np.int64)
        for need in array.columns:
            limb, shift = self._fields[self.groups[need]]
            self.states[0, limb] += 1 << shift

    def fill_row(self, row: int) -> Iterator[tuple[Step, Layer]]:
        """Yield the layers of the next row, and move `states` past it."""
        left = len(self.array.rows) - row - 1
        group: Any = self.groups.get
        heirs = ((need, _after(need, 0, left), _after(need, 1, left)) for need in next(self._needs))
        steps = [Step(row, group(need), group(zero, BARRED), group(one, BARRED)) for need, zero, one in heirs]
        moves = np.array(steps)[:, 1:].copy()
        for done in range(len(steps)):
            spans = _spans(self.states, self._fields, self._mask, moves[done:], *self.array.rows[row])
            total, limbs = int(spans[1].sum()), self.states.shape[1]
            self._budget.fit("states_in_one_layer", total * limbs / 4)  # before the edges take up memory
            parents, choices, reached = new_edges(total, limbs)
            _move(self.states, self._fields, self._mask, moves[done:], spans, self.stride, parents, choices, reached)
            layer = join(len(self.states), parents, choices, reached, self._budget)
            self.states = layer.states
            yield steps[done], layer

    def group_sizes(self) -> np.ndarray:
        """Return the present states, with a column for each group."""
        return self.states[:, self._fields[:-1, 0]] >> self._fields[:-1, 1] & self._mask


def _binomials(columns: int, stride: int, budget: Budget) -> np.ndarray:
    width = digit_count(math.comb(columns, min(stride - 1, columns // 2)))
    budget.spend("bytes_of_counts", 4 * (columns + 1) * stride * width)
    table, row = np.empty((columns + 1, stride, width), np.uint32), np.array([1] + [0] * (stride - 1), object)
    for size in range(columns + 1):
        budget.check()
        table[size] = from_integers(row, width)
        row[1:] = row[1:] + row[:-1]
    return table.reshape(-1, width)


@kernel
def _spans(states: np.ndarray, fields: np.ndarray, mask: int, moves: np.ndarray, most: int, fewest: int) -> np.ndarray:
    """Return two rows: the fewest ones that the group of `moves[0]` can take in each state, and how many amounts.

    `moves` has the group, `after_zero` and `after_one` of each step left in the row. An amount is left out only if
    the row would miss its bounds whatever the later groups take.
    """
    spans = np.empty((2, len(states)), np.int32)
    for state in range(len(states)):
        forced = allowed = own_forced = own_allowed = 0
        for move in range(len(moves) - 1, -1, -1):
            forced, allowed = forced + own_forced, allowed + own_allowed
            size = states[state, fields[moves[move, 0], 0]] >> fields[moves[move, 0], 1] & mask
            own_forced, own_allowed = size * (moves[move, 1] == BARRED), size * (moves[move, 2] != BARRED)
        ones = states[state, fields[-1, 0]] >> fields[-1, 1] & mask
        spans[0, state] = max(own_forced, fewest - ones - allowed)
        spans[1, state] = max(0, min(own_allowed, most - ones - forced) - spans[0, state] + 1)
    return spans


@kernel
def _move(
    states: np.ndarray,
    fields: np.ndarray,
    mask: int,
    moves: np.ndarray,
    spans: np.ndarray,
    stride: int,
    parents: np.ndarray,
    choices: np.ndarray,
    reached: np.ndarray,
) -> None:
    """Write the parent, choice and new state of each edge. The last step of a row clears the count of its ones."""
    edge = 0
    units = np.zeros((4, states.shape[1]), np.int64)  # what one column adds to the group, its two heirs, and the row
    for unit in range(4):
        field = moves[0, unit] if unit < 3 else len(fields) - 1
        if field != BARRED:
            units[unit, fields[field, 0]] = 1 << fields[field, 1]
    for state in range(len(states)):
        size = states[state, fields[moves[0, 0], 0]] >> fields[moves[0, 0], 1] & mask
        row_ones = states[state, fields[-1, 0]] >> fields[-1, 1] & mask
        for ones in range(spans[0, state], spans[0, state] + spans[1, state]):
            gained = ones if len(moves) > 1 else -row_ones
            for limb in range(states.shape[1]):
                moved = (size - ones) * units[1, limb] + ones * units[2, limb] - size * units[0, limb]
                reached[edge, limb] = states[state, limb] + moved + gained * units[3, limb]
            parents[edge], choices[edge] = state, size * stride + ones
            edge += 1
