"""Belief propagation: each point's chance of a 1, and each constraint's chance of being met from a partial word."""

import itertools
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.kernels import kernel

MAX_TABLE = 2**25
MAX_PHASES = 3
_RANDOM_STARTS, _SWEEPS, _DAMPING, _SETTLED = 8, 40, 0.6, 0.01
_SUREST, _RASH = 20.0, 4.0
_NEGLIGIBLE, _FROZEN = 10.0, 2.0
"""A cluster is ignored if the log of its size is that far below the largest, or so small that it is a word or two."""
_SAME_PHASE = 0.2
"""How far a point's chance may differ between two sets of beliefs that describe the same solutions."""


class Beliefs(NamedTuple):
    log_size: float
    """Bethe's approximation to the log of the number of solutions that these beliefs describe."""
    means: np.ndarray
    chances: np.ndarray
    """From `table_starts`, a constraint's log weight of being met: a row for each number of its points seen, and a
    column for each number of ones among them, from 0 to `high` + 1."""
    rash: bool
    """Whether some message all but rules out a bit. On a tight code it may be wrong, and hide most solutions."""


def table_starts(system: System) -> np.ndarray:
    starts = np.cumsum([0, *((np.diff(system.constraint_points.starts) + 1) * (system.high + 2))])
    if starts[-1] > MAX_TABLE:
        raise TooLarge(f"the constraints' sizes times their bounds add up to more than {MAX_TABLE:,}")
    return starts


def phases(system: System, budget: Budget, thorough: bool) -> list[Beliefs]:
    """Return the different beliefs that several starts end in, and stop once there are more than `MAX_PHASES`.

    The solutions may fall into clusters, such as the two sides of a bipartite graph, of which one set of beliefs sees
    only one. Unless `thorough`, there is just one start.
    """
    random = np.random.default_rng(0)
    found = [_propagate(system, np.zeros(system.length), budget)]
    if thorough:
        opposite = 8 * (found[0].means.mean() - found[0].means)
        for start in range(1 + _RANDOM_STARTS):
            beliefs = _propagate(system, random.normal(0, 1, system.length) if start else opposite, budget)
            new = all(np.abs(beliefs.means - other.means).max() > _SAME_PHASE for other in found)
            if new and beliefs.log_size > max(_FROZEN, *(other.log_size - _NEGLIGIBLE for other in found)):
                found.append(beliefs)
            if len(found) > MAX_PHASES:
                break
    return found


def plain_beliefs(system: System, budget: Budget) -> Beliefs:
    """Return beliefs that pass no messages, and so favour no cluster: a point is as dense as its constraints ask."""
    starts, points = system.constraint_points
    sizes = np.diff(starts)
    wanted = np.clip(sizes / 2, np.maximum(system.low, 0.5), np.minimum(system.high, sizes - 0.5))
    means = np.bincount(points, np.repeat(np.maximum(wanted, 0.5) / sizes, sizes)) / np.bincount(points)
    return _propagate(system, np.log(means / (1 - means)), budget, damping=0.0)


def _propagate(system: System, odds: np.ndarray, budget: Budget, damping: float = _DAMPING) -> Beliefs:
    """Start from each point's log odds of a 1, which are overwritten."""
    (starts, points), tables = system.constraint_points, table_starts(system)
    chances, sent = np.empty(tables[-1]), odds[points] / np.bincount(points)[points]
    cuts = np.unique(np.searchsorted(tables, [*range(0, tables[-1], 2**18), tables[-1]]))
    for _ in range(_SWEEPS):
        before = sent.copy()
        for first, end in itertools.pairwise(cuts):
            budget.check()
            _update(first, end, chances, tables, starts, points, sent, odds, system.low, system.high, damping)
        if np.abs(sent - before).max() < _SETTLED:
            break
    means = 1 / (1 + np.exp(-np.clip(odds, -_SUREST, _SUREST)))
    entropies = -means * np.log(means) - (1 - means) * np.log1p(-means)
    by_constraints = chances[tables[:-1]].sum() - np.clip(odds[points] - sent, -_SUREST, _SUREST) @ means[points]
    return Beliefs(by_constraints - (np.bincount(points) - 1) @ entropies, means, chances, np.abs(sent).max() > _RASH)


@kernel
def _update(
    first: int,
    end: int,
    chances: np.ndarray,
    tables: np.ndarray,
    starts: np.ndarray,
    points: np.ndarray,
    sent: np.ndarray,
    odds: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    damping: float,
) -> None:
    """Renew the tables and the messages of the constraints from `first` to `end`.

    A message in `sent` is the log odds of a 1 at a point, from one constraint and its other points. A point's `odds`
    are the sum of its messages.
    """
    for constraint in range(first, end):
        start, size, high = starts[constraint], starts[constraint + 1] - starts[constraint], highs[constraint]
        table = chances[tables[constraint] : tables[constraint + 1]].reshape(size + 1, high + 2)
        told, before = np.empty(size), np.full(high + 2, -np.inf)
        for ones in range(high + 2):
            table[size, ones] = 0 if lows[constraint] <= ones <= high else -np.inf
        for seen in range(size - 1, -1, -1):
            told[seen] = min(max(odds[points[start + seen]] - sent[start + seen], -_SUREST), _SUREST)
            table[seen, high + 1] = -np.inf
            for ones in range(high + 1):
                table[seen, ones] = np.logaddexp(table[seen + 1, ones], table[seen + 1, ones + 1] + told[seen])
        before[0] = 0
        for seen in range(size):
            with_zero = with_one = -np.inf
            for ones in range(min(seen, high), -1, -1):
                with_zero = np.logaddexp(with_zero, before[ones] + table[seen + 1, ones])
                with_one = np.logaddexp(with_one, before[ones] + table[seen + 1, ones + 1])
                before[ones + 1] = np.logaddexp(before[ones + 1], before[ones] + told[seen])
            change = damping * (min(max(with_one - with_zero, -_SUREST), _SUREST) - sent[start + seen])
            sent[start + seen] += change
            odds[points[start + seen]] += change
