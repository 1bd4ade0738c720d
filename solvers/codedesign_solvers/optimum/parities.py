"""Parity constraints in a search: Gauss-Jordan elimination over the points that are still free."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, System, limb_count, pack
from codedesign_solvers.kernels import helper, leading_zeros, popcount
from codedesign_solvers.optimum.tuning import MOST_ELIMINATION_WORK
from codedesign_solvers.structure import implied_parity

NOTHING_FORCED, CONFLICT = -1, -2


class Parities(NamedTuple):
    """Equations over GF(2). Elimination only ever adds one to another, so backtracking has nothing to restore."""

    equations: np.ndarray
    """The packed points of each."""
    odd: np.ndarray
    pivots: np.ndarray
    """A point that is in no other equation, or -1."""
    free: np.ndarray
    ones: np.ndarray


def parities_of(system: System) -> Parities:
    """Return the parities that the constraints imply; none if all come from exact ones, or if they are too many."""
    rows = [] if system.plain else [row for row in system.rows if implied_parity(row) is not None]
    limbs = limb_count(system.length)
    if all(row.exact for row in rows) or len(rows) ** 2 * limbs > MOST_ELIMINATION_WORK:
        rows = []
    matrix = np.zeros((len(rows), system.length), np.uint8)
    for bits, row in zip(matrix, rows, strict=True):
        bits[list(row.points)] = np.array(row.weights, np.int64) % 2
    odd = np.array([row.sums[0] % 2 for row in rows], np.int64)
    return Parities(pack(matrix), odd, np.full(len(rows), -1), *np.zeros((2, limbs), np.uint64))


@helper
def holds(limbs: np.ndarray, point: int) -> bool:
    return limbs[point >> 6] & TOP_BIT >> np.uint64(point & 63) != 0


@helper
def eliminate(parities: Parities) -> None:
    """Give a free pivot to each equation that has a free point."""
    equations, odd, pivots, free, _ = parities
    for row in range(len(odd)):
        if pivots[row] >= 0 and holds(free, pivots[row]):
            continue
        for limb in range(len(free)):
            if equations[row, limb] & free[limb]:
                pivots[row] = 64 * limb + leading_zeros(equations[row, limb] & free[limb])
                for other in range(len(odd)):
                    if other != row and holds(equations[other], pivots[row]):
                        odd[other] ^= odd[row]
                        for each in range(len(free)):
                            equations[other, each] ^= equations[row, each]
                break


@helper
def forced_value(parities: Parities, row: int) -> int:
    """After `eliminate`, return the value that an equation leaves for its pivot, `NOTHING_FORCED` or `CONFLICT`."""
    free, odd = 0, parities.odd[row]
    for limb in range(len(parities.free)):
        free += popcount(parities.equations[row, limb] & parities.free[limb])
        odd += popcount(parities.equations[row, limb] & parities.ones[limb])
    if free == 1:
        return odd & 1
    return CONFLICT if not free and odd & 1 else NOTHING_FORCED
