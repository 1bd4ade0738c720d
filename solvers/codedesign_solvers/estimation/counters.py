"""Each constraint as a counter with few states, which a 1 moves on and a 0 leaves alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Constraint, Ragged, Row, System, TooLarge, modulus
from codedesign_solvers.estimation.tuning import MAX_GAUSSIAN_WEIGHT, MAX_TABLE, MOST_STATES, WIDE_CELLS
from codedesign_solvers.kernels import inline


class Counters(NamedTuple):
    """A counter starts at 0. Its last state is dead, and stands for every sum that is too large."""

    steps: np.ndarray
    """What a 1 adds, beside each item of the system's `constraint_points`."""
    widths: np.ndarray
    """The states of each counter. `MAX_TABLE` and `MOST_STATES` keep them below 2**14."""
    moduli: np.ndarray
    accepted: Ragged
    """The states in which each counter may end."""
    targets: np.ndarray
    """The one allowed sum of a counter that just adds up small weights, and -1 for the others."""
    tables: np.ndarray
    """Where each counter's table starts: it has a row for each number of its points seen, and a column a state."""
    rounded: bool
    """Whether some weights were rounded. The counters then accept every solution, and other words too."""


@inline
def after_one(state: int, step: int, modulus: int, width: int) -> int:
    """The state and the step are below the modulus, so one subtraction reduces their sum."""
    state += step
    return min(state - modulus if state >= modulus else state, width - 1)


def counters_of(system: System) -> Counters:
    """Return the counters of a system that is not contradictory."""
    wide_points = sum(len(row.points) for row in system.rows if not isinstance(row, Constraint))
    counters = [_counter(row, min(MOST_STATES, WIDE_CELLS // max(1, wide_points))) for row in system.rows]
    widths = np.array([counter.live + 1 for counter in counters], np.int64)
    tables = np.append(0, np.cumsum((np.diff(system.constraint_points.starts) + 1) * widths))
    if tables[-1] > MAX_TABLE:
        raise TooLarge(f"the constraints' sizes times their bounds add up to more than {MAX_TABLE:,}")
    return Counters(
        Ragged.of([counter.steps for counter in counters]).items,
        widths,
        np.array([counter.live if counter.wraps else 2 * counter.live + 1 for counter in counters], np.int64),
        Ragged.of([counter.accepted for counter in counters]),
        np.array([counter.target for counter in counters], np.int64),
        tables,
        any(counter.rounded for counter in counters),
    )


class _Counter(NamedTuple):
    steps: Sequence[int]
    live: int
    accepted: Sequence[int]
    wraps: bool = False
    target: int = -1
    rounded: bool = False


def _counter(row: Row, states: int) -> _Counter:
    weights, sums, (least, most) = row.weights, row.sums, row.reach
    if isinstance(row, Constraint):
        return _Counter(weights, row.high + 1, sums, target=row.low if row.exact else -1)
    states = max(states, 2 * len(weights))
    if 0 < modulus(row) <= states:
        return _wrapping(weights, modulus(row), sums[:1])
    if least == 0 and sums[-1] < states:
        steps = [min(weight, sums[-1] + 1) for weight in weights]
        target = sums[0] if row.exact and max(steps) <= MAX_GAUSSIAN_WEIGHT else -1
        return _Counter(steps, sums[-1] + 1, sums, target=target)
    if most - least < states:
        return _wrapping(weights, most - least + 1, sums)  # no two sums are congruent
    scale = -((least - most) // (states - len(weights)))
    coarse = [(weight + scale // 2) // scale for weight in weights]
    errors = [weight - scale * each for weight, each in zip(weights, coarse, strict=True)]
    least, most = sum(min(each, 0) for each in coarse), sum(max(each, 0) for each in coarse)
    low = -((sum(max(error, 0) for error in errors) - sums[0]) // scale)
    high = (sums[-1] - sum(min(error, 0) for error in errors)) // scale
    return _wrapping(coarse, most - least + 1, range(max(low, least), min(high, most) + 1))._replace(rounded=True)


def _wrapping(weights: Sequence[int], states: int, sums: Sequence[int]) -> _Counter:
    return _Counter([weight % states for weight in weights], states, [value % states for value in sums], wraps=True)
