"""The orbits of words under permutations of their points."""

import math

import numpy as np

from codedesign.codes.codebook import Codebook
from codedesign.support.errors import TooLarge
from codedesign_solvers.core import distinct_words, pack, sort_keys, unpack

MAX_ORBIT_WORDS = 500_000
MAX_BITS_MOVED = 200_000_000

_BITS_A_STEP = 50_000  # what numpy's calls cost on however few words


def orbit_union(seeds: Codebook, generators: list[np.ndarray], size: int | None = None) -> Codebook:
    """Return the images of the seeds under the generated group, sorted and without repeats.

    Each generator g in turn closes the words that it has not seen. It is applied as g, g², g⁴ and so on, so a long
    cycle takes few steps: after t steps the first 2^t images of each word are in, and if g^(2^t) adds nothing to them,
    neither does g. A `size` that the result cannot exceed takes the place of the limits.
    """
    length, moved = seeds.length, 0
    limits = (MAX_ORBIT_WORDS, MAX_BITS_MOVED) if size is None else (size, math.inf)
    words = distinct_words(seeds.packed)
    unseen = [words] * len(generators)
    while any(map(len, unseen)):
        for index, power in enumerate(generators):
            closed, before = unseen[index], -1
            while len(closed) > before:
                moved += len(closed) * max(32, length) + _BITS_A_STEP
                _check_limits(len(closed), moved, *limits)
                images = pack(unpack(closed, length).take(power, axis=1))
                before, closed, power = len(closed), distinct_words(np.concatenate([closed, images])), power[power]
            places = np.searchsorted(sort_keys(words), sort_keys(closed))
            is_new = (words.take(places, axis=0, mode="clip") != closed).any(axis=1)
            words = np.insert(words, places[is_new], closed[is_new], axis=0)
            moved += words.size
            _check_limits(len(words), moved, *limits)
            unseen = [np.concatenate([waiting, closed[is_new]]) for waiting in unseen]
            unseen[index] = words[:0]
    return Codebook(words, length)


def _check_limits(words: int, moved: int, most_words: int, most_moved: float) -> None:
    if words > most_words or moved > most_moved:
        raise TooLarge(
            f"orbits may hold {MAX_ORBIT_WORDS:,} words and take {MAX_BITS_MOVED:,} bit moves to expand, "
            "and these need more; list the words instead"
        )
