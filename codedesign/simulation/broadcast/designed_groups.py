"""Both phases for groups with a designed code. A message is one limb, and sender j holds bit j."""

import numpy as np

from codedesign.coding.maximum_likelihood import MLDecoder
from codedesign.simulation.broadcast.group_code import GroupCode
from codedesign.simulation.broadcast.links import flipped_places, mishearings, to_limbs, votes_heard
from codedesign.simulation.broadcast.scores import VOTE_WEIGHT, helper_weight, too_many_candidates
from codedesign_solvers.core import UNLIMITED

_MAX_CANDIDATE_BITS = 1 << 26


class DesignedGroups:
    """Runs groups of one size. Helper i sends point i mod `length` of the codeword for its own estimate.

    Messages pass through a fresh random invertible matrix, which all nodes know, before the encoder. Messages that
    differ in few bits, which the first phase confuses, then get codewords that are no nearer than any other two.
    """

    def __init__(self, code: GroupCode, bits: int, repeats: int, helpers: int, epsilon: float) -> None:
        self.bits, self.repeats, self.helpers, self.epsilon = bits, repeats, helpers, epsilon
        self._encoder, self._decoder, self._width = code.encoder, MLDecoder(code.code), code.bits
        self._radius = code.search(bits, repeats, helpers, epsilon)[0]

    def failures(self, rng: np.random.Generator, groups: int) -> np.ndarray:
        """Return for each of `groups` independent groups whether the receiver gets it wrong."""
        encoder, width, everyone = self._encoder, self._width, np.arange(groups)
        matrices, inverses = _invertible_matrices(rng, groups, width)
        # What the senders do not fill is random bits that every node knows, so all codewords stay equally likely.
        messages = rng.integers(2, size=(groups, encoder.bits), dtype=np.uint8)
        truth = to_limbs(messages[:, :width])

        def encode(group: np.ndarray, estimates: np.ndarray) -> np.ndarray:
            scrambled = messages[group]
            scrambled[:, :width] = _times(matrices[group], estimates)
            return encoder.encode(scrambled)

        sent = np.tile(encode(everyone, truth), self.helpers // encoder.length).ravel()
        group, helper, bit = mishearings(rng, (groups, self.helpers, self.bits), self.repeats, self.epsilon)
        misled, row = np.unique(group * self.helpers + helper, return_inverse=True)
        estimates = truth[misled // self.helpers]
        np.bitwise_xor.at(estimates, row, np.uint64(1) << bit.astype(np.uint64))
        sent[misled] = encode(misled // self.helpers, estimates)[np.arange(len(misled)), misled % encoder.length]
        sent[flipped_places(rng, len(sent), self.epsilon)] ^= 1
        relayed = (2 * sent.astype(np.int32) - 1).reshape(groups, -1, encoder.length).sum(axis=1, dtype=np.int32)
        votes = votes_heard(rng, messages[:, : self.bits], self.repeats, self.epsilon)

        # The receiver's candidates: the decoder's, and those that overrule few votes.
        decoded = encoder.try_decode(self._decoder.decode_rows(relayed.astype(float)).words)[0]
        group, candidates = self._near_majorities(votes)
        group = np.append(group, everyone)
        candidates = np.append(candidates, to_limbs(_times(inverses, to_limbs(decoded[:, :width]))[:, : self.bits]))
        places, unknown = np.arange(self.bits, dtype=np.uint64), np.uint64(2**self.bits - 1)
        scores = VOTE_WEIGHT * (votes[group] * (candidates[:, None] >> places & 1).astype(np.int8)).sum(axis=1)
        candidates |= truth[group] & ~unknown
        weight = helper_weight(self.bits, self.repeats, self.epsilon)
        scores += weight * (relayed[group] * encode(group, candidates)).sum(axis=1, dtype=np.int64)
        best_first = np.lexsort((-scores, group))
        return candidates[best_first[np.searchsorted(group[best_first], everyone)]] != truth

    def _near_majorities(self, votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return every message that overrules at most the radius in votes, net, with its group."""
        group, candidates, spent = np.arange(len(votes)), to_limbs(votes > 0), np.zeros(len(votes), np.int64)
        for bit, margins in enumerate(np.abs(votes).T):
            UNLIMITED.check()
            within = np.flatnonzero(spent + margins[group] <= self._radius)
            candidates = np.append(candidates, candidates[within] ^ np.uint64(1 << bit))
            spent = np.append(spent, spent[within] + margins[group[within]])
            group = np.append(group, group[within])
            if len(group) * self._encoder.length > _MAX_CANDIDATE_BITS:
                raise too_many_candidates(self.bits, self.repeats, self.epsilon)
        return group, candidates


def _times(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Multiply over GF(2), where each row of a matrix and each vector is a limb. The products are rows of bits."""
    return np.bitwise_count(matrices & vectors[:, None]) & 1


def _invertible_matrices(rng: np.random.Generator, count: int, width: int) -> np.ndarray:
    """Return uniformly random invertible matrices and their inverses, by Gauss-Jordan elimination of random ones."""
    found = np.empty((2, 0, width), np.uint64)
    while found.shape[1] < count:
        drawn = rng.integers(1 << width, size=(4 * (count - found.shape[1]), width), dtype=np.uint64)
        each, identity = np.arange(len(drawn)), np.uint64(1) << np.arange(width, dtype=np.uint64)
        sides = np.stack([drawn, np.broadcast_to(identity, drawn.shape)])
        for column in range(width):
            pivots = column + (sides[0, :, column:] & identity[column]).argmax(axis=1)
            pivot_rows = sides[:, each, pivots]
            sides[:, each, pivots] = sides[:, :, column]
            sides ^= pivot_rows[:, :, None] * (sides[0] >> np.uint64(column) & 1)
            sides[:, :, column] = pivot_rows
        found = np.hstack([found, np.stack([drawn, sides[1]])[:, (sides[0] == identity).all(axis=1)]])
    return found[:, :count]
