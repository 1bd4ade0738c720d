"""Exclude one size after another by listing its trades, up to symmetry."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property, partial

import numpy as np

from codedesign_solvers.core import Budget, Work, interleave
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.extension import extend
from codedesign_solvers.distance.problem import Problem, serially
from codedesign_solvers.distance.trade_cases import Branching, search_case, symmetric_cases
from codedesign_solvers.distance.trade_layout import Case, layout_of, with_pencils
from codedesign_solvers.groups import IncidenceGraph

Step = tuple[float, np.ndarray | None]
"""The nominal milliseconds spent, and the moves of a trade if one was found."""


class TradeSearch:
    """Searches that share their set-up and their stabilisers."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self.layout = layout_of(problem.system, problem.families, problem.quotient.sizes)
        self._stabilisers: dict[tuple[int, ...], np.ndarray] = {}
        self._prepared = self.used_symmetry = False

    def trades(self, size: int) -> Iterator[Step]:
        """If the minimum distance is `size`, the difference of some closest pair is among the trades yielded."""
        if not self._prepared:
            spent = 0.0
            for step in self._search(iter([Case()]), size):
                yield step
                if (spent := spent + step[0] + (step[1] is not None)) > tuning.WORTH_SYMMETRY:
                    break
            else:
                return
            self.prepare()
        steps = symmetric_cases(self.layout, size, self.stabiliser)
        yield from self._search((step for step in steps if isinstance(step, Case | Branching)), size)

    def prepare(self) -> None:
        """Find the pencils, and whether there is symmetry.

        Only this first question is held to the budget, which takes a worker process; stabilisers are easier.
        """
        system, self.layout, self._prepared = self._problem.system, with_pencils(self.layout), True
        if system.length <= tuning.SYMMETRIC_LENGTH:
            self.used_symmetry = IncidenceGraph(system, self._budget).order(self.layout.sizes) > 1

    @cached_property
    def _graph(self) -> IncidenceGraph:
        return IncidenceGraph(self._problem.system)

    def stabiliser(self, made: tuple[int, ...]) -> np.ndarray:
        if not self.used_symmetry:
            return np.zeros((0, len(self.layout.sizes)), np.int64)
        if made not in self._stabilisers:
            colours = 3 * self.layout.sizes
            colours[[move >> 1 for move in made]] += np.array([1 + (move & 1) for move in made], int)
            self._stabilisers[made] = self._graph.generators(colours)
        return self._stabilisers[made]

    def _search(self, cases: Iterator[Case | Branching], size: int) -> Iterator[Step]:
        """Take cases one at a time, depth first; and once that has taken a while, in batches for the workers."""
        pending: list[Case] = []
        spent = 0.0
        while True:
            width, spread = (
                (tuning.CASES_A_BATCH, self._problem.spread) if spent > tuning.WORTH_WORKERS else (1, serially)
            )
            while len(pending) < width and (step := next(cases, None)):
                if isinstance(step, Case):
                    pending.append(step)
                yield tuning.STABILISER_COST * self.used_symmetry, None
            if not pending:
                return
            batch, pending = pending[: -width - 1 : -1], pending[:-width]
            allowance = min(max(tuning.TRADE_SLICE, spent / tuning.CASES_A_BATCH), tuning.LONGEST_CASE)
            work = partial(search_case, self.layout, size, allowance, self._budget)
            with closing(spread(f"trades of {size}", work, batch)) as results:
                for case, (share, (cost, trade, rest)) in zip(batch, results, strict=True):
                    pending += [Case((*case.made, *made), (*case.excluded, *out), first) for made, out, first in rest]
                    spent += cost
                    yield share * cost, None if trade is None else np.array(trade)


def by_trades(problem: Problem, budget: Budget) -> Work:
    """The search goes on while trades wait to be fitted to a word, as a later one may fit at once."""
    bracket, unfit = problem.bracket, False
    search = TradeSearch(problem, budget)

    def find(size: int, waiting: list[Work]) -> Work:
        nonlocal unfit
        for cost, moves in search.trades(size):
            if moves is not None:
                waiting.insert(0, extend(problem, moves))
                unfit = True
                cost += (len(waiting) - 1) ** 2 * problem.size_factor  # or a flood of trades would starve each other
            yield cost

    while (size := bracket.lower) <= len(problem.quotient.variable_of):
        works: list[Work] = []
        works.append(find(size, works))
        with closing(interleave(works)) as slices:
            for cost in slices:
                yield cost
                if bracket.lower > size:
                    break
        reason = f"an exhaustive search of smaller trades{', up to symmetry' if search.used_symmetry else ''}"
        bracket.exclude_below(size + 1, reason + (", and SAT on those that fit no word" if unfit else ""))
        yield 0
    bracket.exclude_all("an exhaustive search of the trades, and SAT on those that fit no word")
