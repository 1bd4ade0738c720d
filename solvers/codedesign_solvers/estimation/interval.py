"""An interval for a system's size, from independent runs of particles."""

import contextlib
import math
from collections.abc import Callable
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple, Protocol

import numpy as np

from codedesign_solvers.core import Budget, OutOfTime, System, TooLarge, progress
from codedesign_solvers.estimation import tuning
from codedesign_solvers.estimation.ceiling import most_solutions
from codedesign_solvers.estimation.particles import Run, mean_and_spread


class Estimator(Protocol):
    """Gives unbiased estimates of one component's size, as `ParticleFilter` does."""

    glassy: bool
    max_particles: int

    def run(self, particles: int, random: np.random.Generator, budget: Budget) -> Run: ...


class SizeInterval(NamedTuple):
    value: int | None
    lower: int
    upper: int
    confidence: float


def estimate_size(
    components: list[tuple[System, int]],
    estimator: Callable[[System, Budget], Estimator],
    precision: float,
    confidence: float,
    random: np.random.Generator,
    budget: Budget,
) -> SizeInterval:
    """Estimate the product of the sizes of components, given with their repeats. With no time, it is only bounded.

    Rounds double in size. Only the last gives the estimate; the one before vouches for its spread.
    """
    ceiling = math.prod(most_solutions(component, budget) ** repeats for component, repeats in components)
    best = SizeInterval(None, 0, ceiling, 1.0)
    runs, particles, earlier_spread = tuning.RUNS, tuning.FIRST_PARTICLES, math.inf
    with progress("Estimating") as advance, contextlib.suppress(OutOfTime, TooLarge):
        filters = [each for component, repeats in components for each in [estimator(component, budget)] * repeats]
        most = min(tuning.MOST_PARTICLES, *(each.max_particles for each in filters))
        glassy = any(each.glassy for each in filters)
        while True:
            had, logs = budget.remaining, []
            for _ in range(runs):
                results = [each.run(particles, random, budget) for each in filters]
                if (size := _proved_size(results)) is not None:
                    return SizeInterval(size, size, size, 1.0)
                logs.append(sum(result.log_count for result in results))
                advance(1)
            log_mean, spread = mean_and_spread(logs)
            if log_mean > -math.inf:
                doubt = math.inf if glassy else max(spread, earlier_spread / 2, 1 / particles)
                best = _interval(log_mean, doubt, runs, confidence, ceiling)
            precise = best.value and best.upper <= best.value * (1 + Fraction(precision)) + 1
            hopeless = 2 * particles > most and not best.value
            if precise or hopeless or budget.remaining < 2 * (had - budget.remaining):
                break
            runs, particles = (runs, 2 * particles) if 2 * particles <= most else (2 * runs, particles)
            earlier_spread = spread
    return best


def _proved_size(results: list[Run]) -> int | None:
    """Return the exact count if one run, over all components, left nothing out."""
    sizes = [round(math.exp(result.log_count)) if result.exhaustive else None for result in results]
    return 0 if 0 in sizes else None if None in sizes else math.prod(filter(None, sizes))


def _interval(log_mean: float, spread: float, runs: int, confidence: float, ceiling: int) -> SizeInterval:
    def size(log: float) -> int:
        shift = max(0, int(log / math.log(2)) - 60)  # a size may be past the range of floats
        return min(max(1, round(math.exp(log - shift * math.log(2))) << shift), ceiling)

    if spread > tuning.MAX_SPREAD:  # Markov's inequality holds however heavy the tail is
        return SizeInterval(None, size(log_mean + math.log1p(-confidence)), ceiling, confidence)
    # The estimates are skewed, so a low mean tends to come with a low spread: the normal interval is widened.
    margin = NormalDist().inv_cdf((1 + confidence) / 2) * spread * (1.2 + spread) / math.sqrt(runs)
    return SizeInterval(size(log_mean), size(log_mean - margin), size(log_mean + margin), confidence)
