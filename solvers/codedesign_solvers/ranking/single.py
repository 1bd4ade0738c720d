"""Rank one constraint alone, at any length: binomial coefficients in place of a graph."""

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, Constraint
from codedesign_solvers.diagrams import count_single, words_by_weight
from codedesign_solvers.kernels import digit_count, from_integers, to_integers, uniform_below
from codedesign_solvers.ranking.tuning import CELLS_A_DRAW


class SingleRanking:
    """Lexicographic ranks of the words that meet one constraint on all their points."""

    def __init__(self, constraint: Constraint, budget: Budget = UNLIMITED) -> None:
        self.length, self._low, self._high = len(constraint.points), constraint.low, constraint.high
        self.size = count_single(constraint, budget)

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        words = [self._descend(wanted=rank)[0] for rank in to_integers(ranks).tolist()]
        return np.array(words, np.uint8).reshape(-1, self.length)

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = words.sum(axis=1)
        valid = (self._low <= weights) & (weights <= self._high)
        ranks = np.zeros(len(words), object)
        for row in np.flatnonzero(valid):
            ranks[row] = self._descend(given=words[row].tolist())[1]
        return from_integers(ranks, digit_count(self.size)), valid

    def draw(self, wanted: int, random: np.random.Generator) -> np.ndarray:
        """Return up to `wanted` uniform words. Choosing a weight and shuffling is far quicker than unranking."""
        weights = np.full(min(wanted, 1 + CELLS_A_DRAW // self.length), self._low)
        if self._low < self._high:
            ranks = to_integers(uniform_below(self.size, len(weights), random)).astype(object)
            for lighter in accumulate(words_by_weight(self.length, range(self._low, self._high + 1), UNLIMITED)):
                weights += ranks >= lighter
        return random.permuted(np.arange(self.length) < weights[:, None], axis=1).astype(np.uint8)

    def _descend(self, *, given: Sequence[int] = (), wanted: int = 0) -> tuple[list[int], int]:
        """Follow the `given` word, or else the `wanted` rank; return the word and its rank.

        With m points after this one, the words that go on with a 1 outnumber those with a 0 by
        C(m, low - 1) - C(m, high), where the bounds are what is still wanted.
        """
        word, rank, size = [], 0, self.size
        under, top = self._low - 1, self._high
        under_ways, top_ways = (math.comb(self.length - 1, ones) if ones >= 0 else 0 for ones in (under, top))
        for point, after in enumerate(reversed(range(self.length))):
            with_zero = (size - under_ways + top_ways) // 2
            bit = given[point] if given else int(rank + with_zero <= wanted)
            word.append(bit)
            rank, size = (rank + with_zero, size - with_zero) if bit else (rank, with_zero)
            if after:
                under_ways = under_ways * (under if bit else after - under) // after
                top_ways = top_ways * (top if bit else after - top) // after
                under, top = under - bit, top - bit
        return word, rank
