"""Partitions of the words of one weight into codes of distance 4, with a large sum of squared sizes."""

import itertools
from collections.abc import Generator

import numpy as np

from codedesign_solvers.groups import as_rows, images_of
from codedesign_solvers.subcodes.orbits import Orbits
from codedesign_solvers.subcodes.tabu import Packing
from codedesign_solvers.subcodes.tuning import COPIES_TRIED


def partition(
    words: np.ndarray, code: np.ndarray, length: int, random: np.random.Generator
) -> Generator[float, None, list[np.ndarray]]:
    """Peel classes off all the sorted one-limb words of a short length, and return them largest first.

    Each class starts as the permuted copy of a good `code` that has most of its words still free, and is then packed.
    """
    shift, classes = np.uint64(64 - length), []
    free = np.zeros(2**length, bool)
    free[words[:, 0] >> shift] = True
    swaps = np.tile(np.arange(length), (length * (length - 1) // 2, 1))
    for row, (one, other) in zip(swaps, itertools.combinations(range(length), 2), strict=True):
        row[one], row[other] = other, one
    while len(words):
        moves = random.permuted(np.tile(np.arange(length), (COPIES_TRIED, 1)), axis=1)
        copy, kept = code, -1
        while True:
            images = images_of(copy, as_rows(moves, False))
            counts = free[images[:, :, 0] >> shift].sum(axis=0)
            yield 0.05 + images.size / 60_000
            if counts.max() <= kept:
                break
            copy, kept, moves = images[:, counts.argmax()], counts.max(), swaps
        start = np.flatnonzero(np.isin(words[:, 0], copy))
        singles = Orbits(words, np.ones(len(words), np.int32))
        packing = Packing(singles, as_rows(moves[:0], False), 4, random, start, False)
        yield 0.15
        yield from packing.run(len(words) / 1000)
        classes.append(packing.best()[:, 0])
        free[classes[-1] >> shift] = False
        words = words[free[words[:, 0] >> shift]]
    return sorted(classes, key=len, reverse=True)
