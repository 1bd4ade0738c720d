"""Rank and unrank by looking words up in a list."""

from collections.abc import Iterable

import numpy as np

from codedesign_solvers.core import Budget, limb_count, pack, sort_words, unpack
from codedesign_solvers.kernels import digit_count, inline, kernel
from codedesign_solvers.ranking.tuning import PARTITIONED_AT_ONCE, SEARCHES_SIDE_BY_SIDE, SORTED_AT_ONCE


class ListedRanking:
    """Fewer than 2**32 distinct words, packed and sorted. Point `order[i]` of a word is point i in the list."""

    def __init__(self, packed: np.ndarray, order: np.ndarray) -> None:
        self.size, self.length = len(packed), len(order)
        self._packed, self._order = packed, None if (order == np.arange(len(order))).all() else order

    def unrank(self, ranks: np.ndarray) -> np.ndarray:
        words = unpack(self._packed.take(ranks[:, 0], axis=0), self.length)
        return words if self._order is None else words.take(np.argsort(self._order), axis=1)

    def rank(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        wanted = pack(words if self._order is None else words.take(self._order, axis=1))
        ranks = np.zeros((len(words), digit_count(self.size)), np.uint32)
        _search(self._packed, wanted, ranks)
        return ranks, (self._packed.take(ranks[:, 0], axis=0) == wanted).all(axis=1)


def gather_sorted(batches: Iterable[np.ndarray], length: int, budget: Budget) -> np.ndarray:
    """Return distinct packed words in order. They may fill the memory, so the array grows and is sorted in place."""
    limbs = limb_count(length)
    packed, filled = np.empty((0, limbs), np.uint64), 0
    for batch in batches:
        if filled + len(batch) > len(packed):
            packed.resize((filled + len(batch) + filled // 32, limbs), refcheck=False)
        packed[filled : filled + len(batch)] = batch
        filled += len(batch)
    packed.resize((filled, limbs), refcheck=False)
    unsorted = [packed]
    while unsorted:
        budget.check()
        part = unsorted.pop()
        if len(part) <= SORTED_AT_ONCE:
            part[:] = sort_words(part)
            continue
        pivots, cut = sort_words(part[:: len(part) // 101]), 0
        for first in range(0, len(part), PARTITIONED_AT_ONCE):
            budget.check()
            cut = _partition(part[: first + PARTITIONED_AT_ONCE], first, cut, pivots, len(pivots) // 2)
        unsorted += [part[:cut], part[cut:]]
    return packed


@inline
def _precedes(words: np.ndarray, row: int, others: np.ndarray, other_row: int) -> bool:
    less = False
    for limb in range(words.shape[1] - 1, -1, -1):
        own, other = words[np.uint64(row), limb], others[np.uint64(other_row), limb]
        less = (own < other) | ((own == other) & less)
    return less


@kernel
def _partition(words: np.ndarray, first: int, cut: int, pivots: np.ndarray, pivot: int) -> int:
    """Given that of the rows before `first` just those before `cut` precede the pivot, return the cut of all rows."""
    for row in range(first, len(words)):
        less = _precedes(words, row, pivots, pivot)
        for limb in range(words.shape[1]):
            words[row, limb], words[np.uint64(cut), limb] = words[np.uint64(cut), limb], words[row, limb]
        cut += less
    return cut


@kernel
def _search(words: np.ndarray, wanted: np.ndarray, ranks: np.ndarray) -> None:
    """Raise each rank from 0 to the last word not after the wanted one. Searches side by side overlap their misses."""
    for first in range(0, len(wanted), SEARCHES_SIDE_BY_SIDE):
        span = len(words)
        while span > 1:
            half = span // 2
            for row in range(np.uint64(first), np.uint64(min(first + SEARCHES_SIDE_BY_SIDE, len(wanted)))):
                ranks[row, 0] += half * (1 - _precedes(wanted, row, words, ranks[row, 0] + half))
            span -= half
