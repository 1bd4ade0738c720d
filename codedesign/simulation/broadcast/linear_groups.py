"""Both phases for groups with random linear codes. A group's bits are one limb, and sender j holds bit j."""

import numpy as np

from codedesign.simulation.broadcast.linear_bound import stopping_rule
from codedesign.simulation.broadcast.links import flipped_places, mishearings, to_limbs, votes_heard
from codedesign.simulation.broadcast.scores import VOTE_WEIGHT, helper_weight, too_many_candidates
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.kernels import inline, kernel, popcount

_STEPS_A_CALL = 1 << 26
_MAX_STEPS_A_GROUP = 1 << 30
_ONE = np.uint64(1)


class LinearGroups:
    """Runs groups of one size. Every helper gets a fresh random parity check, which the receiver knows too."""

    def __init__(self, bits: int, repeats: int, helpers: int, epsilon: float) -> None:
        self.bits, self.repeats, self.helpers, self.epsilon = bits, repeats, helpers, epsilon
        self._weight = helper_weight(bits, repeats, epsilon)
        self._rule = stopping_rule(bits, repeats, helpers, epsilon)

    def failures(self, rng: np.random.Generator, groups: int) -> np.ndarray:
        """Return for each of `groups` independent groups whether the receiver gets it wrong."""
        held = rng.integers(2, size=(groups, self.bits), dtype=np.uint8)
        truth = to_limbs(held)
        estimates = np.repeat(truth[:, None], self.helpers, axis=1)
        group, helper, bit = mishearings(rng, (groups, self.helpers, self.bits), self.repeats, self.epsilon)
        np.bitwise_xor.at(estimates, (group, helper), _ONE << bit.astype(np.uint64))
        checks = rng.integers(1 << self.bits, size=estimates.shape, dtype=np.uint64)
        parities = np.bitwise_count(estimates & checks) & 1
        parities.ravel()[flipped_places(rng, parities.size, self.epsilon)] ^= 1
        return self.decode(votes_heard(rng, held, self.repeats, self.epsilon), checks, parities) != truth

    def decode(self, votes: np.ndarray, checks: np.ndarray, parities: np.ndarray) -> np.ndarray:
        """Return the receiver's decision for each group, from what it heard in the two phases."""
        decisions, margins = to_limbs(votes > 0), np.abs(votes)
        weakest_first = np.argsort(margins, axis=1, kind="stable")
        parities, done = parities.astype(np.uint64), 0
        while done < len(votes):
            UNLIMITED.check()
            done = _correct(margins, weakest_first, checks, parities, self._weight, *self._rule, decisions, done)
            if done < 0:
                raise too_many_candidates(self.bits, self.repeats, self.epsilon)
        return decisions


@inline
def _pack_parities(limbs: np.ndarray, mask: np.uint64, packed: np.ndarray) -> None:
    """Pack the parity of each limb's bits under the mask."""
    for index in range(len(packed)):
        part, parities = limbs[64 * index : 64 * index + 64], np.uint64(0)
        for place in range(len(part)):
            parities |= np.uint64(popcount(part[place] & mask) & 1) << np.uint64(place)
        packed[index] = parities


@kernel
def _correct(
    margins: np.ndarray,
    weakest_first: np.ndarray,
    checks: np.ndarray,
    parities: np.ndarray,
    parity_weight: int,
    radii: np.ndarray,
    tolerances: np.ndarray,
    luck: np.ndarray,
    decisions: np.ndarray,
    start: int,
) -> int:
    """Turn majority decisions into the cheapest candidates found, from group `start` on. Return the next group, or -1.

    Each round of the `StoppingRule` runs depth first through sets of bits to overrule, weakest first; `broken` holds
    the parities that the current candidate contradicts. Margins only grow along that order and broken parities cost at
    least 0, so once the margins alone reach the best cost, no later set on that branch can win.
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
                if rank < prepared and spent + costs[rank] <= radius and (spent + costs[rank]) * VOTE_WEIGHT < best:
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
                cost = spent * VOTE_WEIGHT + parity_weight * now_broken
                if cost < best:
                    best, best_broken, decisions[group] = cost, now_broken, candidate
                rank += 1
                steps += 8 + limbs // 4  # about proportional to the time
                if steps > _MAX_STEPS_A_GROUP:
                    return -1
            if radius * VOTE_WEIGHT >= best or tried * luck[best_broken] <= tolerances[round_]:
                break
        if steps > _STEPS_A_CALL:
            return group + 1
    return groups
