"""Local search for constraint matrices whose codes are large and keep a distance.

Row 0 holds every point, so two codewords differ by swapping some ones for as many zeros, whose columns have the same
sum. If all sums of t columns are distinct, the distance is therefore at least 2t + 2, whatever the right-hand sides.
By the central limit theorem the best right-hand sides have about 2^n / sqrt(det(I + AA'π/2)) words. So the search
changes one column at a time, keeps the sums distinct, and anneals that determinant.
"""

import math

import numpy as np

from codedesign_solvers.core import Budget
from codedesign_solvers.designs.tuning import COLD, HOT, PROPOSALS_A_MOVE
from codedesign_solvers.kernels import (
    find_slot,
    home_slot,
    inline,
    kernel,
    new_stream,
    new_table,
    prefetch,
    random_below,
    trailing_zeros,
)

MAX_SUMS = 2**19
MAX_ANNEALED_LENGTH = 56
"""A column is a bit mask, and needs no more rows than there are columns."""


class _Columns:
    """Columns as bit masks, and the hashed sums of every `terms` of them. A clash of hashes only loses a move."""

    def __init__(self, length: int, terms: int, rows: int, random: np.random.Generator) -> None:
        self.masks, self._hashes = np.zeros(length, np.int64), np.zeros(length, np.int64)
        self._row_hashes = random.integers(2**50, size=rows)
        self._table = new_table(3 * math.comb(length, terms))  # sparse, since most searches are for absent sums
        self._stored = np.zeros((len(self._table), 1), np.int64)
        self._partial = np.zeros((terms, max(math.comb(length, size) for size in range(terms))), np.int64)
        self._inverse, self._state = np.eye(rows), new_stream(random)

    def move(self, point: int, heat: float) -> bool:
        """Look for a better column for a point, or for a first one. Say whether it has one."""
        sums = self._hashes, self._row_hashes, self._table, self._stored, self._partial
        _move(self.masks, *sums, self._inverse, self._state, point, heat)
        return bool(self.masks[point])


def annealed_matrix(length: int, terms: int, moves: int, random: np.random.Generator, budget: Budget) -> np.ndarray:
    """Return a matrix in which all sums of `terms` columns differ, with up to a quarter more rows than it needs."""
    rows, spare = max(2 * terms, math.comb(length, terms).bit_length() // 2 + 1), random.uniform(0, 0.25)
    while _filled(length, terms, rows, random, budget) is None:
        rows += 1
    rows = min(rows + int(spare * rows), max(rows, length))
    while (columns := _filled(length, terms, rows, random, budget)) is None:
        rows += 1
    for move in range(moves):
        budget.check()
        columns.move(move % length, HOT + (COLD - HOT) * move / moves)
    return (columns.masks >> np.arange(rows)[:, None] & 1).astype(np.uint8)


def _filled(length: int, terms: int, rows: int, random: np.random.Generator, budget: Budget) -> _Columns | None:
    columns = _Columns(length, terms, rows, random)
    for point in range(length):
        budget.check()
        if not any(columns.move(point, COLD) for _ in range(10)):
            return None
    return columns


@inline
def _look_ahead(table: np.ndarray, stored: np.ndarray, sums: np.ndarray, row: int) -> None:
    slot = np.uint64(home_slot(table, sums, min(row + 8, len(sums) - 1)))
    prefetch(table, slot)
    prefetch(stored, slot)


@kernel
def _enter(table: np.ndarray, stored: np.ndarray, sums: np.ndarray) -> None:
    """A sum is stored in the row that has its slot's number."""
    for row in range(len(sums)):
        _look_ahead(table, stored, sums, row)
        slot = find_slot(table, stored, sums, row)
        table[slot], stored[slot, 0] = slot, sums[row, 0]


@kernel
def _forget(table: np.ndarray, stored: np.ndarray, sums: np.ndarray) -> None:
    """Take sums out, and enter again those that probed past them."""
    for row in range(len(sums)):
        _look_ahead(table, stored, sums, row)
        slot = find_slot(table, stored, sums, row)
        table[slot] = -1
        while table[(slot + 1) & (len(table) - 1)] >= 0:
            slot = (slot + 1) & (len(table) - 1)
            table[slot] = -1
            free = find_slot(table, stored, stored, slot)
            table[free], stored[free, 0] = free, stored[slot, 0]


@kernel
def _all_new(table: np.ndarray, stored: np.ndarray, sums: np.ndarray, added: int, total: np.ndarray) -> bool:
    for row in range(len(sums)):
        total[0, 0] = sums[row, 0] + added
        if table[find_slot(table, stored, total, 0)] >= 0:
            return False
    return True


@kernel
def _growth(inverse: np.ndarray, mask: int) -> float:
    """Return v'Mv π/2 for the column v: adding it multiplies the determinant by 1 more than that."""
    total, rows = 0.0, np.uint64(mask)
    while rows:
        row = trailing_zeros(rows)
        rows &= rows - np.uint64(1)
        total += inverse[row, row]
        later = rows
        while later:
            total += 2 * inverse[row, trailing_zeros(later)]
            later &= later - np.uint64(1)
    return total * math.pi / 2


@kernel
def _update(inverse: np.ndarray, mask: int, sign: int) -> None:
    """Add a column to the matrix, or take it away, by the Sherman-Morrison formula."""
    scale, image = sign * math.pi / 2 / (1 + sign * _growth(inverse, mask)), np.zeros(len(inverse))
    for row in range(len(inverse)):
        for other in range(len(inverse)):
            image[row] += inverse[row, other] * (mask >> other & 1)
    for row in range(len(inverse)):
        for other in range(len(inverse)):
            inverse[row, other] -= scale * image[row] * image[other]


@kernel
def _move(
    masks: np.ndarray,
    hashes: np.ndarray,
    row_hashes: np.ndarray,
    table: np.ndarray,
    stored: np.ndarray,
    partial: np.ndarray,
    inverse: np.ndarray,
    state: np.ndarray,
    point: int,
    heat: float,
) -> None:
    """Lift a point's column out, walk among those whose sums with t - 1 others are all new, and put the last back.

    A hashed sum adds fewer than 2¹⁰ row hashes below 2⁵⁰, as t is at most 10 within `MAX_SUMS`, so it fits int64.
    """
    counts = np.zeros(len(partial), np.int64)
    counts[0] = 1
    for other in range(len(masks)):
        for size in range(len(partial) - 1, 0, -1):
            added = counts[size - 1] if other != point and masks[other] else 0
            for index in range(added):
                partial[size, counts[size] + index] = partial[size - 1, index] + hashes[other]
            counts[size] += added
    sums, total, growth = partial[-1][: counts[-1]].reshape(-1, 1), np.empty((1, 1), np.int64), math.inf
    opening = masks[point] == 0 and point < 2 * len(partial) - 1
    if masks[point]:
        _update(inverse, masks[point], -1)
        growth = 1 + _growth(inverse, masks[point])
        _forget(table, stored, sums + hashes[point])
    for _ in range(PROPOSALS_A_MOVE):
        mask = masks[point if random_below(state, 2) else random_below(state, len(masks))] | 1
        for _ in range(1 + random_below(state, 4)):
            mask ^= 2 << random_below(state, len(row_hashes) - 1)
        if opening:
            mask = 1 | 2 << point  # too few columns yet for a clash of shorter sums to show, so start independent
        proposed = 1 + _growth(inverse, mask)
        if mask == masks[point] or proposed > growth * (1 + heat * random_below(state, 1024) / 1024):
            continue
        key, fits = 0, True
        for row in range(len(row_hashes)):
            key += row_hashes[row] * (mask >> row & 1)
        for other in range(len(masks)):
            fits &= masks[other] != mask
        if fits and _all_new(table, stored, sums, key, total):
            masks[point], hashes[point], growth = mask, key, proposed
    if masks[point]:
        _update(inverse, masks[point], 1)
        _enter(table, stored, sums + hashes[point])
