"""Turn a trade into a pair of words, or show that it fits none."""

import functools
from collections.abc import Generator

import numpy as np

from codedesign_solvers.backends import decide
from codedesign_solvers.core import Constraint, System, Work, common, constraint_of, interleave, shifted, throttled
from codedesign_solvers.distance.problem import Problem
from codedesign_solvers.distance.tabu import constraint_sums, random_word, repair
from codedesign_solvers.distance.tuning import TABU_HEAD_START


def extend(problem: Problem, moves: np.ndarray) -> Work:
    """Offer two words that differ by the moves. Ending without an offer proves that there are none."""
    system, moved, before = problem.system, moves >> 1, moves & 1
    change = np.zeros(system.length, np.int64)
    change[moved] = 1 - 2 * before
    shift, allowed = constraint_sums(system, change), system.allowed

    @functools.cache
    def fitting() -> System:
        """Return the constraints on a word that is still one after the moves."""
        rows = list(system.rows)
        for index in np.flatnonzero(shift):
            row = rows[index]
            sums = common(row.sums, shifted(row.sums, -int(shift[index])))
            rows[index] = constraint_of(dict(zip(row.points, row.weights, strict=True)), sums)
        held = [Constraint((point,), bit, bit) for point, bit in zip(moved.tolist(), before.tolist(), strict=True)]
        return System(system.length, (*rows, *held))

    def by_sat() -> Work:
        yield from accept(decide(system.length, fitting().rows))

    def accept(search: Generator[float, None, np.ndarray | None]) -> Work:
        if (word := (yield from search)) is not None:
            problem.offer(np.array([word, word + change], np.uint8))

    if allowed.step.all():  # evenly spaced sums lose only their ends
        allowed = allowed._replace(low=allowed.low - np.minimum(shift, 0), high=allowed.high - np.maximum(shift, 0))
    elif fitting().contradictory:
        return
    else:
        allowed = System(system.length, fitting().rows[: len(shift)]).allowed
    random = np.random.default_rng(moves)
    start = random_word(system, random)
    start[moved] = before
    searches = [accept(repair(system, allowed, start, moved, random))]
    if problem.suits_sat:
        searches.append(throttled(by_sat(), delay=TABU_HEAD_START * (1 + system.length / 100)))
    yield from interleave(searches, first_wins=True)
