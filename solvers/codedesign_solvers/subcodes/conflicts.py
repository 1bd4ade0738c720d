"""Which orbits come too near each other. A row of this graph is worked out when it is first needed.

Orbits go in blocks of 64, and a row lists the blocks that it touches, with a bit for each orbit.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.groups import permute
from codedesign_solvers.kernels import kernel, popcount, trailing_zeros
from codedesign_solvers.subcodes.tuning import CACHED_BLOCKS


class Conflicts(NamedTuple):
    words: np.ndarray
    elements: np.ndarray
    distance: int
    leading: np.ndarray
    """The first limb of each word, padded to whole blocks."""
    shared: np.ndarray
    """For each block, the bits of the first limb on which all its words agree, and their values."""
    spans: np.ndarray
    """Where each orbit's row starts and ends in `blocks` and `masks`; the end is negative until it is known."""
    blocks: np.ndarray
    masks: np.ndarray
    pending: np.ndarray
    """The masks of the row being made, by block; otherwise zero."""
    filled: np.ndarray


def padded(values: np.ndarray, filler: int) -> np.ndarray:
    return np.concatenate([values, np.full(-len(values) % 64, filler, values.dtype)])


def conflicts_of(words: np.ndarray, elements: np.ndarray, distance: int) -> Conflicts:
    leading = padded(words[:, 0], words[-1, 0])
    by_block = leading.reshape(-1, 64)
    agreed = ~np.bitwise_or.reduce(by_block ^ by_block[:, :1], axis=1)
    shared = np.array([padded(agreed, 0), padded(by_block[:, 0], 0)])
    room = min(len(words) * len(by_block), CACHED_BLOCKS) + len(by_block)
    spans, pending = np.full((len(words), 2), -1, np.int32), np.zeros(len(by_block), np.uint64)
    blocks, masks = np.empty(room, np.int32), np.empty(room, np.uint64)
    return Conflicts(words, elements, distance, leading, shared, spans, blocks, masks, pending, np.zeros(1, np.int64))


@kernel
def _near(values: np.ndarray, agreed: np.ndarray | None, start: int, limb: int, distance: int) -> np.uint64:
    mask = np.uint64(0)
    for offset in range(np.uint64(64)):
        place = np.uint64(start) + offset
        difference = values[place] ^ limb if agreed is None else (values[place] ^ limb) & agreed[place]
        mask |= np.uint64(popcount(difference) < distance) << offset
    return mask


@kernel
def make_row(graph: Conflicts, orbit: int) -> int:
    """Store an orbit's row, forgetting all others if there is no room. Return the nominal nanoseconds.

    Two orbits conflict if any word of one is near the listed word of the other. Sorted words share their first bits,
    so a block is passed over when those bits alone differ enough from the word's. A row has at most one entry a
    block, and `blocks` has room for that many beyond `CACHED_BLOCKS`, so the int32 spans hold every position.
    """
    words, elements, distance, leading, shared, spans, blocks, masks, pending, filled = graph
    agreed, prefixes, limbs = shared[0], shared[1], words.shape[1]
    if filled[0] + len(pending) >= len(blocks):
        filled[0] = 0
        for other in range(len(spans)):
            spans[other, 1] = -1
    start = end = filled[0]
    image, cost = np.empty(limbs, np.uint64), 60
    for element in range(len(elements)):
        permute(words, orbit, elements[element], image)
        cost += 10 + elements.shape[1] // 2 + len(agreed) // 5
        for first in range(0, len(agreed), 64):
            close_blocks = _near(prefixes, agreed, first, image[0], distance)
            while close_blocks:
                block = first + trailing_zeros(close_blocks)
                close_blocks &= close_blocks - np.uint64(1)
                if block >= len(pending):
                    break
                mask = _near(leading, None, 64 * block, image[0], distance) & ~pending[block]
                mask &= ~np.uint64(0) >> np.uint64(max(64 * block + 64 - len(words), 0))
                cost += 10
                unsure = mask if limbs > 1 else np.uint64(0)
                while unsure:
                    offset, apart = trailing_zeros(unsure), 0
                    unsure &= unsure - np.uint64(1)
                    for limb in range(limbs):
                        apart += popcount(words[64 * block + offset, limb] ^ image[limb])
                    mask ^= np.uint64(apart >= distance) << np.uint64(offset)
                    cost += limbs
                blocks[end] = block
                end += (mask != 0) & (pending[block] == 0)
                pending[block] |= mask
    pending[orbit >> 6] ^= np.uint64(1) << np.uint64(orbit & 63)
    for entry in range(start, end):
        masks[entry], pending[blocks[entry]] = pending[blocks[entry]], 0
    spans[orbit, 0], spans[orbit, 1], filled[0] = start, end, end
    return cost
