"""The orbits of words that keep the distance within themselves."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import sort_keys
from codedesign_solvers.groups import permute
from codedesign_solvers.kernels import kernel, popcount
from codedesign_solvers.subcodes.tuning import IMAGES_A_SLICE, WORDS_A_SLICE, WORTH_TABLES


class Orbits(NamedTuple):
    """One word of each orbit, in lexicographic order, and the sizes of the orbits."""

    words: np.ndarray
    sizes: np.ndarray
    complete: bool = False
    """Whether these are all that keep the distance."""


def good_orbits(words: np.ndarray, elements: np.ndarray, distance: int, closed: bool) -> Generator[float, None, Orbits]:
    """Keep the words that no element moves by less than `distance`, yielding nominal milliseconds.

    Each orbit is given by its least word, which is quicker to find in a sorted list that is `closed` under the group.
    What a group keeps, each of its subgroups keeps too, so a larger group can start from a smaller one's result.
    """
    kept_words, kept_sizes = [words[:0]], [np.zeros(0, np.int32)]
    step = WORDS_A_SLICE if closed else min(WORDS_A_SLICE, IMAGES_A_SLICE // words.shape[1] ** 2 // len(elements))
    step = step // words.shape[1] ** 2 + 1
    for start in range(0, len(words), step):
        part = words[start : start + step].copy()
        fixers, least = np.ones(len(part), np.int32), part[: 0 if closed else None].copy()
        kept, cost = _sieve(part, least, fixers, elements, distance, closed)
        kept_words.append((part if closed else least)[:kept])
        kept_sizes.append(len(elements) // fixers[:kept])
        yield 0.01 + cost / 1e6
    words, sizes = np.concatenate(kept_words), np.concatenate(kept_sizes)
    if closed:
        return Orbits(words, sizes, True)
    firsts = np.unique(sort_keys(words), return_index=True)[1]
    yield 0.02 + words.size / 15_000
    return Orbits(words[firsts], sizes[firsts])


def least_of_orbits(words: np.ndarray, elements: np.ndarray) -> np.ndarray:
    """Return the least word of each orbit, from distinct words that the group permutes."""
    words = words.copy()
    return words[: _sieve(words, words[:0].copy(), np.ones(len(words), np.int32), elements, 1, True)[0]]


@kernel
def _sieve(
    words: np.ndarray, least: np.ndarray, fixers: np.ndarray, elements: np.ndarray, distance: int, closed: bool
) -> tuple[int, int]:
    """Move the words that pass every element to the front. Return their number and the nominal nanoseconds.

    `fixers` counts the elements that fix each word. A word with a lesser image is dropped if the list is `closed`, and
    otherwise `least` keeps that image. Elements keep distances, so one word speaks for its orbit. A count is at most
    the order of a listed group, far inside int32.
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
                if not closed:
                    least[kept, 0] = min(least[row, 0], moved)
                kept += (moved == word) | ((popcount(moved ^ word) >= distance) & ((moved > word) | (not closed)))
            cost += (count + 150) * octets
        else:
            for row in range(count):
                permute(words, row, elements[element], image)
                apart, rises = 0, True
                for limb in range(limbs):
                    apart += popcount(image[limb] ^ words[row, limb])
                for limb in range(limbs):
                    lowest = words[row, limb] if closed else least[row, limb]
                    if image[limb] != lowest:
                        rises = image[limb] > lowest
                        break
                for limb in range(limbs):
                    words[kept, limb] = words[row, limb]
                    if not closed:
                        least[kept, limb] = least[row, limb] if rises else image[limb]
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
