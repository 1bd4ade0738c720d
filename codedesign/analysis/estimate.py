"""Estimate the size of a code that is too large to count."""

import contextlib
import math
from dataclasses import dataclass
from decimal import MAX_EMAX, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction
from statistics import NormalDist

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.support.arguments import generator, real
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import Budget, System, progress
from codedesign_solvers.counting import count_array
from codedesign_solvers.diagrams import count_layered, count_single, find_plane_array
from codedesign_solvers.estimation import Run, Swarm, mean_and_spread, most_solutions
from codedesign_solvers.structure import factors

_CHEAP_STATES = 2**20
_RUNS, _FIRST_PARTICLES, _MOST_PARTICLES = 32, 32, 2**20
_MAX_SPREAD = 0.8
"""Runs that differ by more than this share of their mean say too little about the runs that were not seen."""


@dataclass(frozen=True)
class CountEstimate:
    """The size of a code lies from `lower` to `upper` with the stated `confidence`."""

    value: int | None
    """The estimate, or None where the evidence gives only bounds."""
    lower: int
    upper: int
    confidence: float
    """1.0 where the bounds are proved."""

    @property
    def exact(self) -> bool:
        return self.lower == self.upper and self.confidence == 1

    def __str__(self) -> str:
        if self.exact and self.lower < 10**40:
            return f"exactly {self.lower:,}"
        if self.exact:
            return f"{_rounded(self.lower)}, counted exactly"
        interval = f"from {_rounded(self.lower, ROUND_FLOOR)} to {_rounded(self.upper, ROUND_CEILING)}"
        if self.confidence < 1:
            interval += f" with {100 * self.confidence:g}% confidence"
        return f"unknown, {interval}" if self.value is None else f"about {_rounded(self.value)}, {interval}"

    def __repr__(self) -> str:
        return f"<CountEstimate: {self}>"


def _rounded(number: int, rounding: str = ROUND_HALF_EVEN) -> str:
    if number < 10**6:
        return f"{number:,}"
    return f"{Context(4, rounding, Emax=MAX_EMAX).create_decimal(number):.3e}".replace("+", "")


def estimate_count(
    code: ConstraintCode,
    seconds: float | None = 10,
    *,
    precision: float = 0.02,
    confidence: float = 0.95,
    seed: int | np.random.Generator | None = None,
) -> CountEstimate:
    """Return an interval for the number of codewords. What is cheap to count is counted exactly.

    Work doubles until the interval is within `precision` of the estimate, as a share, or until `seconds` would pass.
    A seed gives the same answer unless the time limit ends the work.

    >>> import codedesign as cd
    >>> estimate = estimate_count(cd.net_code(9, classes=4), precision=0.1, seed=1)
    >>> estimate.lower < 217_165_536 < estimate.upper
    True
    """
    budget, random = Budget(seconds), generator(seed)
    precision, confidence = real("precision", precision, 1e-6, 1), real("confidence", confidence, 0.5, 0.9999)
    known, components = factors(require_code(code).system)
    hard: list[System] = []
    for component, repeats in components:
        size = _cheap_count(component, budget) if known else 0
        if size is None:
            hard += [component] * repeats
        else:
            known *= size**repeats
    if not (known and hard):
        return CountEstimate(known, known, known, 1.0)
    ceilings = {component: most_solutions(component) for component in set(hard)}
    proved = CountEstimate(None, 0, math.prod(ceilings[component] for component in hard), 1.0)
    rest = _refine(proved, hard, precision, confidence, random, budget)
    return CountEstimate(rest.value and known * rest.value, known * rest.lower, known * rest.upper, rest.confidence)


def _cheap_count(component: System, budget: Budget) -> int | None:
    try:
        budget.check()
        if array := find_plane_array(component):
            return count_array(array, _CHEAP_STATES, budget)
        if len(component.constraints) == 1:
            return count_single(component.constraints[0], budget)
        return count_layered(component, _CHEAP_STATES, budget)
    except (TooLarge, OutOfTime):
        return None


def _refine(
    proved: CountEstimate,
    components: list[System],
    precision: float,
    confidence: float,
    random: np.random.Generator,
    budget: Budget,
) -> CountEstimate:
    """Run rounds of doubling size. Only the last gives the estimate; the one before vouches for its spread."""
    best, runs, particles, earlier_spread = proved, _RUNS, _FIRST_PARTICLES, math.inf
    with progress("Estimating") as advance, contextlib.suppress(OutOfTime, TooLarge):
        swarms = {component: Swarm(component, budget) for component in dict.fromkeys(components)}
        most = min(_MOST_PARTICLES, *(swarm.max_particles for swarm in swarms.values()))
        glassy = any(swarm.glassy for swarm in swarms.values())
        while True:
            had, logs = budget.remaining, []
            for _ in range(runs):
                results = [swarms[component].run(particles, random, budget) for component in components]
                if (size := _proved_size(results)) is not None:
                    return CountEstimate(size, size, size, 1.0)
                logs.append(sum(result.log_count for result in results))
                advance(1)
            log_mean, spread = mean_and_spread(logs)
            if log_mean > -math.inf:
                doubt = math.inf if glassy else max(spread, earlier_spread / 2, 1 / particles)
                best = _interval(log_mean, doubt, runs, confidence, proved.upper)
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


def _interval(log_mean: float, spread: float, runs: int, confidence: float, ceiling: int) -> CountEstimate:
    def size(log: float) -> int:
        shift = max(0, int(log / math.log(2)) - 60)  # a size may be past the range of floats
        return min(max(1, round(math.exp(log - shift * math.log(2))) << shift), ceiling)

    if spread > _MAX_SPREAD:  # Markov's inequality holds however heavy the tail is
        return CountEstimate(None, size(log_mean + math.log1p(-confidence)), ceiling, confidence)
    # The estimates are skewed, so a low mean tends to come with a low spread: the normal interval is widened.
    margin = NormalDist().inv_cdf((1 + confidence) / 2) * spread * (1.2 + spread) / math.sqrt(runs)
    return CountEstimate(size(log_mean), size(log_mean - margin), size(log_mean + margin), confidence)
