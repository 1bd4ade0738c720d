"""A quick, repeatable guess at a system's size. It serves only to refuse hopeless work."""

import math
from collections import Counter

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.estimation.particles import Swarm
from codedesign_solvers.structure import narrowed, split

_MAX_SAMPLED_LENGTH = 2048
_PARTICLES_AND_DOUBT = (8, 10.0), (256, 3.0), (4096, 0.2)
"""How far the log of an estimate from that many particles may be off."""


def seems_larger(system: System, size: float, budget: Budget) -> bool:
    parts = split(narrowed(system, budget), budget)
    if parts is None:
        return False
    excess, swarms, random = len(parts.free) * math.log(2) - math.log(size), [], np.random.default_rng(0)
    for component, times in Counter(component for _, component in parts.components).items():
        if component.length > _MAX_SAMPLED_LENGTH:
            excess += times * _entropy(component)
        else:
            swarms.append((Swarm(component, budget), times))
    for particles, doubt in _PARTICLES_AND_DOUBT:
        runs = [(swarm.run(min(particles, swarm.max_particles), random, budget), times) for swarm, times in swarms]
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
