"""The best subcode so far and the best bound, shared by the searches."""

import numpy as np

from codedesign_solvers.core import sort_words
from codedesign_solvers.groups import whole_orbits


class Incumbent:
    """There are `size` words that keep the distance, and for `reason` there are never more than `upper`."""

    def __init__(self, first: np.ndarray, upper: int, reason: str) -> None:
        self.size, self.upper, self.reason = len(first), upper, reason
        self.proved = False
        """Whether the distance of the words has a proof of its own, so that it needs no check."""
        self._words = first
        self._elements: np.ndarray | None = None

    def offer(self, size: int, words: np.ndarray, elements: np.ndarray | None = None) -> None:
        """Keep these words, or their orbits under a group, if that is more."""
        if size > self.size:
            self.size, self._words, self._elements = size, words, elements

    def bound(self, upper: int, reason: str) -> None:
        if upper < self.upper:
            self.upper, self.reason = upper, reason

    def words(self) -> np.ndarray:
        return sort_words(self._words) if self._elements is None else whole_orbits(self._words, self._elements)
