"""Sums over the words other than a given one, and draws from them."""

import numpy as np

from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.kernels import kernel
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.lanes import in_lanes, lane_count
from codedesign_solvers.posteriors.trellis import Trellis, backward_pass


def rivals(
    trellis: Trellis, words: np.ndarray, ratios: np.ndarray, uniforms: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each of some words of the trellis, weigh every other word by the product of `ratios` where the two differ.

    Return the totals, and rivals drawn in proportion to their weights. `uniforms` has the shape of those, (word, draw,
    point), and holds the random numbers for them. By default there are none.
    """
    uniforms = np.empty((len(words), 0, trellis.length)) if uniforms is None else uniforms
    totals, drawn = np.empty(len(words)), words[:, None].repeat(uniforms.shape[1], axis=1)
    lanes = lane_count(len(words), trellis.states)
    size = lanes * max(1, tuning.WORK_A_SLICE // (lanes * trellis.states))
    for first in range(0, len(words), size):
        UNLIMITED.check()
        part = slice(first, first + size)
        factors = np.stack([in_lanes(np.where(words[part] == bit, 1.0, ratios[part]), lanes) for bit in (0, 1)], axis=2)
        graph = trellis.starts, trellis.children, trellis.order
        _weigh_and_draw(*graph, factors, words[part], uniforms[part], totals[part], drawn[part])
    return totals, drawn


@kernel
def _weigh_and_draw(
    starts: np.ndarray,
    children: np.ndarray,
    order: np.ndarray,
    factors: np.ndarray,
    words: np.ndarray,
    uniforms: np.ndarray,
    totals: np.ndarray,
    drawn: np.ndarray,
) -> None:
    """Each rival leaves the word's path at one layer, so the total is a sum over layers. Taking the word's own weight
    of 1 from the sum over all words would round the rivals away. `drawn` starts as copies of the words.
    """
    length, lanes = len(order), factors.shape[3]
    after, path, so_far = np.empty((starts[-1] + 2, lanes)), np.empty(length, np.int64), np.empty(length)
    for row in range(len(words)):
        group, lane = divmod(row, lanes)
        if not lane:
            backward_pass(starts, children, order, factors[group], False, after)
        state, total = np.int64(1), 0.0
        for layer in range(length):
            bit = np.int64(words[row, order[layer]])
            total += factors[group, order[layer], 1 - bit, lane] * after[children[state, 1 - bit], lane]
            path[layer], so_far[layer], state = state, total, np.int64(children[state, bit])
        totals[row] = total
        for draw in range(drawn.shape[1]):
            fork = 0
            while fork < length - 1 and so_far[fork] <= uniforms[row, draw, 0] * total:
                fork += 1
            drawn[row, draw, order[fork]] ^= 1
            state = np.int64(children[path[fork], drawn[row, draw, order[fork]]])
            for layer in range(fork + 1, length):
                with_one = factors[group, order[layer], 1, lane] * after[children[state, 1], lane]
                drawn[row, draw, order[layer]] = uniforms[row, draw, layer] * after[state, lane] < with_one
                state = np.int64(children[state, drawn[row, draw, order[layer]]])
