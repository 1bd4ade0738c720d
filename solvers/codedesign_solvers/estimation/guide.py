"""A guess at how many ways a partial word has to finish. It steers the particles, and cannot bias their estimate.

The guess is a product over the constraints, from belief propagation, times a Gaussian correction for the way that
exact constraints depend on each other.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.estimation.beliefs import Beliefs, table_starts

_MAX_GAUSSIAN_WORK = 2**29
_LEAST_CHANCE = 0.005
_SOFTNESS = 0.02
"""The variance that the Gaussian allows an exact constraint, which keeps its matrix invertible."""


class Guide(NamedTuple):
    """How the log of the guess changes when the next point, in the natural order, is set."""

    starts: np.ndarray
    holders: np.ndarray
    """The constraints of point p are `holders[starts[p]:starts[p + 1]]`."""
    rows: np.ndarray
    """Beside `holders[e]`, `chances[rows[e] + ones]` is its log term after the point: -inf if it cannot be met."""
    strides: np.ndarray
    """For each constraint, how much earlier its row from before the point is."""
    chances: np.ndarray
    """This and the fields below have a first axis for the phase: each set of beliefs makes a guess of its own."""
    gains: np.ndarray
    terms: np.ndarray
    """The Gaussian. With `base, mean, half_share, *constants = terms[p]` and `pull = base - gains[p] @ ones`, a bit
    adds `(bit - mean) * pull - half_share * pull**2 + constants[bit]`."""


def build_guide(system: System, phases: list[Beliefs], budget: Budget) -> Guide:
    """Return the guide of a system whose constraints can each be met."""
    (starts, points), tables, strides = system.constraint_points, table_starts(system), system.high + 2
    chances = np.stack([beliefs.chances for beliefs in phases])
    gaussian = (system.low == system.high).any() and system.length * len(strides) ** 2 <= _MAX_GAUSSIAN_WORK
    gains = np.zeros((len(phases), system.length, len(strides) if gaussian else 0), np.float32)
    terms = np.zeros((len(phases), system.length, 5))
    for phase, beliefs in enumerate(phases if gaussian else []):
        means = np.clip(beliefs.means, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
        gains[phase], terms[phase] = _joint_gaussian(system, means, budget)
        _divide_by_marginals(system, means, np.split(chances[phase], tables[1:-1]))
    owners = np.repeat(np.arange(len(strides)), np.diff(starts))
    rows = tables[owners] + (np.arange(len(points)) - starts[owners] + 1) * strides[owners]
    return Guide(*system.point_constraints, rows[np.argsort(points, kind="stable")], strides, chances, gains, terms)


def _joint_gaussian(system: System, means: np.ndarray, budget: Budget) -> tuple[np.ndarray, np.ndarray]:
    """Return the change at each point in -r P r / 2.

    r is what the exact constraints lack beyond the mean of the later points, and P is its inverse covariance.
    """
    precision = np.diag((system.low == system.high) / _SOFTNESS)
    lacking = system.low.astype(float)
    gains, terms = np.empty((system.length, len(lacking)), np.float32), np.empty((system.length, 5))
    for point in reversed(range(system.length)):
        budget.check()
        holders, mean = list(system.through[point]), means[point]
        gain = precision[holders].sum(axis=0)
        stiffness = gain[holders].sum()
        share = 1 / (1 / (mean * (1 - mean)) + stiffness)
        lacking[holders] -= mean
        gains[point] = gain
        terms[point] = gain @ lacking, mean, share / 2, -stiffness * mean**2 / 2, -stiffness * (1 - mean) ** 2 / 2
        precision -= np.outer(share * gain, gain)
    return gains, terms


def _divide_by_marginals(system: System, means: np.ndarray, tables: list[np.ndarray]) -> None:
    """Take each exact constraint's own Gaussian out of its table, since the joint one holds it again."""
    for (points, low, high), table in zip(system.constraints, tables, strict=True):
        if low == high:
            later = np.append(means[list(points)], 0)[::-1, None]
            lacking = low - np.arange(high + 2) - np.cumsum(later, axis=0)[::-1]
            table += (lacking**2 / (2 * (np.cumsum(later * (1 - later), axis=0)[::-1] + _SOFTNESS))).ravel()
