"""Decode groups of up to 64 bits from votes on each bit and from random parities. A group's bits are one limb."""

import numpy as np

from codedesign_solvers.decoding.tuning import PARITY_STEPS_A_SLICE
from codedesign_solvers.kernels import inline, kernel, popcount

_MAX_STEPS_A_GROUP = 1 << 30
_ONE = np.uint64(1)


@inline
def _pack_parities(limbs: np.ndarray, mask: np.uint64, packed: np.ndarray) -> None:
    """Pack the parity of each limb's bits under the mask."""
    for index in range(len(packed)):
        part, parities = limbs[64 * index : 64 * index + 64], np.uint64(0)
        for place in range(len(part)):
            parities |= np.uint64(popcount(part[place] & mask) & 1) << np.uint64(place)
        packed[index] = parities


@kernel
def correct_groups(
    margins: np.ndarray,
    weakest_first: np.ndarray,
    checks: np.ndarray,
    parities: np.ndarray,
    vote_weight: int,
    parity_weight: int,
    radii: np.ndarray,
    tolerances: np.ndarray,
    luck: np.ndarray,
    decisions: np.ndarray,
    start: int,
) -> int:
    """Turn majority decisions into the cheapest candidates found, from group `start` on. Return the next group, or -1.

    Each round, with its radius, runs depth first through sets of bits to overrule, weakest first; `broken` holds
    the parities that the current candidate contradicts. Margins only grow along that order and broken parities cost at
    least 0, so once the margins alone reach the best cost, no later set on that branch can win. A path holds each of
    at most 64 bits once. Costs are weights times at most 64 · 4,095 votes or 8,192 parities, far inside an int64.
    """
    groups, bits = margins.shape
    limbs = (checks.shape[1] + 63) >> 6
    touched, broken = np.empty((bits, limbs), np.uint64), np.empty(limbs, np.uint64)
    masks, costs, path = np.empty(bits, np.uint64), np.empty(bits, np.int64), np.empty(bits, np.int64)
    steps = 0
    for group in range(start, groups):
        candidate, best_broken = decisions[group], 0
        _pack_parities(checks[group], candidate, broken)
        _pack_parities(parities[group], _ONE, touched[0])
        for limb in range(limbs):
            broken[limb] ^= touched[0, limb]
            best_broken += popcount(broken[limb])
        best, prepared = parity_weight * best_broken, 0
        for round_ in range(len(radii)):
            radius = radii[round_]
            while prepared < bits and margins[group, weakest_first[group, prepared]] <= radius:
                bit = weakest_first[group, prepared]
                masks[prepared], costs[prepared] = _ONE << np.uint64(bit), margins[group, bit]
                _pack_parities(checks[group], masks[prepared], touched[prepared])
                prepared += 1
            depth = rank = spent = 0
            tried = 1
            while True:
                if rank < prepared and spent + costs[rank] <= radius and (spent + costs[rank]) * vote_weight < best:
                    path[depth] = rank
                    depth, spent, tried = depth + 1, spent + costs[rank], tried + 1
                elif depth:
                    rank = path[depth - 1]
                    depth, spent = depth - 1, spent - costs[rank]
                else:
                    break
                candidate ^= masks[rank]
                now_broken = 0
                for limb in range(limbs):
                    broken[limb] ^= touched[rank, limb]
                    now_broken += popcount(broken[limb])
                cost = spent * vote_weight + parity_weight * now_broken
                if cost < best:
                    best, best_broken, decisions[group] = cost, now_broken, candidate
                rank += 1
                steps += 8 + limbs // 4  # about proportional to the time
                if steps > _MAX_STEPS_A_GROUP:
                    return -1
            if radius * vote_weight >= best or tried * luck[best_broken] <= tolerances[round_]:
                break
        if steps > PARITY_STEPS_A_SLICE:
            return group + 1
    return groups
