"""Classes and distance profiles of a two-dimensional array code, without listing it."""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.classes.array_profiles import RowGraph
from codedesign_solvers.classes.orderly import greatest_matrices
from codedesign_solvers.core import Budget, System, TooLarge, progress
from codedesign_solvers.groups import incidence_graph
from codedesign_solvers.structure import Grid

MAX_CLASSES = 200_000
MAX_CELLS = 1024


class ArrayClasses:
    """Orderly generation proposes words; BLISS merges them under the whole group and gives each one's stabiliser."""

    def __init__(self, system: System, grid: Grid, size: int, axis_swaps: bool) -> None:
        columns, rows = (
            [(system.constraints[i].low, system.constraints[i].high) for i in lines] for lines in grid.lines
        )
        cells = grid.points
        if len(columns) > len(rows):
            cells, rows, columns = cells.T, columns, rows
        row_order, column_order = (sorted(range(len(bounds)), key=bounds.__getitem__) for bounds in (rows, columns))
        self._cells, self._rows, self._columns = cells[np.ix_(row_order, column_order)], sorted(rows), sorted(columns)
        self._size = size
        self._graph = incidence_graph(system, axis_swaps)
        self._row_graph: RowGraph | None = None

    def orbits(self, budget: Budget) -> Iterator[tuple[np.ndarray, int]]:
        """Yield a word and the size of each class. The sizes must add up to the code's: that is the mass formula."""
        order, seen, mass = self._graph.order(), set(), 0
        too_many = TooLarge(f"this array has over {MAX_CLASSES:,} classes, which is the limit without listing")
        if self._size > MAX_CLASSES * order:
            raise too_many
        with progress("Classifying", 1) as advance:
            for rows in greatest_matrices(self._rows, self._columns, budget):
                budget.check()
                word = np.empty(self._cells.size, np.uint8)
                word[self._cells] = np.array(rows)[:, None] >> np.arange(len(self._columns)) & 1
                if (key := self.key(word)) in seen:
                    continue
                seen.add(key)
                if len(seen) > MAX_CLASSES:
                    raise too_many
                size = order // self._graph.order(word)
                mass += size
                advance(size / self._size)
                yield word, size
        if mass != self._size:
            raise AssertionError(f"the classes hold {mass} words, and the code has {self._size}")

    def key(self, word: np.ndarray) -> tuple:
        """Return what two words share exactly when they are in one class."""
        return self._graph.canonical_form(word).key

    def profile(self, word: np.ndarray, budget: Budget) -> tuple[int, ...]:
        if self._size >= 2**64:
            raise TooLarge("profiles of arrays stop at 2^64 words, and this code has more")
        if self._row_graph is None:
            self._row_graph = RowGraph(self._rows, self._columns, budget)
        return self._row_graph.profile(word[self._cells], budget)
