"""Sequential Monte Carlo: grow partial words a point at a time, and thin them at random to a fixed number.

A particle that is kept with probability p stands for 1/p times as many, so the total weight at the end is an
unbiased estimate of the number of solutions, whatever guides the thinning.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.estimation import tuning
from codedesign_solvers.estimation.arrangement import arranged
from codedesign_solvers.estimation.beliefs import phases, plain_beliefs
from codedesign_solvers.estimation.counters import counters_of
from codedesign_solvers.estimation.guide import build_guide
from codedesign_solvers.estimation.thinning import advance


class Run(NamedTuple):
    log_count: float
    """The log of the estimate; -inf if every particle died."""
    word: np.ndarray | None
    """One of the solutions found, drawn by weight."""
    exhaustive: bool
    """Whether nothing was thinned, which makes the estimate exact."""


def mean_and_spread(log_counts: Sequence[float]) -> tuple[float, float]:
    """Return the log of the mean of several runs, and their standard deviation as a share of that mean."""
    largest = max(log_counts)
    if largest == -math.inf:
        return -math.inf, math.inf
    scaled = np.exp(np.subtract(log_counts, largest))
    return largest + math.log(scaled.mean()), float(scaled.std(ddof=1) / scaled.mean())


class ParticleFilter:
    """Runs particles through one component.

    If it is `glassy`, the solutions may lie in more clusters than the guide knows, and runs that agree may all be low.
    """

    def __init__(self, component: System, budget: Budget, *, thorough: bool = True) -> None:
        system, self._variable_of = arranged(component, budget)
        self._empty = system.contradictory
        if self._empty:
            system = System(system.length, ())
        counters = counters_of(system)
        # With each point in at most two constraints, as in an array, one guess is nearly exact and a hedge only costs.
        tangled = max(map(len, system.through)) > 2
        beliefs = phases(system, counters, budget, thorough and tangled)
        self._empty |= beliefs[0].log_size == -math.inf  # some constraint's weights add up to none of its sums
        self.glassy = len(beliefs) > tuning.MAX_PHASES
        if thorough and any(each.rash for each in beliefs):
            beliefs.append(plain_beliefs(system, counters, budget))
        self._promises = len(beliefs) * (2 if tangled else 1)
        self._guide = build_guide(system, counters, beliefs, budget)
        self._system, self._rounded = system, counters.rounded
        self._width = len(system.rows) + -(-system.length // 8)
        self.max_particles = max(1, tuning.MAX_PARTICLE_CELLS // self._width)

    def nanoseconds(self, particles: int) -> float:
        """Return the nominal cost of a run."""
        guide = self._guide
        phases, length, gaussian = guide.gains.shape
        a_point = 10 + self._width / 8 + phases * (10 + 2 * len(guide.holders) / length + gaussian / 8)
        return 30_000 + length * (100 + particles * a_point)

    def run(self, particles: int, random: np.random.Generator, budget: Budget) -> Run:
        """Set every point, keeping up to that many `particles`, and never more than `max_particles`."""
        if self._empty:
            return Run(-math.inf, None, True)
        particles = min(particles, self.max_particles)
        length, step = self._system.length, max(1, tuning.STEPS_A_SLICE // (particles * (1 + self._width // 128)))
        states = np.zeros((2, particles + 1, self._width), np.int16)
        log_weights, promises = np.zeros((2, particles + 1)), np.ones((2, self._promises, particles + 1))
        offsets, alive, exhaustive = random.random(length), 1, True
        for first in range(0, length, step):
            budget.check()
            end = min(first + step, length)
            alive, thinned = advance(states, log_weights, promises, alive, first, end, offsets, *self._guide)
            exhaustive &= not thinned
            if not alive:
                return Run(-math.inf, None, exhaustive)
        logs, octets = log_weights[length % 2, :alive], states[length % 2, :alive, len(self._system.rows) :]
        if self._rounded:
            solutions = self._system.satisfied_by(self._words(octets))
            if not solutions.any():
                return Run(-math.inf, None, exhaustive)
            logs, octets = logs[solutions], octets[solutions]
        totals = np.cumsum(np.exp(logs - logs.max()))
        word = self._words(octets[np.searchsorted(totals, random.random() * totals[-1])])
        return Run(float(logs.max()) + math.log(totals[-1]), word[self._variable_of], exhaustive)

    def _words(self, octets: np.ndarray) -> np.ndarray:
        return np.unpackbits(octets.astype(np.uint8), axis=-1, count=self._system.length, bitorder="little")


def rough_log_count(component: System, budget: Budget) -> float:
    """Return the log of a quick estimate that is the same every time, or -inf if no solution turns up."""
    particle_filter, random = ParticleFilter(component, budget, thorough=False), np.random.default_rng(0)
    for particles in tuning.ROUGH_PARTICLES:
        logs = [particle_filter.run(particles, random, budget).log_count for _ in range(tuning.ROUGH_RUNS)]
        if min(logs) > -math.inf:
            break
    return mean_and_spread(logs)[0]
