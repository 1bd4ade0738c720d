"""Where the orbits to be packed come from."""

from collections.abc import Generator
from typing import Protocol

import numpy as np

from codedesign_solvers.groups import ListedGroup
from codedesign_solvers.subcodes.incumbent import Found
from codedesign_solvers.subcodes.orbits import Orbits, good_orbits
from codedesign_solvers.subcodes.tuning import SAMPLED_IMAGES

Sieving = Generator[float, None, Orbits]


class Supply(Protocol):
    count: float
    """The words that it chooses from."""
    listed: bool
    """Whether it goes through the same words every time, so that its cost does not depend on `effort`."""

    def orbits(self, group: ListedGroup, below: Orbits | None, effort: float) -> Sieving:
        """Find orbits that keep the distance, in about `effort` nominal milliseconds. A subgroup had those `below`."""

    def around(self, group: ListedGroup, found: Found, effort: float) -> Sieving:
        """Find those of a subcode that the group keeps, and others that might improve it."""


class ListedWords:
    """`words` are sorted and distinct. They are `closed` under every group, or else a sample of such a set."""

    listed = True

    def __init__(self, words: np.ndarray, closed: bool, distance: int) -> None:
        self.words, self.count, self._closed, self._distance = words, float(len(words)), closed, distance

    def orbits(self, group: ListedGroup, below: Orbits | None, effort: float) -> Sieving:
        words = below.words if below and self._closed else self._thinned(group)
        return good_orbits(words, group.elements, self._distance, self._closed)

    def around(self, group: ListedGroup, found: Found, effort: float) -> Sieving:
        words = self.words if self._closed else np.concatenate([self._thinned(group), found.words()])
        return good_orbits(words, group.elements, self._distance, self._closed)

    def _thinned(self, group: ListedGroup) -> np.ndarray:
        return self.words if self._closed else self.words[:: 1 + len(self.words) * group.order // SAMPLED_IMAGES]
