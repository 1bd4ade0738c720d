"""The distances between packed words, counted."""

import numpy as np

from codedesign_solvers.classes.tuning import COMPARISONS_A_SLICE
from codedesign_solvers.core import Budget, progress
from codedesign_solvers.groups import read_only
from codedesign_solvers.kernels import kernel, popcount


def distance_counts(centres: np.ndarray, words: np.ndarray, length: int, budget: Budget) -> list[int]:
    """Return how many pairs of a centre and a word lie at each distance from 0 to `length`."""
    centres, words, counts = read_only(centres), read_only(words), np.zeros((4, length + 1), np.int64)
    word_step = max(1, COMPARISONS_A_SLICE // words.shape[1])
    centre_step = max(1, word_step // max(1, len(words)))
    with progress("Comparing words", len(centres)) as advance:
        for first in range(0, len(centres), centre_step):
            for start in range(0, len(words), word_step):
                budget.check()
                _count_distances(centres[first : first + centre_step], words[start : start + word_step], counts)
            advance(centre_step)
    return counts.sum(axis=0).tolist()


@kernel
def _count_distances(centres: np.ndarray, words: np.ndarray, counts: np.ndarray) -> None:
    """Four int64 tallies alternate, so that an increment seldom waits for the one before it."""
    for centre in range(len(centres)):
        for row in range(len(words)):
            distance = popcount(centres[centre, 0] ^ words[row, 0])
            for limb in range(1, words.shape[1]):
                distance += popcount(centres[centre, limb] ^ words[row, limb])
            counts[row & 3, distance] += 1
