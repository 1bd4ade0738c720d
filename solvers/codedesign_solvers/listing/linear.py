"""Listing by linear algebra: go through the solutions of the parities, and keep those that meet the rest."""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge, pack, require, unpack
from codedesign_solvers.listing.jobs import Lister, split_levels
from codedesign_solvers.listing.tuning import MAX_SIFTED_DIMENSION, NANOSECONDS_A_SIFTED_WORD, SET_UP_COST
from codedesign_solvers.structure import ParityEquations, is_parity, spanned


def require_sifting(dimension: int, budget: Budget) -> None:
    """Give way, or give up, unless all of a space of that dimension can be gone through."""
    if dimension > MAX_SIFTED_DIMENSION:
        raise TooLarge(f"the parities have 2**{dimension} solutions to go through")
    require(NANOSECONDS_A_SIFTED_WORD * 2**dimension - SET_UP_COST, budget)


class LinearLister(Lister):
    def __init__(self, system: System, equations: ParityEquations, budget: Budget) -> None:
        others = [row for row in system.rows if not is_parity(row)]
        dimension = len(equations.information)
        if others and equations.solvable:
            require_sifting(dimension, budget)
        self._equations, self._levels = equations, split_levels(2 * (dimension - 8) - 12)
        self.parts = 2**self._levels
        self._weighted = System(system.length, tuple(row for row in others if set(row.weights) != {1}))
        self._counted = [
            (pack(np.isin(range(system.length), row.points)[None]), np.isin(range(len(row.points) + 1), row.sums))
            for row in others
            if set(row.weights) == {1}
        ]

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        offset, basis = self._equations.generator
        for level in range(self._levels):
            offset = offset ^ basis[level] * np.uint64(part >> level & 1)
        for words in spanned(offset, basis[self._levels :]) if self._equations.solvable else ():
            budget.check()
            for mask, allowed in self._counted:
                words = words[allowed[np.bitwise_count(words & mask).sum(axis=1)]] if len(words) else words
            yield (
                words[self._weighted.satisfied_by(unpack(words, self._weighted.length))]
                if self._weighted.rows
                else words
            )
