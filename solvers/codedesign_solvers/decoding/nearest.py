"""The nearest word of a list to soft values."""

import numpy as np

from codedesign_solvers.core import TOP_BIT, UNLIMITED, pack
from codedesign_solvers.kernels import inline, kernel, leading_zeros, popcount

_BLOCK = 128
_PLANES = 4
_WORK_A_SLICE = 2**23


def nearest_words(
    by_limb: np.ndarray,
    received: np.ndarray,
    centres: np.ndarray | None = None,
    radius: int = -1,
) -> np.ndarray:
    """Return for each row the index of the first word that goes against the least total magnitude.

    `by_limb` is the packed list, transposed. With packed `centres`, only words within `radius` of the row's own count.
    """
    signs, magnitudes = pack(received > 0), np.abs(received)
    centres = signs if centres is None else centres
    chosen = np.zeros(len(received), np.int64)
    size = 1 + _WORK_A_SLICE // by_limb.size
    for first in range(0, len(received), size):
        UNLIMITED.check()
        rows = slice(first, first + size)
        _scan(by_limb, signs[rows], magnitudes[rows], centres[rows], radius, chosen[rows])
    return chosen


@inline
def _bound_block(
    by_limb: np.ndarray, first: int, signs: np.ndarray, row: int, planes: np.ndarray, bounds: np.ndarray
) -> int:
    """Fill `bounds` for the block of words from `first`, and return the least."""
    for limb in range(len(by_limb)):
        sign, least = signs[row, limb], 2**62
        ones, twos, fours, eights = planes[limb, 0], planes[limb, 1], planes[limb, 2], planes[limb, 3]
        for slot in range(min(_BLOCK, by_limb.shape[1] - first)):
            against = by_limb[limb, np.uint64(first + slot)] ^ sign
            bound = (bounds[slot] if limb else 0) + popcount(against & ones) + 2 * popcount(against & twos)
            bounds[slot] = bound = bound + 4 * popcount(against & fours) + 8 * popcount(against & eights)
            least = min(least, bound)
    return least


@kernel
def _scan(
    by_limb: np.ndarray, signs: np.ndarray, magnitudes: np.ndarray, centres: np.ndarray, radius: int, chosen: np.ndarray
) -> None:
    """Bound each word's loss by population counts, and add it up in full only if the bound is below the best so far.

    The magnitudes are rounded down to four bits and held as bit planes, so the bound never exceeds the loss. The block
    with the least bound goes first, which leaves few others to open.
    """
    limbs, size = by_limb.shape
    planes, bounds = np.empty((limbs, _PLANES), np.uint64), np.zeros(_BLOCK, np.int64)
    block_bounds = np.empty(-(-size // _BLOCK), np.int64)
    for row in range(len(signs)):
        scale = max(magnitudes[row].max(), 1e-300)
        for point in range(magnitudes.shape[1]):
            magnitudes[row, point] = magnitudes[row, point] / scale * (2**_PLANES - 1)
        for limb in range(limbs):
            for plane in range(_PLANES):
                bits = np.uint64(0)
                for place in range(min(64, magnitudes.shape[1] - 64 * limb)):
                    level = np.int64(magnitudes[row, np.uint64(64 * limb + place)])
                    bits |= np.uint64(level >> plane & 1) << np.uint64(63 - place)
                planes[limb, plane] = bits
        for block in range(len(block_bounds)):
            block_bounds[block] = _bound_block(by_limb, block * _BLOCK, signs, row, planes, bounds)

        best, likeliest = np.inf, int(block_bounds.argmin())
        for turn in range(-1, len(block_bounds)):
            block = likeliest if turn < 0 else turn
            if turn == likeliest or block_bounds[block] > best:
                continue
            _bound_block(by_limb, block * _BLOCK, signs, row, planes, bounds)
            for index in range(block * _BLOCK, min(size, (block + 1) * _BLOCK)):
                if bounds[index % _BLOCK] > best:
                    continue
                loss, distance = 0.0, 0
                for limb in range(limbs):
                    distance += popcount(by_limb[limb, index] ^ centres[row, limb])
                if 0 <= radius < distance:
                    continue
                for limb in range(limbs):
                    against = by_limb[limb, index] ^ signs[row, limb]
                    while against:
                        position = leading_zeros(against)
                        loss += magnitudes[row, 64 * limb + position]
                        against ^= TOP_BIT >> np.uint64(position)
                if loss < best or (loss == best and index < chosen[row]):
                    best, chosen[row] = loss, index
