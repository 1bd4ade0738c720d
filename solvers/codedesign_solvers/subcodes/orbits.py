"""The orbits of words that keep the distance within themselves."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.groups import permute
from codedesign_solvers.kernels import kernel, popcount
from codedesign_solvers.subcodes.tuning import WORDS_A_SLICE, WORTH_TABLES


class Orbits(NamedTuple):
    """One word of each orbit, in lexicographic order, and the sizes of the orbits."""

    words: np.ndarray
    sizes: np.ndarray


def good_orbits(words: np.ndarray, elements: np.ndarray, distance: int, closed: bool) -> Generator[float, None, Orbits]:
    """Keep the words that no element moves by less than `distance`, yielding nominal milliseconds.

    From a list that is `closed` under the group, keep only the least of each orbit. What a group keeps, each of its
    subgroups keeps too, so a larger group can start from a smaller one's result.
    """
    kept_words, kept_sizes = [words[:0]], [np.zeros(0, np.int32)]
    step = WORDS_A_SLICE // words.shape[1] ** 2 // (1 if closed else len(elements)) + 1
    for start in range(0, len(words), step):
        part = words[start : start + step].copy()
        fixers = np.ones(len(part), np.int32)
        kept, cost = _sieve(part, fixers, elements, distance, closed)
        kept_words.append(part[:kept])
        kept_sizes.append(len(elements) // fixers[:kept])
        yield 0.01 + cost / 1e6
    return Orbits(np.concatenate(kept_words), np.concatenate(kept_sizes))


@kernel
def _sieve(words: np.ndarray, fixers: np.ndarray, elements: np.ndarray, distance: int, closed: bool) -> tuple[int, int]:
    """Move the words that pass every element to the front. Return their number and the nominal nanoseconds.

    `fixers` counts the elements that fix each word. Elements keep distances, so one word speaks for its orbit.
    A count is at most the order of a listed group, far inside int32.
    """
    length, limbs = elements.shape[1] - 2, words.shape[1]
    octets = (length + 7) // 8
    tables, image = np.empty((8, 256), np.uint64), np.empty(limbs, np.uint64)
    count, cost = len(words), 2 * len(words)
    for element in range(1, len(elements)):
        kept = 0
        if limbs == 1 and count > WORTH_TABLES:
            _fill_tables(elements[element], tables)
            for row in range(count):
                word, moved = words[row, 0], np.uint64(0)
                for octet in range(octets):
                    moved ^= tables[octet, (word >> np.uint64(56 - 8 * octet)) & np.uint64(255)]
                words[kept, 0], fixers[kept] = word, fixers[row] + (moved == word)
                kept += (moved == word) | ((popcount(moved ^ word) >= distance) & ((moved > word) | (not closed)))
            cost += (count + 150) * octets
        else:
            for row in range(count):
                permute(words, row, elements[element], image)
                apart, rises = 0, True
                for limb in range(limbs):
                    if apart == 0:
                        rises = image[limb] > words[row, limb]
                    apart += popcount(image[limb] ^ words[row, limb])
                    words[kept, limb] = words[row, limb]
                fixers[kept] = fixers[row] + (apart == 0)
                kept += (apart == 0) | ((apart >= distance) & (rises | (not closed)))
            cost += count * (10 + length // 2)
        count = kept
    return count, cost


@kernel
def _fill_tables(element: np.ndarray, tables: np.ndarray) -> None:
    """Tabulate the images of each octet of a one-limb word. The first table also takes the complement."""
    length = len(element) - 2
    for octet in range((length + 7) // 8):
        flips = octet == 0 and element[length] != length
        tables[octet, 0] = ~np.uint64(0) << np.uint64(64 - length) if flips else np.uint64(0)
        for bit in range(8):
            point = 8 * octet + 7 - bit
            moved = np.uint64(1) << np.uint64(63 - element[point]) if point < length else np.uint64(0)
            for value in range(1 << bit):
                tables[octet, (1 << bit) + value] = tables[octet, value] ^ moved
