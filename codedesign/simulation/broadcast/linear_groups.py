"""Both phases for groups with random linear codes. A group's bits are one limb, and sender j holds bit j."""

import numpy as np

from codedesign.simulation.broadcast.linear_bound import stopping_rule
from codedesign.simulation.broadcast.links import flipped_places, mishearings, to_limbs, votes_heard
from codedesign.simulation.broadcast.scores import VOTE_WEIGHT, helper_weight, too_many_candidates
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.decoding import correct_groups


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
        np.bitwise_xor.at(estimates, (group, helper), np.uint64(1) << bit.astype(np.uint64))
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
            done = correct_groups(
                margins, weakest_first, checks, parities, VOTE_WEIGHT, self._weight, *self._rule, decisions, done
            )
            if done < 0:
                raise too_many_candidates(self.bits, self.repeats, self.epsilon)
        return decisions
