"""Check a claim by linear algebra modulo 2. Two words differ by a solution of the parities with even sums.

The free points of an elimination fix such a difference. If all differences with up to w ones there are heavy enough,
every other has more than w. Counting those that fall in each of the claim's disjoint sets gives a least weight.
"""

import numpy as np

from codedesign_solvers.core import Budget, pack
from codedesign_solvers.kernels import kernel, popcount
from codedesign_solvers.proofs.claim import Claim

_STEPS_A_SLICE = 10**7
_MOST_ENTRIES = 2**28
_RUNNING, _DONE, _LIGHT = range(3)


def parity_equations(claim: Claim) -> np.ndarray:
    """Return equations that every word meets modulo 2, a row each, with the sum last."""
    equations: list[list[int]] = []
    for row in claim.constraints:
        sums = row.sums[:3] if isinstance(row.sums, range) else row.sums
        if len({value % 2 for value in sums}) == 1:
            odd = [point for point, weight in zip(row.points, row.weights, strict=True) if weight % 2]
            equations.append(odd + [claim.length] * (sums[0] % 2))
        if tuple(sums) == (0, sum(row.weights)) and min(row.weights) > 0:  # all zeros or all ones
            equations += [[row.points[0], point] for point in row.points[1:]]
    matrix = np.zeros((min(len(equations), _MOST_ENTRIES // claim.length), claim.length + 1), np.uint8)
    for equation, ones in zip(matrix, equations, strict=False):  # leaving some out only proves less
        equation[ones] = 1
    return matrix


def eliminate(equations: np.ndarray, last: list[int], budget: Budget) -> tuple[np.ndarray, list[int]]:
    """Return the reduced equations and their pivots, which avoid the `last` points where they can."""
    matrix, pivots = equations.copy(), list[int]()
    for point in [*np.setdiff1d(np.arange(matrix.shape[1] - 1), last).tolist(), *last]:
        budget.check()
        holders, rank = np.flatnonzero(matrix[:, point]), len(pivots)
        if len(holders) and holders[-1] >= rank:
            matrix[holders[:-1]] ^= matrix[holders[-1]]
            matrix[[rank, holders[-1]]] = matrix[[holders[-1], rank]]
            pivots.append(point)
    return matrix, pivots


def enumerations(claim: Claim, distance: int, budget: Budget) -> list[tuple[np.ndarray, int]]:
    """For each set, return what each free point changes among the pivots, and up to how many of them to try."""
    equations, changes, outside = parity_equations(claim), [], []
    for points in claim.information_sets or [[]]:
        matrix, pivots = eliminate(equations, points, budget)
        free = np.setdiff1d(np.arange(claim.length), pivots)
        changes.append(pack(matrix[: len(pivots), free].T))
        outside.append(len(np.setdiff1d(free, points)))
    all_even = (np.bitwise_count(changes[0]).sum(axis=1) % 2).all()
    depths = np.zeros(len(changes), int)
    while (unseen := np.maximum(depths + 1 - outside, 0).sum()) + (all_even and unseen % 2) < distance:
        if depths.max() >= len(free):  # every difference is tried
            break
        cheapest = np.maximum(depths + 1, outside).argmin()
        depths[cheapest] = max(depths[cheapest] + 1, outside[cheapest])
    return list(zip(changes, depths.tolist(), strict=True))


def parity_fault(claim: Claim, budget: Budget) -> str | None:
    """Say why the information sets of an otherwise faultless claim do not prove it, if it has any and they do not."""
    if claim.information_sets is None:
        return None
    matrix, pivots = eliminate(parity_equations(claim), [], budget)
    if matrix[len(pivots) :].any() or (len(pivots) == claim.length and (claim.words or claim.distance)):
        return None
    if claim.distance is None:
        return "the parities allow another word"
    for changes, depth in enumerations(claim, claim.distance, budget):
        chosen, sums = np.zeros(depth + 1, np.int64), np.zeros((depth + 1, changes.shape[1]), np.uint64)
        status, level = _RUNNING if depth else _DONE, 0
        while status == _RUNNING:
            budget.check()
            status, level = _try_sums(changes, chosen, sums, level, claim.distance)
        if status == _LIGHT:
            return f"the parities allow a difference of fewer than {claim.distance} points"
    return None


@kernel
def _try_sums(changes: np.ndarray, chosen: np.ndarray, sums: np.ndarray, level: int, least: int) -> tuple[int, int]:
    """Go through the sets of fewer rows than `chosen` has entries. `sums[i]` is that of the first i rows chosen.

    Return the status and the level to go on from. A weight is at most the length.
    """
    for _ in range(1 + _STEPS_A_SLICE // changes.shape[1]):
        if chosen[level] == len(changes):
            if level == 0:
                return _DONE, level
            level -= 1
        else:
            weight = level + 1
            for limb in range(changes.shape[1]):
                sums[level + 1, limb] = sums[level, limb] ^ changes[chosen[level], limb]
                weight += popcount(sums[level + 1, limb])
            if weight < least:
                return _LIGHT, level
            if level + 2 < len(chosen):
                level += 1
                chosen[level] = chosen[level - 1]
        chosen[level] += 1
    return _RUNNING, level
