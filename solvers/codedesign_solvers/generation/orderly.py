"""Orderly generation of 0/1 matrices with bounded row and column sums, up to the order of rows and of columns.

A row is an integer with a bit for each column. Lines with the same bounds may change places, and the greatest
arrangement, read row by row, stands for its class. The first rows of a greatest matrix are a greatest matrix
themselves, so it is enough to extend those. A node is its rows and then their number.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.generation import tuning
from codedesign_solvers.generation.greatest import BEATEN, GAVE_UP, Tester, compare, split_cells
from codedesign_solvers.generation.tasks import (
    Found,
    Outcome,
    Runner,
    Task,
    depth_first,
    factor_count,
    multiply,
    products,
    with_room,
)
from codedesign_solvers.kernels import kernel, leading_zeros, popcount

Bounds = Sequence[tuple[int, int]]
_FEWEST, _MOST, _FORCED, _POSSIBLE, _TAKEN, _PREFIX, _ONES = range(7)


class _Shape(NamedTuple):
    row_bounds: np.ndarray
    column_bounds: np.ndarray
    transposable: bool
    most_children: int


class OrderlyGeneration:
    """The classes of an array under its group of that `order`, which also transposes it if `transposable`.

    `cells` holds the points. Equal bounds are next to each other, and there are at most 62 columns.
    """

    def __init__(self, cells: np.ndarray, rows: Bounds, columns: Bounds, order: int, transposable: bool) -> None:
        self._cells, self._factors = cells, factor_count(order)
        most_children = min(tuning.MAX_NEXT_ROWS, 2 ** len(columns))
        self._shape = _Shape(np.array(rows), np.array(columns), transposable, most_children)
        self._kind_ends = np.array([len(rows) - rows[::-1].index(bounds) for bounds in rows])
        runs = [list(run) for _, run in groupby(range(len(columns)), columns.__getitem__)]
        self._column_kinds = [sum(1 << column for column in run) for run in reversed(runs)]

    def classes(self, run: Runner, budget: Budget) -> Iterator[Found]:
        for outcome in depth_first(self, np.zeros((1, len(self._cells) + 1), np.int64), run, budget):
            words = np.empty((len(outcome.words), self._cells.size), np.uint8)
            bits = np.unpackbits(
                outcome.words.astype("<i8")[..., None].view(np.uint8), 2, self._cells.shape[1], "little"
            )
            words[:, self._cells] = bits
            yield Found(words, products(outcome.stabilisers), outcome.cost)

    def work(self, task: Task, budget: Budget) -> Outcome:
        stack, top, spent, matrices, stabilisers = np.array(task.nodes), len(task.nodes), 0, [], []
        tester = Tester.of(self._kind_ends, self._column_kinds, self._cells.shape[1])
        while top and spent < task.nanoseconds:
            budget.check()
            stack, cursor = with_room(stack, top, self._shape.most_children), np.array([top, 0])
            found = np.empty((tuning.WORDS_A_SLICE, len(self._cells)), np.int64)
            orders = np.empty((tuning.WORDS_A_SLICE, self._factors), np.int64)
            steps = min(tuning.SLICE, task.nanoseconds) // tuning.COMPARISON
            if (steps := _descend(self._shape, tester, stack, found, orders, cursor, steps)) < 0:
                raise TooLarge("this array's rows can be filled or ordered in too many ways to classify it")
            (top, count), spent = cursor.tolist(), spent + steps * tuning.COMPARISON
            matrices.append(found[:count])
            stabilisers.append(orders[:count])
        return Outcome(np.concatenate(matrices), np.concatenate(stabilisers), stack[:top].copy(), spent)


@kernel
def _descend(
    shape: _Shape,
    tester: Tester,
    stack: np.ndarray,
    found: np.ndarray,
    orders: np.ndarray,
    cursor: np.ndarray,
    steps: int,
) -> int:
    """Search from the top of the stack for about `steps` steps and return them, or -1 at a limit.

    `cursor` counts the nodes, and the whole matrices in `found`, whose stabilisers have the factors in `orders`.
    """
    height, width = len(shape.row_bounds), len(shape.column_bounds)
    rows, columns = np.empty(height, np.int64), np.empty(width, np.int64)
    candidates, scratch = np.empty(shape.most_children + 1, np.int64), np.empty((7, width + 1), np.int64)
    top, count = cursor
    tester.tally[0], no = 0, np.bool_(False)  # numba would compile the test again for each literal
    while top and tester.tally[0] < steps and count < len(found) and top + shape.most_children <= len(stack):
        top -= 1
        depth = stack[top, height]
        for row in range(depth):
            rows[row] = stack[top, row]
        split_cells(tester, rows, 0, depth)
        if depth == height:
            orders[count] = 1
            verdict = compare(tester, rows, height, orders, count, no)
            if verdict >= 0 and shape.transposable:
                for column in range(width):
                    columns[column] = 0
                    for row in range(height):
                        columns[column] |= (rows[row] >> column & 1) << row
                verdict = compare(tester, columns, height, orders, count, not no)
                multiply(orders, count, 1 + (verdict > 0))
            if verdict == GAVE_UP:
                return -1
            for row in range(height):
                found[count, row] = rows[row]
            count += verdict != BEATEN
            continue
        options = _next_rows(shape, tester, rows, depth, candidates, scratch)
        if options > shape.most_children:
            return -1
        for option in range(options):
            rows[depth], verdict = candidates[option], 0
            if depth + 2 < height:  # the last two rows leave little choice, so the whole matrix is tested instead
                split_cells(tester, rows, depth, depth + 1)
                verdict = compare(tester, rows, depth + 1, orders, np.int64(-1), no)
            if verdict == GAVE_UP:
                return -1
            if verdict != BEATEN:
                for row in range(depth + 1):
                    stack[top, row] = rows[row]
                stack[top, height] = depth + 1
                top += 1
    for node in range(top):  # what lies past a node's rows must not differ between runs
        stack[node, stack[node, height] : height] = 0
    cursor[0], cursor[1] = top, count
    return tester.tally[0]


@kernel
def _next_rows(
    shape: _Shape, tester: Tester, rows: np.ndarray, depth: int, candidates: np.ndarray, scratch: np.ndarray
) -> int:
    """List the rows that have their ones at the top of each cell, and leave every column able to meet its bounds.

    None is greater than the row before, if that is of its kind. In the last kind no later row is greater, so the row
    must reach the first column in need.
    """
    height, cell_count, cells, kind_ends = len(rows), tester.cell_counts[depth], tester.own_cells, tester.kind_ends
    scratch[_FORCED, cell_count] = scratch[_POSSIBLE, cell_count] = scratch[_PREFIX, 0] = scratch[_ONES, 0] = 0
    needy = -1
    for cell in range(cell_count - 1, -1, -1):
        column, size, held = (
            63 - leading_zeros(np.uint64(cells[depth, cell])),
            popcount(np.uint64(cells[depth, cell])),
            0,
        )
        for row in range(depth):
            held += rows[row] >> column & 1
        wanting = shape.column_bounds[column, 0] - held
        scratch[_FEWEST, cell] = size * (wanting >= height - depth)
        scratch[_MOST, cell] = size * (held < shape.column_bounds[column, 1])
        scratch[_FORCED, cell] = scratch[_FORCED, cell + 1] + scratch[_FEWEST, cell]
        scratch[_POSSIBLE, cell] = scratch[_POSSIBLE, cell + 1] + scratch[_MOST, cell]
        needy = cell if wanting > 0 and kind_ends[depth] == height else needy
    ceiling = rows[depth - 1] if depth and kind_ends[depth - 1] > depth else 2**62
    least, most = shape.row_bounds[depth, 0], shape.row_bounds[depth, 1]
    count, cell, fresh = 0, 0, True
    while cell >= 0 and count < len(candidates):
        tester.tally[0] += 1
        ones, prefix = scratch[_ONES, cell], scratch[_PREFIX, cell]
        taken = scratch[_TAKEN, cell] + 1
        if fresh:
            taken = max(
                scratch[_FEWEST, cell], least - ones - scratch[_POSSIBLE, cell + 1], int(cell == needy and not ones)
            )
        edge, room = 64 - leading_zeros(np.uint64(cells[depth, cell])), most - ones - scratch[_FORCED, cell + 1]
        row, fresh = prefix | (1 << edge) - (1 << max(edge - taken, 0)), False
        if taken > min(scratch[_MOST, cell], room) or row > ceiling:
            cell -= 1
        elif cell + 1 == cell_count:
            scratch[_TAKEN, cell], candidates[count], count = taken, row, count + 1
        else:
            scratch[_TAKEN, cell], scratch[_PREFIX, cell + 1], scratch[_ONES, cell + 1] = taken, row, ones + taken
            cell, fresh = cell + 1, True
    return count
