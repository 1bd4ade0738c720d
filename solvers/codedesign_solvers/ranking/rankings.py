"""What every ranking offers, and rankings that are built from others."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from codedesign_solvers.core import pack, sort_keys, unpack
from codedesign_solvers.kernels import digit_count, from_bits, from_integers, to_bits, to_integers
from codedesign_solvers.ranking.listed import ListedRanking
from codedesign_solvers.ranking.tuning import MAX_TABLE_BITS, SLICE_STEPS
from codedesign_solvers.structure import Quotient


class Ranking(Protocol):
    """A numbering of `size` words from 0. Ranks are rows of `digit_count(size)` digits, and words are uint8 rows."""

    size: int
    length: int

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        """Return the words of ranks that are below `size`."""

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the ranks, and which rows are words at all. The ranks of the others mean nothing."""


def slices(ranking: Ranking, count: int) -> Iterator[slice]:
    """Cut a batch into pieces that stay in the cache, and between which Ctrl-C is heard."""
    step = max(1, min(2**14, SLICE_STEPS // (ranking.length * digit_count(ranking.size) + 1)))
    return (slice(first, min(first + step, count)) for first in range(0, count, step))


class FreeRanking:
    """All words of a length: a word is its own rank."""

    def __init__(self, length: int) -> None:
        self.length, self.size = length, 2**length

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        return to_bits(ranks, self.length)

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return from_bits(words, digit_count(self.size)), np.ones(len(words), bool)


class TabledRanking:
    """The same numbering as a slower ranking. A small one is tabulated once it has done that much work anyway."""

    def __init__(self, ranking: Ranking) -> None:
        self.size, self.length = ranking.size, ranking.length
        self._ranking, self._served = ranking, 0
        self._tables: tuple[np.ndarray, ListedRanking, np.ndarray] | None = None

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        if tables := self._tables_for(len(ranks)):
            return unpack(tables[0].take(ranks[:, 0], axis=0), self.length)
        return self._ranking.unrank(ranks)

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if tables := self._tables_for(len(words)):
            _, listed, ranks = tables
            places, valid = listed.rank(words)
            return ranks.take(places), valid
        return self._ranking.rank(words)

    def _tables_for(self, count: int) -> tuple[np.ndarray, ListedRanking, np.ndarray] | None:
        """Return the words by rank, the words sorted, and the ranks of those; threads at worst build them twice."""
        self._served += count
        if not self._tables and self.size < self._served and self.size * self.length <= MAX_TABLE_BITS:
            ranks = np.arange(self.size, dtype=np.uint32)[:, None]
            packed = np.concatenate([pack(self._ranking.unrank(ranks[part])) for part in slices(self, self.size)])
            order = np.argsort(sort_keys(packed)).astype(np.uint32)
            self._tables = packed, ListedRanking(packed[order], np.arange(self.length)), order
        return self._tables


class ProductRanking:
    """Rankings on separate points. Their ranks are the digits of a mixed-radix number, the first the highest."""

    def __init__(self, parts: list[tuple[list[int], Ranking]]) -> None:
        self.length = sum(ranking.length for _, ranking in parts)
        places: dict[Ranking, list[int]] = {}
        for place, (_, ranking) in enumerate(parts):
            places.setdefault(ranking, []).append(place)
        self._alike = [(ranking, at, np.ravel([parts[place][0] for place in at])) for ranking, at in places.items()]
        # Digits join in pairs, level by level, so that many parts cost few large multiplications.
        sizes = np.ones(1 << (len(parts) - 1).bit_length(), object)
        sizes[: len(parts)] = [ranking.size for _, ranking in parts]
        self._radices = []
        while len(sizes) > 1:
            low, sizes = sizes[1::2], sizes[::2] * sizes[1::2]
            self._radices.append(low.astype(np.uint64 if sizes.max() < 2**64 else object))
        self.size = int(sizes[0])

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        digits = to_integers(ranks)[:, None]
        for radices in reversed(self._radices):
            digits = digits.astype(radices.dtype)
            high = digits // radices
            digits = np.stack([high, digits - high * radices], axis=2).reshape(len(ranks), -1)
        words = np.empty((len(ranks), self.length), np.uint8)
        for ranking, places, points in self._alike:
            own = from_integers(digits[:, places].ravel(), digit_count(ranking.size))
            words[:, points] = ranking.unrank(own).reshape(len(ranks), -1)
        return words

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        digits, valid = (
            np.zeros((len(words), 1 << len(self._radices)), self._radices[0].dtype),
            np.ones(len(words), bool),
        )
        for ranking, places, points in self._alike:
            own, own_valid = ranking.rank(words.take(points, axis=1).reshape(-1, ranking.length))
            digits[:, places] = to_integers(own * own_valid[:, None]).reshape(len(words), -1)
            valid &= own_valid.reshape(len(words), -1).all(axis=1)
        for radices in self._radices:
            digits = digits.astype(radices.dtype)
            digits = digits[:, ::2] * radices + digits[:, 1::2]
        return from_integers(digits[:, 0], digit_count(self.size)), valid


class LiftedRanking:
    """The ranking of a quotient, on full words."""

    def __init__(self, ranking: Ranking, reduced: Quotient) -> None:
        self._ranking, self._variable_of, self._firsts = ranking, reduced.variable_of, reduced.first_points
        self.size, self.length = ranking.size, len(reduced.variable_of)

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        return self._ranking.unrank(ranks).take(self._variable_of, axis=1)

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        solutions = words.take(self._firsts, axis=1)
        ranks, valid = self._ranking.rank(solutions)
        return ranks, valid & (solutions[:, self._variable_of] == words).all(axis=1)
