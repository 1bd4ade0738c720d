"""Classes and distance profiles of a two-dimensional array code, without listing it."""

import math
from collections import Counter

import numpy as np

from codedesign_solvers.classes.array_profiles import RowGraph
from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.counting import count_system
from codedesign_solvers.generation import OrderlyGeneration
from codedesign_solvers.structure import Grid


class ArrayClasses:
    """The array with its shorter lines as rows, and lines with the same bounds side by side."""

    def __init__(self, system: System, grid: Grid, axis_swaps: bool) -> None:
        columns, rows = (
            [(system.constraints[i].low, system.constraints[i].high) for i in lines] for lines in grid.lines
        )
        cells = grid.points
        if len(columns) > len(rows):
            cells, rows, columns = cells.T, columns, rows
        row_order, column_order = (sorted(range(len(bounds)), key=bounds.__getitem__) for bounds in (rows, columns))
        self._cells, self._rows, self._columns = cells[np.ix_(row_order, column_order)], sorted(rows), sorted(columns)
        transposable = axis_swaps and self._rows == self._columns
        alike = [*Counter(rows).values(), *Counter(columns).values()]
        self.order = math.prod(map(math.factorial, alike)) * (2 if transposable else 1)
        self.generation = OrderlyGeneration(self._cells, self._rows, self._columns, self.order, transposable)
        self._system = system
        self._size: int | None = None
        self._row_graph: RowGraph | None = None

    def size(self, budget: Budget) -> int:
        if self._size is None:
            self._size = count_system(self._system, budget)
        return self._size

    def profile(self, word: np.ndarray, budget: Budget) -> tuple[int, ...]:
        if self.size(budget) >= 2**64:
            raise TooLarge("profiles of arrays stop at 2^64 words, and this code has more")
        if self._row_graph is None:
            self._row_graph = RowGraph(self._rows, self._columns, budget)
        return self._row_graph.profile(word[self._cells], budget)
