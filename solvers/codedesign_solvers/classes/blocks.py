"""Classes and distance profiles, in closed form, of systems whose constraints share no point."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from codedesign_solvers.classes.tuning import MAX_PROFILE_LENGTH
from codedesign_solvers.core import Budget, Sums, System, TooLarge, clipped


class _Family(NamedTuple):
    """Blocks of one size and the same sums, which the group permutes freely."""

    blocks: np.ndarray
    sums: Sums


class BlockClasses:
    """A class is a multiset of block weights for each family. The points in no constraint make one more block."""

    def __init__(self, system: System) -> None:
        self._length = system.length
        alike = defaultdict(list)
        for row in system.rows:
            alike[len(row.points), row.sums].append(row.points)
        self._families = [_Family(np.array(blocks, int), sums) for (_, sums), blocks in alike.items()]
        free = [point for point, holders in enumerate(system.through) if not holders]
        self._families.append(_Family(np.array([free], int), range(len(free) + 1)))
        self.count = math.prod(math.comb(len(blocks) + len(sums) - 1, len(blocks)) for blocks, sums in self._families)

    def orbits(self, budget: Budget) -> Iterator[tuple[np.ndarray, int]]:
        """Yield a word and the size of each class."""
        for choice in _choices(self._families):
            budget.check()
            word, size = np.zeros(self._length, np.uint8), 1
            for (blocks, _), weights in zip(self._families, choice, strict=True):
                unplaced, width = blocks.shape
                word[blocks] = np.arange(width)[::-1] < np.array(weights)[:, None]
                for weight, times in Counter(weights).items():
                    size *= math.comb(unplaced, times) * math.comb(width, weight) ** times
                    unplaced -= times
            yield word, size

    def key(self, word: np.ndarray) -> tuple:
        """Return what two words share exactly when they are in one class."""
        return tuple(np.sort(word[family.blocks].sum(axis=1)).tobytes() for family in self._families)

    def profile(self, word: np.ndarray, budget: Budget) -> tuple[int, ...]:
        """Distances add over the blocks, so their counts multiply as polynomials."""
        if self._length > MAX_PROFILE_LENGTH:
            raise TooLarge(f"profiles of codes too large to list stop at length {MAX_PROFILE_LENGTH:,}")
        counts = np.ones(1, object)
        for blocks, sums in self._families:
            for weight in word[blocks].sum(axis=1).tolist():
                budget.check()
                counts = np.convolve(counts, _block_profile(blocks.shape[1], weight, sums))
        return tuple(counts.tolist())


def _choices(families: list[_Family]) -> Iterator[list[tuple[int, ...]]]:
    """Yield every choice of a multiset of sums for each family. `itertools.product` would hold them all at once."""
    pending = [combinations_with_replacement(sums, len(blocks)) for blocks, sums in families]
    choice = [next(each) for each in pending]
    while True:
        yield choice
        for place, (blocks, sums) in enumerate(families):
            if (following := next(pending[place], None)) is not None:
                choice[place] = following
                break
            pending[place] = combinations_with_replacement(sums, len(blocks))
            choice[place] = next(pending[place])
        else:
            return


def _block_profile(size: int, weight: int, sums: Sums) -> np.ndarray:
    counts, ways_to_set = np.zeros(size + 1, object), np.array(_binomials(size - weight), object)
    for cleared, ways_to_clear in enumerate(_binomials(weight)):
        added = np.array(clipped(sums, weight - cleared, size - cleared), int) - (weight - cleared)
        counts[cleared + added] += ways_to_clear * ways_to_set[added]
    return counts


def _binomials(size: int) -> list[int]:
    return list(accumulate(range(size), lambda ways, chosen: ways * (size - chosen) // (chosen + 1), initial=1))
