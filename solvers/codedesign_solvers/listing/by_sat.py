"""Listing by SAT: slow, but it shares nothing with the other engines."""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.backends import Formula, Solver
from codedesign_solvers.core import Budget, System, limb_count, pack
from codedesign_solvers.listing.jobs import Lister


class SatLister(Lister):
    """Blocks each word on the points alone, so that auxiliary variables never repeat it."""

    def __init__(self, system: System) -> None:
        self._system = system

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        length = self._system.length
        variables = np.arange(1, length + 1)
        with Solver(Formula.of(self._system)) as solver:
            while (answer := solver.attempt()) is not False:
                budget.check()
                if answer:
                    word = solver.values(length)
                    solver.add(np.where(word, -variables, variables))
                    yield pack(word[None])
                else:
                    yield np.zeros((0, limb_count(length)), np.uint64)
