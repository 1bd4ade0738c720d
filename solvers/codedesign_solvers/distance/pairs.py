"""The closest pair in a list of packed words."""

import numpy as np

from codedesign_solvers.core import Work, pack, unpack
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.tuning import BUCKET_BITS, LIMBS_A_MILLISECOND, LIMBS_A_SLICE, SORTING_COST, TILE
from codedesign_solvers.kernels import kernel, popcount

COMPARED = "comparing all the words"


def scan_pairs(packed: np.ndarray, length: int, bracket: Bracket) -> Work:
    """Close the bracket on two or more words, which may repeat.

    Words that differ in fewer than b places agree on one of any b disjoint blocks of places. So a long list is sorted
    into buckets by each block in turn, and only words that share a bucket are compared.
    """
    count = len(packed)
    bracket.offer(unpack(packed[:2], length))
    everything = np.full(count, count)
    if count > 20 * SORTING_COST:
        yield from _scan_buckets(packed, everything[:16], length, bracket)  # a first upper bound, to size the blocks
        varying = np.flatnonzero(unpack(np.bitwise_or.reduce(packed ^ packed[0])[None], length)[0])
        places = np.random.default_rng(0).permutation(varying)  # neighbouring places tend to be correlated
        if not bracket.lower:
            yield from _scan_blocks(packed, length, [places], bracket)
        while not bracket.closed and _blocks_pay(count, len(places), blocks := (bracket.upper or 0) - bracket.step + 1):
            yield from _scan_blocks(packed, length, np.array_split(places, blocks), bracket)
    yield from _scan_buckets(packed, everything, length, bracket)
    bracket.exclude_all(COMPARED)


def _blocks_pay(count: int, places: int, blocks: int) -> bool:
    buckets = 2 ** min(BUCKET_BITS, places / blocks)
    return blocks * (count / buckets + SORTING_COST) < count / 2


def _scan_blocks(packed: np.ndarray, length: int, blocks: list[np.ndarray], bracket: Bracket) -> Work:
    """Compare the words that agree on a block. Stop at a closer pair, since fewer and wider blocks then do."""
    upper = bracket.upper
    mixers = np.random.default_rng(0).integers(2**64, size=packed.shape[1], dtype=np.uint64) | np.uint64(1)
    for done, block in enumerate(blocks, 1):
        mask = pack(np.isin(np.arange(length), block)[None])
        keys = ((packed & mask) @ mixers >> np.uint64(64 - BUCKET_BITS)).astype(np.uint16)
        order = np.argsort(keys, kind="stable")
        yield packed.size * SORTING_COST / LIMBS_A_MILLISECOND
        sizes = np.bincount(keys)
        yield from _scan_buckets(packed.take(order, axis=0), np.repeat(np.cumsum(sizes), sizes), length, bracket)
        bracket.exclude_below(done, COMPARED)
        if bracket.closed or bracket.upper != upper:
            return


def _scan_buckets(packed: np.ndarray, ends: np.ndarray, length: int, bracket: Bracket) -> Work:
    """Compare each word i with the later ones before `ends[i]`."""
    limbs, row = packed.T.copy(), 0
    while row < len(ends) and not bracket.closed:
        row, first, second, compared = _closer_pair(limbs, ends, row, bracket.lower, bracket.upper)
        if first >= 0:
            bracket.offer(unpack(packed[[first, second]], length))
        if row < len(ends):
            yield compared / LIMBS_A_MILLISECOND


@kernel
def _closer_pair(limbs: np.ndarray, ends: np.ndarray, row: int, floor: int, best: int) -> tuple[int, int, int, int]:
    """Scan a slice of rows for a pair closer than `best`. Return the next row, the pair or -1s, and the work done.

    `limbs` holds one word a column, so that the inner loops vectorise. Distances are at most the length, and the
    work at most a slice and one row's comparisons.
    """
    distances = np.empty(TILE, np.int64)
    first = second = -1
    compared = 0
    while row < len(ends) and compared < LIMBS_A_SLICE and best > floor:
        for start in range(row + 1, ends[row], TILE):
            width = min(TILE, ends[row] - start)
            for index in range(width):
                distances[index] = 0
            for limb in range(len(limbs)):
                own, others = limbs[limb, row], limbs[limb, start : start + width]
                for index in range(width):
                    distances[index] += popcount(own ^ others[index])
            least = best
            for index in range(width):
                least = min(least, distances[index])
            if least < best:
                best, first, second = least, row, start
                while distances[second - start] != least:
                    second += 1
        compared += (ends[row] - row + 32) * len(limbs)
        row += 1
    return row, first, second, compared
