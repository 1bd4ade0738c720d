"""Orderly generation of 0/1 matrices with bounded row and column sums, up to the order of rows and of columns.

A row is an integer with a bit for each column. Lines with the same bounds may change places, and the greatest
arrangement, read row by row, stands for its class. The first rows of a greatest matrix are a greatest matrix
themselves, so it is enough to extend those.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.kernels import inline, kernel, leading_zeros, popcount

_MAX_NEXT_ROWS = 2**16
_STEPS_A_TEST = 1000
_TESTS_A_CALL = 512

Bounds = Sequence[tuple[int, int]]
_Cell = tuple[int, int, int]
"""A run of columns that are alike so far: its bits, and the least and the most ones that each still takes."""


def greatest_matrices(row_bounds: Bounds, column_bounds: Bounds, budget: Budget) -> Iterator[tuple[int, ...]]:
    """Yield the greatest matrix of every class, and a few other matrices where a test gave up.

    Equal bounds must be next to each other. Bit j of a row is column j, and there are at most 62 columns.
    """
    height = len(row_bounds)
    row_kinds = np.array([row_bounds.index(bounds) for bounds in row_bounds])
    runs = [list(run) for _, run in groupby(range(len(column_bounds)), column_bounds.__getitem__)]
    kind_masks = [sum(1 << column for column in run) for run in reversed(runs)]
    column_kinds = np.array(kind_masks)

    cells = [(mask, *column_bounds[mask.bit_length() - 1]) for mask in kind_masks]
    pending: list[tuple[tuple[int, ...], list[_Cell]]] = [((), cells)]
    while pending:
        rows, cells = pending.pop()
        if (depth := len(rows)) == height:
            yield rows
            continue
        candidates = _next_rows(cells, *row_bounds[depth], height - depth - 1)
        if depth and row_kinds[depth] == row_kinds[depth - 1]:
            candidates = [row for row in candidates if row <= rows[-1]]
        if row_kinds[depth] == row_kinds[-1]:  # no later row is greater, so this one reaches the first column in need
            needy = next((mask for mask, low, _ in cells if low > 0), 0)
            candidates = [row for row in candidates if row.bit_length() >= needy.bit_length()]
        matrix = np.array([*rows, 0])
        for start in range(0, len(candidates), _TESTS_A_CALL):
            budget.check()
            tested = np.array(candidates[start : start + _TESTS_A_CALL])
            for row in tested[: _keep_greatest(matrix, tested, row_kinds, column_kinds)].tolist():
                parts = [
                    part
                    for mask, low, high in cells
                    for part in ((mask & row, low - 1, high - 1), (mask & ~row, low, high))
                    if part[0]
                ]
                pending.append(((*rows, row), parts))


def _next_rows(cells: list[_Cell], least: int, most: int, rows_after: int) -> list[int]:
    """Return the rows that have their ones at the top of each cell and leave every column able to meet its bounds."""
    spans = [(mask.bit_count() * (low > rows_after), mask.bit_count() * (high > 0)) for mask, low, high in cells]
    forced, possible = map(sum, zip(*spans, strict=True))
    partial = [(0, 0)]
    for (mask, _, _), (fewest, greatest) in zip(cells, spans, strict=True):
        forced, possible, top = forced - fewest, possible - greatest, mask.bit_length()
        partial = [
            (row | (1 << top) - (1 << top - taken), ones + taken)
            for row, ones in partial
            for taken in range(max(fewest, least - possible - ones), min(greatest, most - forced - ones) + 1)
        ]
        if len(partial) > _MAX_NEXT_ROWS:
            raise TooLarge("this array's rows can be filled in too many inequivalent ways to classify it")
    return [row for row, _ in partial]


@inline
def _top_bits(cell: int, amount: int) -> int:
    top = 64 - leading_zeros(np.uint64(cell))
    return (1 << top) - (1 << (top - amount))


@kernel
def _keep_greatest(rows: np.ndarray, candidates: np.ndarray, row_kinds: np.ndarray, column_kinds: np.ndarray) -> int:
    """Move to the front the candidates for the last row that no rearrangement beats, and return their number.

    The search puts rows in places one by one. At each depth the rows placed so far, with the columns sorted, equal the
    matrix's own first rows; `cells` holds the sets of columns that still tie, in order, and `spans` the bits where
    each set lands. A row whose best image is smaller cannot lead to a greater matrix, and a greater image proves one.
    A search that runs out of steps keeps its candidate, which can repeat a class but never lose one.
    """
    height, kept = len(rows), 0
    cells, spans = np.empty((height + 1, 64), np.int64), np.empty((height + 1, 64), np.int64)
    cell_counts, next_row = np.empty(height + 1, np.int64), np.empty(height + 1, np.int64)
    placed = np.empty(height, np.int64)
    cell_counts[0] = len(column_kinds)
    for cell in range(len(column_kinds)):
        cells[0, cell] = spans[0, cell] = column_kinds[cell]
    for candidate in candidates:
        rows[-1] = candidate
        for row in range(height):
            placed[row] = 0
        depth, steps, beaten = 0, 0, False
        next_row[0] = height
        while depth >= 0 and steps < _STEPS_A_TEST and not beaten:
            row = next_row[depth] = next_row[depth] - 1
            if row < 0 or depth == height:
                depth -= 1
                if depth >= 0:
                    placed[next_row[depth]] = 0
                continue
            if placed[row] or row_kinds[row] != row_kinds[depth]:
                continue
            if row and not placed[row - 1] and rows[row - 1] == rows[row] and row_kinds[row - 1] == row_kinds[row]:
                continue  # of equal rows, only the first free one is tried
            image, parts = 0, 0
            for cell in range(cell_counts[depth]):
                ones = cells[depth, cell] & rows[row]
                landing = _top_bits(spans[depth, cell], popcount(np.uint64(ones)))
                image |= landing
                cells[depth + 1, parts], spans[depth + 1, parts] = ones, landing
                parts += ones != 0
                cells[depth + 1, parts] = cells[depth, cell] ^ ones
                spans[depth + 1, parts] = spans[depth, cell] ^ landing
                parts += ones != cells[depth, cell]
            beaten = image > rows[depth]
            if image == rows[depth]:
                placed[row] = 1
                depth, steps = depth + 1, steps + 1
                cell_counts[depth], next_row[depth] = parts, height
        if not beaten:
            candidates[kept] = candidate
            kept += 1
    return kept
