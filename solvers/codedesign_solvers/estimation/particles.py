"""Sequential Monte Carlo: grow partial words a point at a time, and thin them at random to a fixed number.

A particle that is kept with probability p stands for 1/p times as many, so the total weight at the end is an
unbiased estimate of the number of solutions, whatever guides the thinning.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.diagrams import closing_order
from codedesign_solvers.estimation.beliefs import MAX_PHASES, phases, plain_beliefs
from codedesign_solvers.estimation.guide import build_guide
from codedesign_solvers.estimation.thinning import advance

_SLICE = 2**20
_MAX_CELLS = 2**25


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


class Swarm:
    """Runs particles through one component.

    If it is `glassy`, the solutions may lie in more clusters than the guide knows, and runs that agree may all be low.
    """

    def __init__(self, component: System, budget: Budget, *, thorough: bool = True) -> None:
        budget.check()
        self._order = np.fromiter(closing_order(component), np.int64)
        budget.check()
        system = component.reordered(self._order)
        # With each point in at most two constraints, as in an array, one guess is nearly exact and a hedge only costs.
        tangled = max(map(len, system.through)) > 2
        beliefs = phases(system, budget, thorough and tangled)
        self.glassy = len(beliefs) > MAX_PHASES
        if thorough and any(each.rash for each in beliefs):
            beliefs.append(plain_beliefs(system, budget))
        self._promises = len(beliefs) * (2 if tangled else 1)
        self._guide = build_guide(system, beliefs, budget)
        self._constraints = len(component.constraints)
        self._width = self._constraints + -(-component.length // 8)
        self.max_particles = max(1, _MAX_CELLS // self._width)

    def nanoseconds(self, particles: int) -> float:
        """Return the nominal cost of a run."""
        guide = self._guide
        phases, length, gaussian = guide.gains.shape
        a_point = 10 + self._width / 8 + phases * (10 + 2 * len(guide.holders) / length + gaussian / 8)
        return 30_000 + length * (100 + particles * a_point)

    def run(self, particles: int, random: np.random.Generator, budget: Budget) -> Run:
        length, step = len(self._order), max(1, _SLICE // (particles * (1 + self._width // 128)))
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
        logs = log_weights[length % 2, :alive]
        totals = np.cumsum(np.exp(logs - logs.max()))
        octets = states[length % 2, np.searchsorted(totals, random.random() * totals[-1]), self._constraints :]
        word = np.empty(length, np.uint8)
        word[self._order] = np.unpackbits(octets.astype(np.uint8), count=length, bitorder="little")
        return Run(float(logs.max()) + math.log(totals[-1]), word, exhaustive)


def rough_log_count(component: System, budget: Budget) -> float:
    """Return the log of a quick estimate that is the same every time, or -inf if no solution turns up."""
    swarm, random = Swarm(component, budget, thorough=False), np.random.default_rng(0)
    for particles in (256, 4096):
        logs = [swarm.run(min(particles, swarm.max_particles), random, budget).log_count for _ in range(4)]
        if min(logs) > -math.inf:
            break
    return mean_and_spread(logs)[0]
