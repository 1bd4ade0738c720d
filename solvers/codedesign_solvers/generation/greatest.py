"""The test that no arrangement of a matrix's rows and columns is greater, which also finds its stabiliser."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.generation.tasks import multiply
from codedesign_solvers.generation.tuning import MAX_TEST_STEPS
from codedesign_solvers.kernels import inline, kernel, popcount, trailing_zeros

BEATEN, GAVE_UP = -1, -2


class Tester(NamedTuple):
    """A cell is a set of columns that the rows so far do not tell apart. Most arrays have a row for each depth."""

    kind_ends: np.ndarray
    """For each row, the first later row with other bounds."""
    own_cells: np.ndarray
    cell_counts: np.ndarray
    wanted: np.ndarray
    """The ones of the matrix's own row in each of its own cells."""
    cells: np.ndarray
    ties: np.ndarray
    """The rows that can still take a place, after their number."""
    order: np.ndarray
    places: np.ndarray
    """The rows in their places, and the inverse of that."""
    orbits: np.ndarray
    live: np.ndarray
    movers: np.ndarray
    lowerers: np.ndarray
    """Sets of automorphisms: those that fix the rows placed; for each row and then each column, those that move it,
    and those that move it to an earlier one."""
    tally: np.ndarray

    @classmethod
    def of(cls, kind_ends: np.ndarray, column_kinds: list[int], width: int) -> "Tester":
        height = len(kind_ends)
        own_cells, wanted, cells = np.zeros((3, height + 1, width + 1), np.int64)
        counts, order, places, orbits, live, movers, lowerers, tally = np.zeros((8, height + width + 1), np.int64)
        own_cells[0, : len(column_kinds)] = cells[0, : len(column_kinds)] = column_kinds
        counts[0], ties = len(column_kinds), np.empty((height + 1, height + 1), np.int64)
        return cls(
            kind_ends, own_cells, counts, wanted, cells, ties, order, places, orbits, live, movers, lowerers, tally
        )


@inline
def _split(cells: np.ndarray, depth: int, count: int, row: int) -> int:
    parts = np.uint64(0)
    for cell in range(np.uint64(count)):
        whole = cells[np.uint64(depth), cell]
        cells[np.uint64(depth + 1), parts] = whole & row
        parts += np.uint64(whole & row != 0)
        cells[np.uint64(depth + 1), parts] = whole & ~row
        parts += np.uint64(whole & ~row != 0)
    return np.int64(parts)  # type: ignore[return-value]


@inline
def split_cells(tester: Tester, rows: np.ndarray, start: int, stop: int) -> None:
    """Make these rows the matrix's own at those depths."""
    for depth in range(start, stop):
        for cell in range(tester.cell_counts[depth]):
            tester.wanted[depth, cell] = popcount(np.uint64(tester.own_cells[depth, cell] & rows[depth]))
        tester.cell_counts[depth + 1] = _split(tester.own_cells, depth, tester.cell_counts[depth], rows[depth])


@kernel
def compare(tester: Tester, rows: np.ndarray, height: int, orders: np.ndarray, word: int, transposed: bool) -> int:
    """Return `BEATEN` if some arrangement of the rows is greater than the matrix, else 1 if one equals it, else 0.

    Rows are placed one by one, and those placed always equal the matrix's first rows once the columns are sorted. A
    row with a smaller image cannot lead to a greater matrix. A row is also skipped if an automorphism that fixes those
    placed moves it to an earlier row. The first path is the identity, and `trunk` its deepest unfinished node. Any
    other leaf is an automorphism, below which nothing new can be. Unless `word` is -1, the sizes of the orbits along
    the first path multiply into its row of `orders`. If the rows are the `transposed` ones of the matrix just tested,
    the automorphisms of its columns serve instead, and the first leaf ends the search.
    """
    kind_ends, own_cells, cell_counts, wanted, cells, ties, order, places, orbits, live, movers, lowerers, tally = (
        tester
    )
    offset = len(rows) if transposed else 0
    if not transposed:
        for line in range(len(movers)):
            movers[line] = lowerers[line] = 0
    for row in range(height):
        order[row] = places[row] = row
        repeated = row > 0 and rows[row] == rows[row - 1] and kind_ends[row - 1] > row
        orbits[row] = orbits[row - 1] if repeated else row
    depth, trunk, steps, verdict, newest = 0, -1 if transposed else height, 0, 0, 1
    live[0], fresh = -1, True
    while depth >= 0 and verdict == 0:
        if fresh and depth < height:
            count, level = 0, np.uint64(depth)
            for place in range(np.uint64(depth), np.uint64(min(kind_ends[depth], height))):
                row = order[place]
                bits, part, excess = rows[np.uint64(row)], np.uint64(0), 0
                while excess == 0 and part < np.uint64(cell_counts[level]):
                    excess = popcount(np.uint64(cells[level, part] & bits)) - wanted[level, part]
                    part += np.uint64(1)
                verdict = BEATEN if excess > 0 else verdict
                ties[level, np.uint64(count + 1)] = row
                count += excess == 0
            steps += height - depth + 4
            verdict = GAVE_UP if steps > MAX_TEST_STEPS else verdict
            ties[depth, 0], fresh = count, False
            if trunk == height:  # the identity goes first
                ties[depth, 1] = ties[depth, count]
                ties[depth, count] = depth
        elif fresh:
            if transposed:
                verdict = 1
            elif trunk == height:
                trunk = height - 1
                for cell in range(cell_counts[height] if word >= 0 else 0):
                    for size in range(2, popcount(np.uint64(cells[height, cell])) + 1):
                        multiply(orders, word, size)
            else:
                for row in range(height):
                    movers[row] |= newest * (order[row] != row)
                    lowerers[row] |= newest * (order[row] < row)
                    kept, dropped = orbits[row], orbits[order[row]]
                    for other in range(height if kept != dropped and word >= 0 else 0):
                        orbits[other] = kept if orbits[other] == dropped else orbits[other]
                for cell in range(cell_counts[height] if word >= 0 else 0):
                    sources, images = own_cells[height, cell], cells[height, cell]
                    while sources:
                        column, image = trailing_zeros(np.uint64(sources)), trailing_zeros(np.uint64(images))
                        movers[height + column] |= newest * (image != column)
                        lowerers[height + column] |= newest * (image < column)
                        sources, images = sources & sources - 1, images & images - 1
                newest <<= 1  # past 64 automorphisms this is 0, and they only join orbits
            depth, fresh = trunk, False
        elif ties[depth, 0] == 0:
            if depth == trunk:
                trunk, size = trunk - 1, 0
                if word >= 0:
                    for row in range(depth, height):
                        size += orbits[row] == orbits[depth]
                    multiply(orders, word, size)
            depth -= 1
        else:
            row = ties[depth, ties[depth, 0]]
            ties[depth, 0] -= 1
            repeats = row > 0 and rows[row] == rows[row - 1] and kind_ends[row - 1] > row and places[row - 1] >= depth
            if not repeats and not live[depth] & lowerers[offset + row]:
                other, place = order[depth], places[row]
                order[place], places[other] = other, place
                order[depth], places[row] = row, depth
                live[depth + 1] = live[depth] & ~movers[offset + row]
                _split(cells, depth, cell_counts[depth], rows[row])
                depth, fresh = depth + 1, True
    tally[0] += steps
    return verdict
