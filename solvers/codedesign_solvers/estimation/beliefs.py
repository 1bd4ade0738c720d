"""Belief propagation: each point's chance of a 1, and each constraint's chance of being met from a partial word."""

import itertools
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.estimation import tuning
from codedesign_solvers.estimation.counters import Counters, after_one
from codedesign_solvers.estimation.tuning import SUREST
from codedesign_solvers.kernels import kernel


class Beliefs(NamedTuple):
    log_size: float
    """Bethe's approximation to the log of the number of solutions that these beliefs describe."""
    means: np.ndarray
    chances: np.ndarray
    """In the counters' tables, each constraint's log weight of being met."""
    rash: bool
    """Whether some message all but rules out a bit. On a tight code it may be wrong, and hide most solutions."""


def phases(system: System, counters: Counters, budget: Budget, thorough: bool) -> list[Beliefs]:
    """Return the different beliefs that several starts end in, and stop once there are more than `MAX_PHASES`.

    The solutions may fall into clusters, such as the two sides of a bipartite graph, of which one set of beliefs sees
    only one. Unless `thorough`, there is just one start.
    """
    random = np.random.default_rng(0)
    found = [_propagate(system, counters, np.zeros(system.length), budget)]
    opposite = 8 * (found[0].means.mean() - found[0].means)
    for start in range(1 + tuning.RANDOM_STARTS if thorough else 0):
        beliefs = _propagate(system, counters, random.normal(0, 1, system.length) if start else opposite, budget)
        new = all(np.abs(beliefs.means - other.means).max() > tuning.SAME_PHASE for other in found)
        if new and beliefs.log_size > max(tuning.FROZEN, *(other.log_size - tuning.NEGLIGIBLE for other in found)):
            found.append(beliefs)
        if len(found) > tuning.MAX_PHASES:
            break
    return found


def plain_beliefs(system: System, counters: Counters, budget: Budget) -> Beliefs:
    """Return beliefs that pass no messages, and so favour no cluster: a point is as dense as its constraints ask."""
    starts, points = system.constraint_points
    sizes, (least, most) = np.diff(starts), np.array([row.reach for row in system.rows], float).T
    shares = np.clip(0.5, (system.allowed.low - least) / (most - least), (system.allowed.high - least) / (most - least))
    shares = np.clip(shares, 0.5 / sizes, 1 - 0.5 / sizes)
    degrees = np.bincount(points, minlength=system.length)
    means = (np.bincount(points, np.repeat(shares, sizes), system.length) + (degrees == 0) / 2) / np.maximum(degrees, 1)
    return _propagate(system, counters, np.log(means / (1 - means)), budget, damping=0.0)


def _propagate(
    system: System, counters: Counters, odds: np.ndarray, budget: Budget, damping: float = tuning.DAMPING
) -> Beliefs:
    """Start from each point's log odds of a 1, which are overwritten."""
    (starts, points), tables = system.constraint_points, counters.tables
    degrees = np.bincount(points, minlength=system.length)
    odds[degrees == 0] = 0
    chances, sent = np.empty(tables[-1]), odds[points] / degrees[points]
    cuts = np.unique(np.searchsorted(tables, [*range(0, tables[-1], tuning.CELLS_A_SLICE), tables[-1]]))
    fixed = tables, starts, points, counters.steps, counters.widths, counters.moduli, *counters.accepted
    for _ in range(tuning.SWEEPS):
        before = sent.copy()
        for first, end in itertools.pairwise(cuts):
            budget.check()
            budget.afford(tuning.SECONDS_A_CELL * (tables[end] - tables[first]))
            _update(first, end, chances, sent, odds, damping, *fixed)
        if np.abs(sent - before).max(initial=0) < tuning.SETTLED:
            break
    means = 1 / (1 + np.exp(-np.clip(odds, -SUREST, SUREST)))
    entropies = -means * np.log(means) - (1 - means) * np.log1p(-means)
    by_constraints = chances[tables[:-1]].sum() - np.clip(odds[points] - sent, -SUREST, SUREST) @ means[points]
    rash = np.abs(sent).max(initial=0) > tuning.RASH
    return Beliefs(by_constraints - (degrees - 1) @ entropies, means, chances, rash)


@kernel
def _update(
    first: int,
    end: int,
    chances: np.ndarray,
    sent: np.ndarray,
    odds: np.ndarray,
    damping: float,
    tables: np.ndarray,
    starts: np.ndarray,
    points: np.ndarray,
    steps: np.ndarray,
    widths: np.ndarray,
    moduli: np.ndarray,
    accepted_starts: np.ndarray,
    accepted: np.ndarray,
) -> None:
    """Renew the tables and the messages of the constraints from `first` to `end`.

    A message in `sent` is the log odds of a 1 at a point, from one constraint and its other points. A point's `odds`
    are the sum of its messages. Messages are finite, so a cell is -inf just where the counter cannot be accepted.
    """
    for constraint in range(first, end):
        start, size = starts[constraint], starts[constraint + 1] - starts[constraint]
        width, modulus = widths[constraint], moduli[constraint]
        table = chances[tables[constraint] : tables[constraint + 1]].reshape(size + 1, width)
        told, before, after = np.empty(size), np.full(width, -np.inf), np.empty(width)
        table[size] = -np.inf
        for index in range(accepted_starts[constraint], accepted_starts[constraint + 1]):
            table[size, accepted[index]] = 0
        for seen in range(size - 1, -1, -1):
            told[seen] = min(max(odds[points[start + seen]] - sent[start + seen], -SUREST), SUREST)
            table[seen, width - 1] = -np.inf
            for state in range(width - 1):
                moved = after_one(state, steps[start + seen], modulus, width)
                table[seen, state] = np.logaddexp(table[seen + 1, state], table[seen + 1, moved] + told[seen])
        before[0] = 0
        for seen in range(size):
            with_zero = with_one = -np.inf
            for state in range(width):
                after[state] = before[state]
            for state in range(width - 1):
                if before[state] > -np.inf:
                    moved = after_one(state, steps[start + seen], modulus, width)
                    with_zero = np.logaddexp(with_zero, before[state] + table[seen + 1, state])
                    with_one = np.logaddexp(with_one, before[state] + table[seen + 1, moved])
                    after[moved] = np.logaddexp(after[moved], before[state] + told[seen])
            before, after = after, before
            message = 0.0 if with_one == with_zero else min(max(with_one - with_zero, -SUREST), SUREST)
            change = damping * (message - sent[start + seen])
            sent[start + seen] += change
            odds[points[start + seen]] += change
