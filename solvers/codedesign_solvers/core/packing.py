"""Words packed into 64-bit limbs, one word a row.

Point p is bit 63 - p % 64 of limb p // 64 and unused bits are 0, so comparing limbs compares words lexicographically.
"""

import numpy as np

TOP_BIT = np.uint64(1 << 63)
"""The bit of a limb's first point."""
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
"""Multiplying by it scatters a limb for hashing. It is odd, so nothing is lost modulo 2⁶⁴."""


def limb_count(length: int) -> int:
    return max(1, -(-length // 64))


def pack(words: np.ndarray) -> np.ndarray:
    """Pack a (count, length) array of 0 and 1."""
    count, length = words.shape
    octets = np.zeros((count, 8 * limb_count(length)), np.uint8)
    octets[:, : -(-length // 8)] = np.packbits(words, axis=1)
    return octets.view(">u8").astype(np.uint64)


def unpack(packed: np.ndarray, length: int) -> np.ndarray:
    """Unpack to a (count, length) uint8 array."""
    return np.unpackbits(packed.astype(">u8", order="C").view(np.uint8), axis=1, count=length)


def point_masks(length: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each point's limb, and its bit in that limb."""
    points = np.arange(length)
    return points // 64, np.uint64(1) << (63 - points % 64).astype(np.uint64)


def sort_keys(packed: np.ndarray) -> np.ndarray:
    """Return one scalar a word, ordered as the words are, for `sort`, `searchsorted` and `unique`."""
    if packed.shape[1] == 1:
        return packed[:, 0]
    return packed.astype(">u8", order="C").view(f"V{8 * packed.shape[1]}")[:, 0]


def sort_words(packed: np.ndarray) -> np.ndarray:
    """Return the words in lexicographic order."""
    if packed.shape[1] == 1:
        return np.sort(packed, axis=0)
    # Sorting one limb is ten times quicker than sorting by all, and usually settles nearly every word.
    ordered = packed.take(np.argsort(packed[:, 0]), axis=0)
    repeats = np.flatnonzero(ordered[1:, 0] == ordered[:-1, 0])
    tied = np.zeros(len(ordered), bool)
    tied[repeats] = tied[repeats + 1] = True
    unsettled = ordered[tied]
    ordered[tied] = unsettled[np.lexsort(unsettled.T[::-1])]
    return ordered


def distinct_words(packed: np.ndarray) -> np.ndarray:
    """Return the words in lexicographic order, without repeats."""
    words = sort_words(packed)
    first = np.ones(len(words), bool)
    first[1:] = (words[1:] != words[:-1]).any(axis=1)
    return words[first]
