"""Bit-packed kernels of the clique memory.

A set of fanals is a row of limbs, each cluster starting on a limb of its own; fanal j of a cluster is bit j % 64 of the
cluster's limb j // 64. `edges[cluster, j]` is the set of fanals that are joined to that one.
"""

import numpy as np

from codedesign_solvers.kernels import inline, kernel, popcount, trailing_zeros

ERASED = -1
"""The symbol of a cluster that is unknown in a probe, or undecided after recall."""

_NONE = np.uint64(0)
_LEAST_SCORE = np.finfo(float).tiny  # a score of 0 never wins


@inline
def _bit(symbol: int) -> np.uint64:
    return np.uint64(1) << np.uint64(symbol & 63)


@inline
def _limbs_of(cluster: int, limbs: int) -> range:
    """Unsigned, which spares each look-up the test for a negative index."""
    return range(np.uint64(cluster * limbs), np.uint64(cluster * limbs + limbs))


@kernel
def add_cliques(edges: np.ndarray, messages: np.ndarray) -> int:
    """Join the fanals of each message to each other, and return the number of new edges."""
    clusters = len(edges)
    limbs = edges.shape[2] // clusters
    new_ends = 0
    for cluster in range(clusters):
        for row in range(len(messages)):
            for other in range(clusters):
                if other != cluster:
                    symbol = messages[row, other]
                    place = cluster, messages[row, cluster], other * limbs + (symbol >> 6)
                    new_ends += edges[place] & _bit(symbol) == _NONE
                    edges[place] |= _bit(symbol)
    return new_ends // 2


@kernel
def fire_symbols(probes: np.ndarray, firing: np.ndarray) -> None:
    """Set the fanal of each symbol that is not erased."""
    for row in range(len(probes)):
        for cluster in range(probes.shape[1]):
            symbol = probes[row, cluster]
            if symbol != ERASED:
                firing[row, cluster, symbol >> 6] = _bit(symbol)


@kernel
def fire_nearest(received: np.ndarray, known: np.ndarray, patterns: np.ndarray, firing: np.ndarray) -> None:
    """For each packed sub-message, set every fanal whose pattern is nearest on its `known` bits.

    `patterns` is (limbs, fanals).
    """
    size = patterns.shape[1]
    distances = np.empty(size, np.int64)
    for row in range(len(received)):
        distances[:] = 0
        for limb in range(len(patterns)):
            heard, mask = received[row, limb], known[row, limb]
            for symbol in range(size):
                distances[symbol] += popcount((patterns[limb, symbol] ^ heard) & mask)
        least = distances[0]
        for symbol in range(size):
            least = min(least, distances[symbol])
        for symbol in range(size):
            if distances[symbol] == least:
                firing[row, symbol >> 6] |= _bit(symbol)


@inline
def _count(planes: np.ndarray, carry: np.ndarray, depth: int) -> None:
    """Add one to the score of each fanal in `carry`, which is used up."""
    for plane in range(depth):
        for limb in range(len(carry)):
            before = planes[plane, limb]
            planes[plane, limb] = before ^ carry[limb]
            carry[limb] &= before


@inline
def _keep_highest(planes: np.ndarray, depth: int, fanals: np.ndarray, scores: np.ndarray, bonus: float) -> None:
    """Narrow each limb of a set to its fanals with the most votes, and write their score, or 0 for an empty limb."""
    for limb in range(len(fanals)):
        scores[limb] = 0
    for plane in range(depth - 1, -1, -1):
        for limb in range(len(fanals)):
            having = fanals[limb] & planes[plane, limb]
            fanals[limb] = having if having else fanals[limb]
            scores[limb] = 2 * scores[limb] + (1.0 if having else 0.0)
    for limb in range(len(fanals)):
        scores[limb] += bonus if fanals[limb] else 0.0


@kernel
def decode_globally(edges: np.ndarray, firing: np.ndarray, iterations: int, gamma: float, by_cluster: bool) -> None:
    """Run winner-take-all rounds on each row of `firing`, in place.

    A fanal's score is the number of its firing neighbours (`by_cluster`: of clusters that hold one), plus `gamma` if it
    fires. `planes[i]` is the set of fanals with bit i in that number. The highest scores of a cluster fire next, unless
    they are 0. A round depends on the firing set alone, so stopping once it repeats changes nothing.
    There is at most one vote for each fanal of the network, and `planes` has a row for every bit of that number.
    """
    clusters, size, width = edges.shape
    limbs = width // clusters
    planes = np.empty((int(np.log2(clusters * size)) + 2, width), np.uint64)
    neighbours, staying, joining = np.zeros(width, np.uint64), np.empty(width, np.uint64), np.empty(width, np.uint64)
    staying_scores, joining_scores = np.empty(width), np.empty(width)
    for row in range(len(firing)):
        for _ in range(iterations):
            votes = depth = 0
            for cluster in range(clusters):
                left = 0
                for limb in _limbs_of(cluster, limbs):
                    left += popcount(firing[row, limb])
                for offset in range(limbs):
                    rest = firing[row, cluster * limbs + offset]
                    while rest:
                        symbol = 64 * offset + trailing_zeros(rest)
                        rest &= rest - np.uint64(1)
                        left -= 1
                        for limb in range(width):
                            neighbours[limb] |= edges[cluster, symbol, limb]
                        if left == 0 or not by_cluster:
                            votes += 1
                            if votes >> depth:
                                for limb in range(width):
                                    planes[depth, limb] = _NONE
                                depth += 1
                            _count(planes, neighbours, depth)
            for limb in range(width):
                staying[limb], joining[limb] = firing[row, limb], ~firing[row, limb]
            _keep_highest(planes, depth, staying, staying_scores, gamma)
            _keep_highest(planes, depth, joining, joining_scores, 0.0)
            changed = _NONE
            for cluster in range(clusters):
                highest = _LEAST_SCORE
                for limb in _limbs_of(cluster, limbs):
                    highest = max(highest, max(staying_scores[limb], joining_scores[limb]))
                for limb in _limbs_of(cluster, limbs):
                    winners = staying[limb] if staying_scores[limb] == highest else _NONE
                    winners |= joining[limb] if joining_scores[limb] == highest else _NONE
                    changed |= winners ^ firing[row, limb]
                    firing[row, limb] = winners
            if not changed:
                break


@kernel
def read_out(edges: np.ndarray, firing: np.ndarray, messages: np.ndarray, valid: np.ndarray) -> None:
    """Write the symbol of each cluster in which one fanal fires, and whether a row's symbols form a clique."""
    _, clusters, limbs = firing.shape
    for row in range(len(firing)):
        clique = True
        for cluster in range(clusters):
            count = symbol = 0
            for limb in range(limbs):
                fanals = firing[row, cluster, limb]
                count += popcount(fanals)
                symbol = 64 * limb + trailing_zeros(fanals) if fanals else symbol
            messages[row, cluster] = symbol if count == 1 else ERASED
            clique &= count == 1
            for other in range(cluster if clique else 0):
                clique &= edges[other, messages[row, other], cluster * limbs + (symbol >> 6)] & _bit(symbol) != _NONE
        valid[row] = clique
