"""Independent solutions with weights, nearly all 1, from proposals whose importance is known.

A proposal is accepted in proportion to its importance, up to a ceiling that few pass. One that passes it gets a weight
above 1, rounded at random, so the weighted words are uniform however the ceiling is set.
"""

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.estimation import ParticleFilter, mean_and_spread
from codedesign_solvers.sampling.source import Draw
from codedesign_solvers.sampling.tuning import FIRST_PARTICLES, MAX_RUN_NANOSECONDS, MAX_SPREAD, PARTICLE_TRIAL_RUNS

_MAX_LOG_WEIGHT = 40.0  # a word this heavy outweighs any simulation, and its weight still fits an int64


def accepted(words: np.ndarray, log_ratios: np.ndarray, random: np.random.Generator) -> Draw:
    """Keep proposals, given the log of each one's importance over the ceiling."""
    weights = np.floor(np.exp(np.minimum(log_ratios, _MAX_LOG_WEIGHT)) + random.random(len(words)))
    return Draw(words[weights > 0], weights[weights > 0])


class ParticleSampler:
    """Samples one component. Each word comes from its own run of a filter, whose estimate is its importance."""

    exact = False

    def __init__(self, component: System, budget: Budget) -> None:
        self._filter, self._particles = ParticleFilter(component, budget), FIRST_PARTICLES
        self._length, random = component.length, np.random.default_rng(0)
        self.glassy = self._filter.glassy
        """Whether the words lie in so many clusters that every run may miss most of them, which no weight shows."""
        while (
            cost := self._filter.nanoseconds(self._particles)
        ) <= MAX_RUN_NANOSECONDS and self._particles <= self._filter.max_particles:
            logs = [self._filter.run(self._particles, random, budget).log_count for _ in range(PARTICLE_TRIAL_RUNS)]
            log_mean, spread = mean_and_spread(logs)
            if spread <= MAX_SPREAD:
                self._log_ceiling = max(logs)
                self.nanoseconds = cost * float(np.exp(self._log_ceiling - log_mean))
                return
            self._particles *= 2
        raise TooLarge("particles find its words too seldom or too unevenly")

    def draw(self, wanted: int, random: np.random.Generator, budget: Budget) -> Draw:
        run = self._filter.run(self._particles, random, budget)
        if run.word is None:
            return Draw(np.empty((0, self._length), np.uint8))
        return accepted(run.word[None], np.array([run.log_count - self._log_ceiling]), random)
