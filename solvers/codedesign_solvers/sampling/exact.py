"""Exactly uniform solutions: by unranking random numbers, or by keeping the solutions among those of a wider system."""

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.kernels import uniform_below
from codedesign_solvers.ranking import CaseRanking, Ranking, SingleRanking, slices
from codedesign_solvers.sampling.source import Draw
from codedesign_solvers.sampling.tuning import REJECTION_BATCH, REJECTION_TRIAL_CELLS
from codedesign_solvers.structure import binding, merged


class RankSampler:
    exact, nanoseconds = True, 0.0

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._unrank = ranking.unrank_unsorted if isinstance(ranking, CaseRanking) else ranking.unrank

    def draw(self, wanted: int, random: np.random.Generator, budget: Budget) -> Draw:
        budget.check()
        if isinstance(self._ranking, SingleRanking):
            return Draw(self._ranking.draw(wanted, random))
        return Draw(self._unrank(uniform_below(self._ranking.size, next(slices(self._ranking, wanted)).stop, random)))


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

    exact = True

    def __init__(self, system: System, wider: Ranking, budget: Budget) -> None:
        self._system, self._wider = system, RankSampler(wider)
        random, cells = np.random.default_rng(0), 0
        while cells < REJECTION_TRIAL_CELLS:
            candidates = self._wider.draw(
                min(REJECTION_BATCH, 1 + REJECTION_TRIAL_CELLS // system.length), random, budget
            ).words
            cells += candidates.size
            if found := int(system.satisfied_by(candidates).sum()):
                self._batch, self.nanoseconds = len(candidates), 20.0 * cells / found
                return
        raise TooLarge("its words are too rare to find by rejection")

    def draw(self, wanted: int, random: np.random.Generator, budget: Budget) -> Draw:
        words = self._wider.draw(self._batch, random, budget).words
        return Draw(words[self._system.satisfied_by(words)][:wanted])
