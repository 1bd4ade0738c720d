"""Classes and distance profiles, in closed form, of systems whose constraints share no point."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge

MAX_CLASSES = 1_000_000
MAX_REPRESENTATIVE_BITS = 2**26
MAX_PROFILE_LENGTH = 2048


class _Family(NamedTuple):
    """Blocks of one size and the same bounds, which the group permutes freely."""

    blocks: np.ndarray
    low: int
    high: int


class BlockClasses:
    """A class is a multiset of block weights for each family. The points in no constraint make one more block."""

    def __init__(self, system: System) -> None:
        self._length = system.length
        alike = defaultdict(list)
        for points, low, high in system.constraints:
            alike[len(points), low, high].append(points)
        self._families = [_Family(np.array(blocks, int), low, high) for (_, low, high), blocks in alike.items()]
        free = [point for point, holders in enumerate(system.through) if not holders]
        self._families.append(_Family(np.array([free], int), 0, len(free)))

    def orbits(self, budget: Budget) -> Iterator[tuple[np.ndarray, int]]:
        """Yield a word and the size of each class."""
        total = math.prod(math.comb(len(blocks) + high - low, len(blocks)) for blocks, low, high in self._families)
        limit = min(MAX_CLASSES, MAX_REPRESENTATIVE_BITS // self._length)
        if total > limit:
            raise TooLarge(f"this code has over {limit:,} classes, which is the limit at its length")
        choices = [combinations_with_replacement(range(f.low, f.high + 1), len(f.blocks)) for f in self._families]
        for choice in product(*choices) if total else ():
            budget.check()
            word, size = np.zeros(self._length, np.uint8), 1
            for (blocks, _, _), weights in zip(self._families, choice, strict=True):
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
        for blocks, low, high in self._families:
            for weight in word[blocks].sum(axis=1).tolist():
                budget.check()
                counts = np.convolve(counts, _block_profile(blocks.shape[1], weight, low, high))
        return tuple(counts.tolist())


def _block_profile(size: int, weight: int, low: int, high: int) -> np.ndarray:
    counts, ways_to_set = np.zeros(size + 1, object), np.array(_binomials(size - weight), object)
    for cleared, ways_to_clear in enumerate(_binomials(weight)):
        fewest, most = max(0, low - weight + cleared), min(size - weight, high - weight + cleared)
        if fewest <= most:
            counts[cleared + fewest : cleared + most + 1] += ways_to_clear * ways_to_set[fewest : most + 1]
    return counts


def _binomials(size: int) -> list[int]:
    return list(accumulate(range(size), lambda ways, chosen: ways * (size - chosen) // (chosen + 1), initial=1))
