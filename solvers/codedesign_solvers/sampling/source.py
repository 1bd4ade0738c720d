"""What every sampler offers."""

from typing import NamedTuple, Protocol

import numpy as np

from codedesign_solvers.core import Budget


class Draw(NamedTuple):
    """Independent solutions. Counted as often as their weights say, they are uniform."""

    words: np.ndarray
    weights: np.ndarray | None = None
    """Whole numbers from 1, as floats. None means that all are 1."""


class Source(Protocol):
    exact: bool
    """Whether the words are uniform without their weights."""
    nanoseconds: float
    """The nominal cost of a word, reckoned from steps. It is 0 where a word costs about as much as decoding it."""

    def draw(self, wanted: int, random: np.random.Generator, budget: Budget) -> Draw:
        """Do a slice of work, and return up to `wanted` solutions, perhaps none."""
