"""Independent, nearly uniform solutions, one from each run of a swarm of particles."""

import math

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System, TooLarge
from codedesign_solvers.estimation import Swarm, mean_and_spread

_PILOT_RUNS = 64
_MAX_SPREAD = 0.7
_MAX_RUN_STEPS = 2**21


class ParticleSampler:
    """Samples one component.

    A run's word would be exactly uniform if runs were accepted in proportion to their estimates of the count. They
    are, up to a ceiling that few runs pass; the excess of those few is the only bias.
    """

    def __init__(self, component: System, budget: Budget) -> None:
        self._swarm, self._particles = Swarm(component, budget), 4
        self._length, random = component.length, np.random.default_rng(0)
        while self._particles * component.length <= _MAX_RUN_STEPS and self._particles <= self._swarm.max_particles:
            logs = [self._swarm.run(self._particles, random, budget).log_count for _ in range(_PILOT_RUNS)]
            if mean_and_spread(logs)[1] <= _MAX_SPREAD:
                self._log_ceiling = max(logs)
                return
            self._particles *= 2
        raise TooLarge("even approximate sampling finds codewords too seldom; codewords(code, limit=...) may find some")

    def draw(self, wanted: int, random: np.random.Generator) -> np.ndarray:
        """Return one solution or none."""
        run = self._swarm.run(self._particles, random, UNLIMITED)
        if run.word is None or random.random() > math.exp(min(0, run.log_count - self._log_ceiling)):
            return np.empty((0, self._length), np.uint8)
        return run.word[None]
