"""The best subcode so far and the best bound, shared by the searches."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import pack, sort_words, unpack
from codedesign_solvers.groups import as_rows, whole_orbits
from codedesign_solvers.subcodes.orbits import least_of_orbits


class Found(NamedTuple):
    """`size` words that keep the distance: the orbits of the packed `seeds` under the `elements` of a group."""

    size: int
    seeds: np.ndarray
    elements: np.ndarray
    origin: str

    @staticmethod
    def plain(words: np.ndarray, length: int, origin: str) -> "Found":
        """Take distinct packed words, with no group."""
        return Found(len(words), words, as_rows(np.zeros((0, length), np.int32), False), origin)

    @property
    def length(self) -> int:
        return self.elements.shape[1] - 2

    def words(self) -> np.ndarray:
        """Return them all, in lexicographic order."""
        return sort_words(self.seeds) if len(self.elements) == 1 else whole_orbits(self.seeds, self.elements)

    def permutations(self) -> np.ndarray:
        """Return the elements that take no complement."""
        return self.elements[self.elements[:, -2] == self.length]

    def complemented(self) -> "Found":
        return self._replace(seeds=pack(1 - unpack(self.seeds, self.length)))

    def lengthened(self, bit: int) -> "Found":
        """Add a last point, where every word has this bit."""
        rows = np.pad(unpack(self.words(), self.length), [(0, 0), (0, 1)], constant_values=bit)
        elements = self.permutations()
        return self._of(rows, np.column_stack([elements[:, :-1], elements[:, -2:] + 1]))

    def shortened(self, bit: int, random: np.random.Generator) -> "Found":
        """Delete a point where most words have this bit, and keep those words and the point's stabiliser."""
        rows, elements = unpack(self.words(), self.length), self.permutations()
        point = int(np.argmax((rows == bit).sum(axis=0) + random.random(self.length)))
        elements = np.delete(elements[elements[:, point] == point], point, axis=1)
        return self._of(np.delete(rows[rows[:, point] == bit], point, axis=1), elements - (elements > point))

    def _of(self, rows: np.ndarray, elements: np.ndarray) -> "Found":
        elements = np.ascontiguousarray(elements, np.int32)
        return Found(len(rows), least_of_orbits(pack(rows), elements), elements, self.origin)


class Incumbent:
    """The `best` subcode that has been offered. For `reason` there are never more than `upper` words."""

    def __init__(self, first: Found, upper: int, reason: str) -> None:
        self.best, self.size, self.upper, self.reason = first, first.size, upper, reason
        self.proved = False
        """Whether the distance of the words has a proof of its own, so that it needs no check."""

    def offer(self, found: Found) -> None:
        if found.size > self.size:
            self.best, self.size = found, found.size

    def bound(self, upper: int, reason: str) -> None:
        if upper < self.upper:
            self.upper, self.reason = upper, reason
