"""Rank and unrank the solutions of parities: a word's information points are its rank."""

import numpy as np

from codedesign_solvers.ranking.rankings import FreeRanking
from codedesign_solvers.structure import ParityEquations


class LinearRanking:
    """Equations that can be solved. The order is lexicographic."""

    def __init__(self, equations: ParityEquations) -> None:
        self._information, self._pivots = equations.information, equations.pivots
        self._free = FreeRanking(len(self._information))
        self.length, self.size = equations.length, self._free.size
        self._checks = equations.checks[:, self._information].T.astype(np.float32)  # exact for sums below 2**24
        self._parities = equations.checks[:, -1]

    def _pivot_bits(self, information: np.ndarray) -> np.ndarray:
        return ((information.astype(np.float32) @ self._checks).astype(np.int32) ^ self._parities) & 1

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        words, information = np.empty((len(ranks), self.length), np.uint8), self._free.unrank(ranks)
        words[:, self._information], words[:, self._pivots] = information, self._pivot_bits(information)
        return words

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        information = words[:, self._information]
        return self._free.rank(information)[0], (self._pivot_bits(information) == words[:, self._pivots]).all(axis=1)
