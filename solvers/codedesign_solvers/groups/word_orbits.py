"""Orbits and distance counts of a list of packed words."""

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, InvalidInput, pack, progress
from codedesign_solvers.kernels import find_slot, inline, kernel, new_table, popcount, trailing_zeros

_POINTS_A_CALL = 2**23
_COMPARISONS_A_CALL = 2**24


def word_orbits(
    words: np.ndarray, length: int, generators: np.ndarray, complement: bool = False, budget: Budget = UNLIMITED
) -> tuple[np.ndarray, np.ndarray]:
    """Return the first row and the size of each orbit. Each generator is applied once to each word."""
    words = _read_only(words)
    identity = np.arange(length)
    moves = [(generator, 0) for generator in generators] + [(identity, 1)] * bool(complement)
    step = max(1, _POINTS_A_CALL // max(length, 64))
    spans = [(start, min(start + step, len(words))) for start in range(0, len(words), step)]
    table = new_table(len(words))
    for start, stop in spans:
        budget.check()
        if (repeat := _fill_table(words, start, stop, table)) >= 0:
            raise InvalidInput(f"the word in row {repeat} is a repeat; classes need distinct words")
    parent = np.arange(len(words), dtype=np.int32)
    with progress("Classifying", len(moves) * len(words)) as advance:
        for permutation, flipped in moves:
            blank = pack(np.full((1, length), flipped, np.uint8))[0]
            for start, stop in spans:
                budget.check()
                if (lost := _join_images(words, start, stop, np.array(permutation), blank, table, parent)) >= 0:
                    what = "complement" if flipped else "image under the group"
                    raise InvalidInput(f"the {what} of word {lost} is not in the code, so it cannot join classes")
                advance(stop - start)
    sizes = np.zeros(len(words), np.int32)
    for start, stop in spans:
        _tally(start, stop, parent, sizes)
    firsts = np.flatnonzero(sizes)
    return firsts, sizes[firsts]


def distance_counts(centres: np.ndarray, words: np.ndarray, length: int, budget: Budget) -> list[int]:
    """Return how many pairs of a centre and a word lie at each distance from 0 to `length`."""
    centres, words, counts = _read_only(centres), _read_only(words), np.zeros((4, length + 1), np.int64)
    word_step = max(1, _COMPARISONS_A_CALL // words.shape[1])
    centre_step = max(1, word_step // max(1, len(words)))
    with progress("Comparing words", len(centres)) as advance:
        for first in range(0, len(centres), centre_step):
            for start in range(0, len(words), word_step):
                budget.check()
                _count_distances(centres[first : first + centre_step], words[start : start + word_step], counts)
            advance(centre_step)
    return counts.sum(axis=0).tolist()


def _read_only(words: np.ndarray) -> np.ndarray:
    """numba compiles again for a writable array."""
    view = np.ascontiguousarray(words).view()
    view.flags.writeable = False
    return view


@inline
def _root(row: int, parent: np.ndarray) -> int:
    while parent[row] != row:
        parent[row] = parent[parent[row]]
        row = parent[row]
    return row


@kernel
def _fill_table(words: np.ndarray, start: int, stop: int, table: np.ndarray) -> int:
    """Enter rows in the table. Return the first that repeats a word, or -1."""
    for row in range(start, stop):
        slot = find_slot(table, words, words, row)
        if table[slot] >= 0:
            return row
        table[slot] = row
    return -1


@kernel
def _join_images(
    words: np.ndarray,
    start: int,
    stop: int,
    permutation: np.ndarray,
    blank: np.ndarray,
    table: np.ndarray,
    parent: np.ndarray,
) -> int:
    """Join each row to its image, which is `blank` with the permuted ones flipped. Return a row without one, or -1.

    `parent` is a union-find forest in which a row's parent is never a later row, so each root is its set's first.
    """
    image = np.empty((1, len(blank)), np.uint64)
    for row in range(start, stop):
        for limb in range(len(blank)):
            image[0, limb] = blank[limb]
        for limb in range(len(blank)):
            ones = words[row, limb]
            while ones:
                point = permutation[64 * limb + 63 - trailing_zeros(ones)]
                image[0, point >> 6] ^= np.uint64(1) << np.uint64(63 - (point & 63))
                ones &= ones - np.uint64(1)
        other = table[find_slot(table, words, image, 0)]
        if other < 0:
            return row
        one_root, other_root = _root(row, parent), _root(other, parent)
        parent[max(one_root, other_root)] = min(one_root, other_root)
    return -1


@kernel
def _tally(start: int, stop: int, parent: np.ndarray, sizes: np.ndarray) -> None:
    for row in range(start, stop):
        sizes[_root(row, parent)] += 1


@kernel
def _count_distances(centres: np.ndarray, words: np.ndarray, counts: np.ndarray) -> None:
    """Four tallies take turns, so that an increment seldom waits for the one before it."""
    for centre in range(len(centres)):
        for row in range(len(words)):
            distance = popcount(centres[centre, 0] ^ words[row, 0])
            for limb in range(1, words.shape[1]):
                distance += popcount(centres[centre, limb] ^ words[row, limb])
            counts[row & 3, distance] += 1
