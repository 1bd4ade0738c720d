"""Exactly uniform solutions: by unranking random numbers, or by keeping the solutions among those of a wider system."""

import contextlib
from collections.abc import Iterable

import numpy as np

from codedesign_solvers.core import Budget, Constraint, Row, System, TooLarge
from codedesign_solvers.kernels import uniform_below
from codedesign_solvers.ranking import CaseRanking, Ranking, SingleRanking, number_system, slices
from codedesign_solvers.sampling.source import Draw
from codedesign_solvers.sampling.tuning import REJECTION_BATCH, REJECTION_TRIAL_CELLS
from codedesign_solvers.structure import binding, is_parity, merged, quotient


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


def _two_families(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Keep two families of disjoint constraints: of a net its rows and columns, and of a cube its planes."""
    covers: tuple[set[int], ...] = (set(), set())
    kept = []
    for row in rows:
        if (cover := next((cover for cover in covers if cover.isdisjoint(row.points)), None)) is not None:
            cover.update(row.points)
            kept.append(row)
    return tuple(kept)


def _smallest_relaxation(system: System, budget: Budget) -> Ranking:
    """Number the words of two families of constraints, of two plain ones, or of the parities: whichever has fewest."""
    rows = list(filter(binding, merged(system).rows))
    choices = [_two_families(rows)]
    if not system.plain:
        choices.append(_two_families(row for row in rows if isinstance(row, Constraint)))
        choices.append(tuple(filter(is_parity, rows)))
    rankings = []
    for kept in dict.fromkeys(choices):
        with contextlib.suppress(TooLarge):
            rankings.append(number_system(System(system.length, kept), budget, quick=True))
    if not rankings:
        raise TooLarge("even two families of its constraints are too costly to number")
    return min(rankings, key=lambda ranking: ranking.size)


class RejectionSampler:
    """Draws uniform solutions of a system from the ranking of a wider one; `TooLarge` if a trial finds none."""

    exact = True

    def __init__(self, component: System, budget: Budget) -> None:
        budget.afford(2 * component.reading_seconds)
        system, self._variable_of = quotient(component)
        if system.contradictory:
            raise TooLarge("it has no words")
        self._system, self._wider = system, RankSampler(_smallest_relaxation(system, budget))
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
        return Draw(words[self._system.satisfied_by(words)][:wanted, self._variable_of])
