"""Sums over the words other than a given one, and draws from them."""

import numpy as np

from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.kernels import kernel
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.lanes import from_lanes, in_lanes, lane_count
from codedesign_solvers.posteriors.trellis import Trellis, backward_pass


def rivals(
    trellis: Trellis, words: np.ndarray, ratios: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each of some words of the trellis, weigh every other word by the product of `ratios` where the two differ.

    Return the totals, and for each word a rival drawn in proportion to its weight.
    """
    totals, drawn, lanes = np.empty(len(words)), np.empty_like(words), lane_count(len(words), trellis.states)
    size = lanes * max(1, tuning.WORK_A_SLICE // (lanes * trellis.states))
    for first in range(0, len(words), size):
        UNLIMITED.check()
        part, count = slice(first, first + size), min(size, len(words) - first)
        bits, differing = in_lanes(words[part], lanes).copy(), in_lanes(ratios[part], lanes)
        factors = np.stack([np.where(bits == bit, 1.0, differing) for bit in (0, 1)], axis=2)
        sums = _weigh_and_draw(trellis.starts, trellis.children, trellis.order, factors, random, bits)
        totals[part], drawn[part] = sums.ravel()[:count], from_lanes(bits)[:count]
    return totals, drawn


@kernel
def _weigh_and_draw(
    starts: np.ndarray,
    children: np.ndarray,
    order: np.ndarray,
    factors: np.ndarray,
    random: np.random.Generator,
    bits: np.ndarray,
) -> np.ndarray:
    """Return the totals, and replace `bits` by the rivals.

    Each rival leaves the word's path at one layer, so the total is a sum over layers. Taking the word's own weight of 1
    from the sum over all words would round the rivals away.
    """
    groups, length, lanes = bits.shape
    after, totals = np.empty((starts[-1] + 2, lanes)), np.zeros((groups, lanes))
    for group in range(groups):
        backward_pass(starts, children, order, factors[group], False, after)
        for lane in range(lanes):
            state, fork, fork_state = 1, length, 1
            for layer in range(length):
                bit = np.int64(bits[group, order[layer], lane])
                weight = factors[group, order[layer], 1 - bit, lane] * after[children[state, 1 - bit], lane]
                totals[group, lane] += weight
                if random.random() * totals[group, lane] < weight:
                    fork, fork_state = layer, state
                state = np.int64(children[state, bit])
            state = fork_state
            for layer in range(fork, length):
                point = order[layer]
                with_one = factors[group, point, 1, lane] * after[children[state, 1], lane]
                is_one = (
                    not bits[group, point, lane] if layer == fork else random.random() * after[state, lane] < with_one
                )
                bits[group, point, lane] = is_one
                state = np.int64(children[state, np.int64(is_one)])
    return totals
