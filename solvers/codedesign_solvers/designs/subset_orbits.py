"""Orbits of a group on subsets, and the Kramer-Mesner matrix, without going through all the subsets.

Every orbit of sets holds a smaller orbit's representative with one more point, so orbits are found a size at a time.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from codedesign_solvers.core import TooLarge, distinct_words, limb_count, pack, point_masks, progress, sort_keys, unpack
from codedesign_solvers.designs.tuning import IMAGE_LIMBS_A_SLICE
from codedesign_solvers.groups import Chain, as_rows, permute, whole_orbits
from codedesign_solvers.kernels import find_slot, inline, kernel, leading_zeros

MAX_LIMBS = 2**25
"""The most 64-bit limbs in one list of sets."""


class OrbitMatrix(NamedTuple):
    representatives: np.ndarray
    """The lexicographically least k-set of each orbit, as its points. They are in lexicographic order."""
    sizes: np.ndarray
    matrix: Any
    """Sparse. Entry (i, j) counts the sets of orbit j that contain one t-set of orbit i."""


def kramer_mesner(chain: Chain, degree: int, t: int, k: int) -> OrbitMatrix:
    """Multiply the matrices from each size to the next. A t-set reaches a set with s more points in s ways."""
    from scipy import sparse

    for size in range(k):
        _check_step(math.comb(degree, size) // chain.order, degree, size, t, k)
    least, (limbs, bits) = _LeastImages(chain, degree), point_masks(degree)
    sets, sizes = np.zeros((1, limb_count(degree)), np.uint64), np.ones(1, np.int64)
    matrix = sparse.eye_array(1, dtype=np.int64)
    for size in range(k):
        _check_step(len(sets), degree, size, t, k)
        parents, points = np.nonzero(unpack(sets, degree) == 0)
        larger = sets[parents]
        larger[np.arange(len(larger)), limbs[points]] |= bits[points]
        least.replace(larger)
        _, firsts, children = np.unique(sort_keys(~larger), return_index=True, return_inverse=True)
        step = sparse.csr_array((np.ones(len(parents), np.int64), (parents, children)))
        sets, sizes = larger[firsts], sizes @ step // (size + 1)
        if size < t:
            matrix = sparse.eye_array(len(sets), dtype=np.int64, format="csr")
        else:
            matrix = matrix @ step
            matrix.data //= size + 1 - t
    return OrbitMatrix(points_of(sets, degree, k), sizes, matrix)


def _check_step(orbits: int, degree: int, size: int, t: int, k: int) -> None:
    """Refuse a step with too many sets, or whose counts could overflow: none exceeds the number of its extensions."""
    extensions = orbits * (degree - size)
    entries = (
        extensions // (size + 1) * min(math.comb(size + 1, t), math.comb(degree, t) * orbits // math.comb(degree, size))
    )
    if max(extensions * limb_count(degree), entries) > MAX_LIMBS or math.comb(degree, size) * degree >= 2**60:
        advice = "take the complements of the blocks" if 2 * k > degree else "prescribe a larger group"
        raise TooLarge(f"{degree} points have too many sets of {size + 1} to sort into orbits; {advice}")


def subset_orbits(chain: Chain, degree: int, sets: np.ndarray) -> np.ndarray:
    """Return every image of the sets, which are rows of points, in lexicographic order."""
    words = np.zeros((len(sets), degree), np.uint8)
    np.put_along_axis(words, sets, 1, axis=1)
    packed = distinct_words(pack(words))
    for level in chain.levels:  # each element is a product of one return from every level
        returns, parts = as_rows(level.returns, False)[1:], [packed[:0]]
        for batch in np.array_split(packed, 1 + packed.size * len(returns) // IMAGE_LIMBS_A_SLICE):
            parts.append(whole_orbits(batch, returns))
            if sum(part.size for part in parts) > 2 * MAX_LIMBS:
                parts = [_within_limit(np.vstack(parts))]
        packed = _within_limit(np.vstack(parts))
    return points_of(packed[::-1], degree, sets.shape[1])


def _within_limit(packed: np.ndarray) -> np.ndarray:
    if (packed := distinct_words(packed)).size > MAX_LIMBS:
        raise TooLarge(f"these orbits hold over {MAX_LIMBS // packed.shape[1]:,} sets")
    return packed


def points_of(packed: np.ndarray, degree: int, size: int) -> np.ndarray:
    points, step = np.empty((len(packed), size), np.int32), 1 + IMAGE_LIMBS_A_SLICE // degree
    for start in range(0, len(packed), step):
        ones = np.flatnonzero(unpack(packed[start : start + step], degree).view(bool))
        points[start : start + step] = ones.reshape(-1, size) % degree
    return points


class _LeastImages:
    def __init__(self, chain: Chain, degree: int) -> None:
        levels = chain.levels
        settled = np.array([level.base for level in levels[1:]] + [degree])
        self._levels = (
            np.cumsum([0] + [len(level.orbit) for level in levels]),
            np.array([point for level in levels for point in level.orbit], np.int64),
            as_rows(np.vstack([np.empty((0, degree), np.int32), *(level.returns for level in levels)]), False)[1:],
            pack(np.arange(degree) < settled[:, None]),
        )
        self._room = 2**10

    def replace(self, sets: np.ndarray) -> None:
        """Replace each packed set by the first of its orbit."""
        done = 0
        with progress("Finding orbits", len(sets)) as advance:
            while done < len(sets):
                if self._room * sets.shape[1] > MAX_LIMBS // 8:
                    raise TooLarge("this group is too large for the orbits of its subsets to be told apart")
                kept, images = np.empty((2, self._room, sets.shape[1]), np.uint64)
                finished = _least_images(sets[done:], *self._levels, kept, images, np.empty(4 * self._room, np.int32))
                self._room *= 1 if finished else 4
                done += finished
                advance(finished)


@kernel
def _least_images(
    sets: np.ndarray,
    starts: np.ndarray,
    orbits: np.ndarray,
    returns: np.ndarray,
    settled: np.ndarray,
    kept: np.ndarray,
    images: np.ndarray,
    table: np.ndarray,
) -> int:
    """Replace leading sets by their greatest packed images. Return how many, stopping where `images` is too short.

    Before each level, the greatest image is an image of one of `kept` under that level's group. Later levels fix the
    points in `settled`, so an image that is smaller on those is dropped; the level's base is the first on which images
    differ, so where some image can hold it, no other is made. Nothing here is counted beyond the arrays' lengths.
    """
    work, limbs = 0, sets.shape[1]
    for index in range(len(sets)):
        if work > IMAGE_LIMBS_A_SLICE:
            return index
        _copy(sets, index, kept, 0)
        count = 1
        for level in range(len(starts) - 1):
            found = 0
            for any_return in range(2):
                for row in range(starts[level], starts[level + 1] if not found else 0):
                    limb, shift = orbits[row] >> 6, np.uint64(63 - (orbits[row] & 63))
                    for each in range(count):
                        if any_return or kept[each, limb] >> shift & np.uint64(1):
                            if found == len(images):
                                return index
                            permute(kept, each, returns[row], images[found])
                            work += limbs
                            sign = _compared(images, found, settled, level)
                            if sign > 0:
                                _copy(images, found, images, 0)
                                found = 1
                            elif sign == 0:
                                found += 1
            slots = table[: 1 << (65 - leading_zeros(np.uint64(found)))]
            slots.fill(-1)
            count = 0
            for each in range(found):
                slot = find_slot(slots, kept, images, each)
                if slots[slot] < 0:
                    slots[slot] = count
                    _copy(images, each, kept, count)
                    count += 1
        _copy(kept, 0, sets, index)
    return len(sets)


@inline
def _copy(source: np.ndarray, row: int, target: np.ndarray, place: int) -> None:
    for limb in range(source.shape[1]):
        target[place, limb] = source[row, limb]


@inline
def _compared(images: np.ndarray, row: int, settled: np.ndarray, level: int) -> int:
    """Return the sign of an image less the first one, on a level's settled points."""
    sign = 0
    for limb in range(images.shape[1] - 1, -1, -1):
        own, first = images[row, limb] & settled[level, limb], images[0, limb] & settled[level, limb]
        sign = sign if own == first else 1 if own > first else -1
    return sign
