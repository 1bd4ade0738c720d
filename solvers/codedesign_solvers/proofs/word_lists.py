"""Distances and orbits of listed words, in plain numpy. The words are packed and distinct."""

import numpy as np

from codedesign_solvers.core import Budget

_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.uint64)


def distances_from(word: np.ndarray, words: np.ndarray) -> np.ndarray:
    distances = np.zeros(len(words), np.int32)
    for limb, own in enumerate(word):
        distances += np.bitwise_count(words[:, limb] ^ own)
    return distances


def least_distance(words: np.ndarray, orbits: np.ndarray, budget: Budget) -> int | None:
    """Compare one word of each orbit with all in that orbit and the later ones. The budget may limit `comparisons`."""
    order = np.argsort(orbits, kind="stable")
    firsts = np.unique(orbits[order], return_index=True)[1]
    budget.fit("comparisons", int((len(words) - firsts).sum()) * words.shape[1])
    words, least = np.asfortranarray(words[order]), []
    for first in firsts[firsts < len(words) - 1]:
        budget.check()
        least.append(int(distances_from(words[first], words[first + 1 :]).min()))
    return min(least, default=None)


def orbit_numbers(words: np.ndarray, generators: list[np.ndarray], budget: Budget) -> np.ndarray:
    """Number each word's orbit under permutations of the points that keep the set of words.

    A word's key is the sum of random numbers of its ones, modulo 2⁶⁴. The keys are checked to be distinct, so an image
    is known by its key alone.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    octets = np.ascontiguousarray(words.astype(">u8", order="C").view(np.uint8).T)
    random = np.random.default_rng(0)

    def keys(by_point: np.ndarray) -> np.ndarray:
        total = np.zeros(len(words), np.uint64)
        for column, numbers in zip(octets, np.pad(by_point, (0, -len(by_point) % 8)).reshape(-1, 8), strict=False):
            budget.check()
            total += (_BITS_OF_BYTES @ numbers)[column]
        return total

    orbits = np.arange(len(words))
    if not generators or not len(words):
        return orbits
    own = np.zeros(2, np.uint64)
    while len(own) != len(words) or (own[1:] == own[:-1]).any():
        by_point = random.integers(2**64, size=len(generators[0]), dtype=np.uint64)
        order = np.argsort(own := keys(by_point))
        own = own[order]
    for generator in generators:
        sources = np.argsort(images := keys(by_point[generator]))
        if not np.array_equal(images[sources], own):
            raise AssertionError("a symmetry does not keep the listed words; please report this code")
        links = coo_array((np.ones(len(words), bool), (orbits[sources], orbits[order])), (orbits.max() + 1,) * 2)
        orbits = connected_components(links, directed=False)[1][orbits]
    return orbits
