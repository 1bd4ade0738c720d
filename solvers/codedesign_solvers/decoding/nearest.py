"""The nearest word of a list to soft values."""

import numpy as np

from codedesign_solvers.core import TOP_BIT, UNLIMITED, pack
from codedesign_solvers.decoding.ties import TieBreaker, priority, row_key
from codedesign_solvers.decoding.tuning import SCAN_BLOCK, WORK_A_SLICE
from codedesign_solvers.kernels import inline, kernel, leading_zeros, popcount

_PLANES = 4
_ROUNDING = 2.0**-50
"""Equal losses, added up in different orders, differ by less than this share of themselves for each point."""


class WordList:
    """Packed words, at least one, to scan."""

    def __init__(self, packed: np.ndarray, length: int) -> None:
        self._by_limb, self._salts = packed.T.copy(), TieBreaker.of(length).salts

    def nearest(
        self, received: np.ndarray, centres: np.ndarray | None = None, least: int = 0, most: int = 2**62
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each row's index of a word that goes against the least total magnitude, and whether it is tied.

        With packed `centres`, only words from `least` to `most` bits from the row's own count; if none does, the
        index is 0. Of equal words the first is given.
        """
        signs = pack(received > 0)
        centres = signs if centres is None else centres
        chosen, tied = np.zeros(len(received), np.int64), np.zeros(len(received), bool)
        size = 1 + WORK_A_SLICE // (2 * self._by_limb.size)
        for first in range(0, len(received), size):
            UNLIMITED.check()
            rows = slice(first, first + size)
            given = received[rows], signs[rows], centres[rows]
            _scan(self._by_limb, self._salts, *given, least, most, chosen[rows], tied[rows])
        return chosen, tied


@inline
def _bound_block(
    by_limb: np.ndarray, first: int, signs: np.ndarray, row: int, planes: np.ndarray, bounds: np.ndarray
) -> int:
    """Fill `bounds` for the block of words from `first`, and return the least."""
    for limb in range(len(by_limb)):
        sign, least = signs[row, limb], 2**62
        ones, twos, fours, eights = planes[limb, 0], planes[limb, 1], planes[limb, 2], planes[limb, 3]
        for slot in range(min(SCAN_BLOCK, by_limb.shape[1] - first)):
            against = by_limb[limb, np.uint64(first + slot)] ^ sign
            bound = (bounds[slot] if limb else 0) + popcount(against & ones) + 2 * popcount(against & twos)
            bounds[slot] = bound = bound + 4 * popcount(against & fours) + 8 * popcount(against & eights)
            least = min(least, bound)
    return least


@kernel
def _scan(
    by_limb: np.ndarray,
    salts: np.ndarray,
    received: np.ndarray,
    signs: np.ndarray,
    centres: np.ndarray,
    least: int,
    most: int,
    chosen: np.ndarray,
    tied: np.ndarray,
) -> None:
    """Bound each word's loss by population counts, and add it up in full only if the bound is below the best so far.

    The magnitudes are rounded down to four bits and held as bit planes, so the bound never exceeds the loss. The block
    and the word with the least bound go first, which leaves few to open. A bound is at most 15 a point, in an int64.
    """
    limbs, size = by_limb.shape
    planes, bounds = np.empty((limbs, _PLANES), np.uint64), np.zeros(SCAN_BLOCK, np.int64)
    block_bounds = np.empty(-(-size // SCAN_BLOCK), np.int64)
    length = received.shape[1]
    magnitudes, slack = np.empty(length), 1 + _ROUNDING * length
    for row in range(len(signs)):
        scale = 1e-300
        for point in range(length):
            scale = max(scale, abs(received[row, point]))
        for point in range(length):
            magnitudes[point] = abs(received[row, point]) / scale * (2**_PLANES - 1)
        for limb in range(limbs):
            for plane in range(_PLANES):
                bits = np.uint64(0)
                for place in range(min(64, length - 64 * limb)):
                    level = np.int64(magnitudes[np.uint64(64 * limb + place)])
                    bits |= np.uint64(level >> plane & 1) << np.uint64(63 - place)
                planes[limb, plane] = bits
        for block in range(len(block_bounds)):
            block_bounds[block] = _bound_block(by_limb, block * SCAN_BLOCK, signs, row, planes, bounds)

        best, ceiling, key, likeliest = np.inf, 2**62, np.uint64(0), int(block_bounds.argmin())
        for turn in range(-1, len(block_bounds)):
            block = likeliest if turn < 0 else turn
            if turn == likeliest or block_bounds[block] > ceiling:
                continue
            _bound_block(by_limb, block * SCAN_BLOCK, signs, row, planes, bounds)
            first = 0
            while bounds[first] > block_bounds[block]:
                first += 1
            for step in range(min(SCAN_BLOCK, size - block * SCAN_BLOCK)):
                slot = first if step == 0 else 0 if step == first else step
                if bounds[np.uint64(slot)] > ceiling:
                    continue
                index, loss, distance = block * SCAN_BLOCK + slot, 0.0, 0
                for limb in range(limbs):
                    distance += popcount(by_limb[limb, index] ^ centres[row, limb])
                if not least <= distance <= most:
                    continue
                for limb in range(limbs):
                    against = by_limb[limb, index] ^ signs[row, limb]
                    while against:
                        position = leading_zeros(against)
                        loss += magnitudes[64 * limb + position]
                        against ^= TOP_BIT >> np.uint64(position)
                if loss * slack < best:
                    best, ceiling, chosen[row], tied[row] = loss, int(loss * slack), index, False
                elif loss <= best * slack:
                    key = key or row_key(received, row, 1 / scale, salts)
                    own, held = priority(key, by_limb, index), priority(key, by_limb, chosen[row])
                    tied[row] |= own != held
                    if own < held or (own == held and index < chosen[row]):
                        chosen[row] = index
