"""Exact cover by options of one size. Transversals cover a net's lines with points, and classes its points."""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.designs.tuning import COVER_WORK_A_SLICE, COVERS_A_SLICE
from codedesign_solvers.kernels import kernel, popcount, trailing_zeros


def exact_covers(options: np.ndarray, items: int) -> Iterator[np.ndarray]:
    """Yield every set of options (rows of items) that holds each item once, as rows of option indices.

    Each batch is a fixed amount of work and may be empty, so a caller can watch the clock or stop reproducibly.
    """
    if not len(options):
        return
    options = np.array(options, np.int64, order="C")
    index = np.arange(len(options))[:, None]
    holders = np.zeros((items, -(-len(options) // 64)), np.uint64)
    np.bitwise_or.at(holders, (options, index // 64), np.uint64(1) << (index % 64).astype(np.uint64))
    levels = items // options.shape[1]
    alive = np.tile(np.bitwise_or.reduce(holders), (levels, 1))
    untried = np.tile(holders[0], (levels, 1))
    covered = np.zeros((levels, items), bool)
    chosen = np.zeros(levels, np.int64)
    depth, steps = 0, max(1, COVER_WORK_A_SLICE // (holders.size + 4 * items))
    while depth >= 0:
        covers = np.empty((COVERS_A_SLICE, levels), np.int64)
        depth, found = _search(options, holders, alive, untried, covered, chosen, depth, steps, covers)
        yield covers[:found].copy()


@kernel
def _search(
    options: np.ndarray,
    holders: np.ndarray,
    alive: np.ndarray,
    untried: np.ndarray,
    covered: np.ndarray,
    chosen: np.ndarray,
    depth: int,
    steps: int,
    covers: np.ndarray,
) -> tuple[int, int]:
    """Go on with a depth-first search, and return its depth (-1 at the end) and the number of covers written.

    `alive[depth]` is the bitset of options disjoint from those chosen above, and `untried[depth]` those of them left
    for one uncovered item. A cover holds that item exactly once, so the branches miss no cover and repeat none.
    Every index and count is an int64 no larger than the number of options or items.
    """
    limbs, found = holders.shape[1], 0
    while depth >= 0 and steps > 0 and found < len(covers):
        limb = 0
        while limb < limbs and not untried[depth, limb]:
            limb += 1
        if limb == limbs:
            depth -= 1
            continue
        chosen[depth] = option = 64 * limb + trailing_zeros(untried[depth, limb])
        untried[depth, limb] &= untried[depth, limb] - np.uint64(1)
        if depth + 1 == len(chosen):
            for level in range(len(chosen)):
                covers[found, level] = chosen[level]
            found += 1
            continue
        depth, steps = depth + 1, steps - 1
        for limb in range(limbs):
            alive[depth, limb] = alive[depth - 1, limb]
        for item in range(len(holders)):
            covered[depth, item] = covered[depth - 1, item]
        for item in options[option]:
            covered[depth, item] = True
            for limb in range(limbs):
                alive[depth, limb] &= ~holders[item, limb]
        scarcest, fewest = 0, len(options) + 1
        for item in range(len(holders)):
            if fewest > 1 and not covered[depth, item]:
                candidates = 0
                for limb in range(limbs):
                    candidates += popcount(alive[depth, limb] & holders[item, limb])
                if candidates < fewest:
                    scarcest, fewest = item, candidates
        for limb in range(limbs):
            untried[depth, limb] = alive[depth, limb] & holders[scarcest, limb]
    return depth, found
