"""Exact sampling without ranks: draw from a wider system that has them, and keep the solutions."""

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.kernels import uniform_below
from codedesign_solvers.ranking import Ranking, slices
from codedesign_solvers.structure import binding, merged

_PILOT_CELLS = 2**24


def relaxed(system: System) -> System:
    """Keep two families of disjoint constraints: of a net its rows and columns, and of a cube its planes."""
    covers: tuple[set[int], ...] = (set(), set())
    kept = []
    for constraint in filter(binding, merged(system).constraints):
        if (cover := next((cover for cover in covers if cover.isdisjoint(constraint.points)), None)) is not None:
            cover.update(constraint.points)
            kept.append(constraint)
    return System(system.length, tuple(kept))


class RejectionSampler:
    """Draws uniform solutions of a system from the ranking of a wider one; `TooLarge` if a trial finds none."""

    def __init__(self, system: System, wider: Ranking, budget: Budget) -> None:
        self._system, self._wider = system, wider
        self._batch = next(slices(wider, 2**12)).stop
        random = np.random.default_rng(0)
        for _ in range(_PILOT_CELLS // (self._batch * system.length)):
            budget.check()
            if len(self.draw(self._batch, random)):
                return
        raise TooLarge("codewords are too rare to find by rejection")

    def draw(self, wanted: int, random: np.random.Generator) -> np.ndarray:
        """Return up to `wanted` solutions, perhaps none."""
        words = self._wider.unrank(uniform_below(self._wider.size, self._batch, random))
        return words[self._system.satisfied_by(words)][:wanted]
