"""A guess at how many ways a partial word has to finish. It steers the particles, and cannot bias their estimate.

The guess is a product over the constraints, from belief propagation, times a Gaussian correction for the way that
exact constraints depend on each other.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.estimation.beliefs import Beliefs
from codedesign_solvers.estimation.counters import Counters
from codedesign_solvers.estimation.tuning import LEAST_CHANCE, MAX_GAUSSIAN_WORK, SOFTNESS


class Guide(NamedTuple):
    """How the log of the guess changes when the next point, in the natural order, is set."""

    starts: np.ndarray
    holders: np.ndarray
    """The constraints of point p are `holders[starts[p]:starts[p + 1]]`."""
    rows: np.ndarray
    """Beside `holders[e]`, `chances[rows[e] + state]` is its log term after the point: -inf if it cannot be met."""
    steps: np.ndarray
    """Beside `holders[e]`, what a 1 adds to its counter."""
    widths: np.ndarray
    moduli: np.ndarray
    chances: np.ndarray
    """This and the fields below have a first axis for the phase: each set of beliefs makes a guess of its own."""
    gains: np.ndarray
    terms: np.ndarray
    """The Gaussian. With `base, mean, half_share, *constants = terms[p]` and `pull = base - gains[p] @ states`, a bit
    adds `(bit - mean) * pull - half_share * pull**2 + constants[bit]`."""


def build_guide(system: System, counters: Counters, phases: list[Beliefs], budget: Budget) -> Guide:
    """Return the guide of a system whose constraints can each be met."""
    (starts, points), widths = system.constraint_points, counters.widths
    chances = np.stack([beliefs.chances for beliefs in phases])
    owners = np.repeat(np.arange(len(widths)), np.diff(starts))
    rows = counters.tables[owners] + (np.arange(len(points)) - starts[owners] + 1) * widths[owners]
    by_point = np.argsort(points, kind="stable")
    gaussian = (counters.targets >= 0).any() and system.length * len(widths) ** 2 <= MAX_GAUSSIAN_WORK
    gains = np.zeros((len(phases), system.length, len(widths) if gaussian else 0), np.float32)
    terms = np.zeros((len(phases), system.length, 5))
    moves = counters.steps[by_point], widths, counters.moduli
    guide = Guide(*system.point_constraints, rows[by_point], *moves, chances, gains, terms)
    for phase, beliefs in enumerate(phases if gaussian else []):
        means = np.clip(beliefs.means, LEAST_CHANCE, 1 - LEAST_CHANCE)
        _joint_gaussian(guide, phase, counters.targets, means, budget)
        _divide_by_marginals(system, counters, means, chances[phase])
    return guide


def _joint_gaussian(guide: Guide, phase: int, targets: np.ndarray, means: np.ndarray, budget: Budget) -> None:
    """Fill in the change at each point in -r P r / 2.

    r is what the exact constraints lack beyond the mean of the later points, and P is its inverse covariance.
    """
    precision, lacking = np.diag((targets >= 0) / SOFTNESS), targets.astype(float)
    for point in reversed(range(len(means))):
        budget.check()
        entries, mean = slice(*guide.starts[point : point + 2]), means[point]
        holders, weights = guide.holders[entries], guide.steps[entries]
        gain = weights @ precision[holders]
        stiffness = gain[holders] @ weights
        share = 1 / (1 / (mean * (1 - mean)) + stiffness)
        lacking[holders] -= mean * weights
        constants = -stiffness * mean**2 / 2, -stiffness * (1 - mean) ** 2 / 2
        guide.gains[phase, point], guide.terms[phase, point] = gain, (gain @ lacking, mean, share / 2, *constants)
        precision -= np.outer(share * gain, gain)


def _divide_by_marginals(system: System, counters: Counters, means: np.ndarray, chances: np.ndarray) -> None:
    """Take each exact constraint's own Gaussian out of its table, since the joint one holds it again."""
    starts, points = system.constraint_points
    for index in np.flatnonzero(counters.targets >= 0):
        entries = slice(*starts[index : index + 2])
        later, weights = (np.append(each, 0)[::-1, None] for each in (means[points[entries]], counters.steps[entries]))
        lacking = counters.targets[index] - np.arange(counters.widths[index]) - (weights * later).cumsum(axis=0)[::-1]
        variances = (weights**2 * later * (1 - later)).cumsum(axis=0)[::-1] + SOFTNESS
        chances[slice(*counters.tables[index : index + 2])] += (lacking**2 / (2 * variances)).ravel()
