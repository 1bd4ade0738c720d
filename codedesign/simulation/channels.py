"""Noisy channels. Each sends 1 as +1 and 0 as -1, and gives soft values whose nearest codeword is the most likely."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.support.arguments import real
from codedesign.support.errors import InvalidInput
from codedesign_solvers.simulation import add_gaussian_noise

NOISE_RANGES = {
    "sigma": (0, 1e6),
    "ebn0": (-100, 100),
    "bsc": (0, 0.5),
    "z": (0, 1),
    "erasure": (0, 1),
    "one_to_zero": (0, 1),
    "noise": (-math.inf, math.inf),
}
GAUSSIAN = ("sigma", "ebn0")


def noise_levels(**given: Any) -> tuple[str, list[float]]:
    """Return the one kind of noise that is not None, and its distinct levels."""
    chosen = {name: levels for name, levels in given.items() if levels is not None}
    if len(chosen) != 1:
        raise InvalidInput(f"give exactly one of {', '.join(given)}")
    ((name, levels),) = chosen.items()
    levels = levels.tolist() if isinstance(levels, np.ndarray) else levels
    levels = list(levels) if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    if not levels:
        raise InvalidInput(f"{name} needs at least one value")
    return name, list(dict.fromkeys(real(name, level, *NOISE_RANGES[name]) for level in levels))


def sigma_for(ebn0: float, rate: float) -> float:
    """Return the noise at which a code of this rate has an Eb/N0, in decibels, of 1 / (2 * rate * sigma²).

    >>> sigma_for(0, rate=0.5)
    1.0
    """
    if not rate > 0:
        raise InvalidInput("a code with one word carries no bits, so it has no Eb/N0; give sigma instead")
    return 10 ** (-ebn0 / 20) / math.sqrt(2 * rate)


def ebn0_for(sigma: float, rate: float) -> float:
    return -20 * math.log10(sigma * math.sqrt(2 * rate))


@dataclass(frozen=True)
class Channel:
    """A built-in channel. Its level is a probability, or sigma if it is Gaussian.

    `one_weight` says that all codewords have the same weight. Only "one_to_zero" has a rate `zero_to_one` beside it.
    """

    name: str
    one_weight: bool
    zero_to_one: float = 0

    @property
    def settings(self) -> dict[str, Any]:
        return {"zero_to_one": self.zero_to_one} if self.name == "one_to_zero" else {}

    def transmit(self, words: np.ndarray, level: float, random: np.random.Generator) -> np.ndarray:
        """Return float64 received values."""
        if self.name in GAUSSIAN:
            received = np.empty(words.shape)
            add_gaussian_noise(words.ravel(), level, random, received.ravel())
            return received
        values, draws = self._values(level, words.shape[1]), random.random(words.shape)
        if self.name == "erasure":
            return values.take(words) * (draws >= level) + 0.0
        zero, one = self._chances(level)
        return values.take(words ^ (draws < (level if self.name == "bsc" else np.array([zero[1], one[0]]).take(words))))

    def transmit_halfway(
        self, words: np.ndarray, doubtful: np.ndarray, level: float, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Draw the `doubtful` bits' values y by √(p(y|0) p(y|1)). Return also each √(p(y|other bit) / p(y|bit))."""
        if self.name in GAUSSIAN:
            signs = 2.0 * words - 1
            received = signs * ~doubtful + level * random.standard_normal(words.shape)
            return received, np.exp(-signs * received / level**2)
        chances = self._chances(level)
        ends = np.vstack([chances, np.sqrt(chances.prod(axis=0))]).cumsum(axis=1)
        outputs = (random.random((*words.shape, 1)) >= (ends / ends[:, -1:])[np.where(doubtful, 2, words)]).sum(axis=2)
        return self._values(level, words.shape[1])[outputs], np.sqrt(
            chances[1 - words, outputs] / chances[words, outputs]
        )

    def overlap(self, level: float) -> float:
        """Return the Bhattacharyya coefficient: the total of √(p(y|0) p(y|1))."""
        return (
            math.exp(-0.5 / level / level)
            if self.name in GAUSSIAN
            else np.sqrt(self._chances(level)).prod(axis=0).sum()
        )

    def is_noiseless(self, level: float) -> bool:
        return not level and not self.zero_to_one

    def _chances(self, level: float) -> np.ndarray:
        """Return p(y|bit), with a row for each bit and a column for each y: 0, 1 and an erasure."""
        if self.name == "erasure":
            return np.array([[1 - level, 0, level], [0, 1 - level, level]])
        rising = level if self.name == "bsc" else self.zero_to_one
        return np.array([[1 - rising, rising, 0], [level, 1 - level, 0]])

    def _values(self, level: float, length: int) -> np.ndarray:
        """Return the soft value of each y. One that leaves no doubt must outweigh all the others together.

        If all codewords have one weight, any values rank them alike, and the networks do best with ±1.
        """
        if self.one_weight or self.name in ("bsc", "erasure"):
            return np.array([-1.0, 1, 0])
        if self.name == "z" or not self.zero_to_one:
            return np.array([-1.0, length, 0])
        if not level:
            return np.array([-length, 1.0, 0])
        return np.log([level / (1 - self.zero_to_one), (1 - level) / self.zero_to_one, 1])
