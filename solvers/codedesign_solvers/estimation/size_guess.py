"""A quick, repeatable guess at a system's size. It serves only to refuse hopeless work."""

import contextlib
import math
from collections import Counter

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.estimation.particles import ParticleFilter
from codedesign_solvers.estimation.tuning import MAX_GUESSED_LENGTH, PARTICLES_AND_DOUBT
from codedesign_solvers.structure import narrowed, split


def seems_larger(system: System, size: float, budget: Budget) -> bool:
    parts = split(narrowed(system, budget), budget)
    if parts is None:
        return False
    excess, filters, random = len(parts.free) * math.log(2) - math.log(size), [], np.random.default_rng(0)
    for component, times in Counter(component for _, component in parts.components).items():
        if component.length > MAX_GUESSED_LENGTH:
            excess += times * _entropy(component) if component.plain else 0
        else:
            with contextlib.suppress(TooLarge):  # the guess then errs low
                filters.append((ParticleFilter(component, budget, thorough=component.plain), times))
    for particles, doubt in PARTICLES_AND_DOUBT:
        runs = [(each.run(particles, random, budget), times) for each, times in filters]
        guess = excess + sum(times * run.log_count for run, times in runs)
        if doubt < abs(guess) < math.inf:
            return guess > 0
    return False


def _entropy(system: System) -> float:
    """Return the log of the size if the constraints were independent (Bethe's form), erring low."""
    starts, points = system.constraint_points
    sizes = np.diff(starts)
    ones = np.clip(sizes // 2, system.low, system.high)
    log_factorials = np.append(0, np.cumsum(np.log(np.arange(1, sizes.max() + 1))))
    choices = (log_factorials[sizes] - log_factorials[ones] - log_factorials[sizes - ones]).sum()
    shares = np.clip(ones / sizes, 1e-12, 1 - 1e-12)
    bit_entropies = np.repeat(-shares * np.log(shares) - (1 - shares) * np.log1p(-shares), sizes)
    least = np.full(system.length, math.log(2))
    np.minimum.at(least, points, bit_entropies)
    return max(0.0, choices - bit_entropies.sum() + least.sum())
