"""List the words of a layered graph."""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.core import limb_count, point_masks
from codedesign_solvers.diagrams.layered import LayeredGraph
from codedesign_solvers.diagrams.tuning import SUFFIX_LIMBS, WALKED_LIMBS
from codedesign_solvers.kernels import kernel


def walk(graph: LayeredGraph, batch: int = 2**16) -> Iterator[np.ndarray]:
    """Yield all words packed, at most `batch` at a time, in lexicographic order of the points `graph.order`.

    The suffixes of every state in one late layer are listed once. Each path to that layer then gives a run of words.
    """
    if graph.empty:
        return
    limbs = limb_count(graph.length)
    limb_of, bit_of = (by_point[graph.order] for by_point in point_masks(graph.length))
    cut, suffix_starts, suffixes = graph.length, np.array([0, 0, 1]), np.zeros((1, limbs), np.uint64)
    copied = 0
    while cut and suffixes.size <= SUFFIX_LIMBS and copied <= 32 * SUFFIX_LIMBS:
        table = graph.tables[cut - 1]
        longer_starts = np.append(0, np.cumsum(np.diff(suffix_starts)[table])[1::2])
        if longer_starts[-1] * limbs > WALKED_LIMBS:  # many states may share one child's suffixes
            break
        cut -= 1
        suffixes, suffix_starts = _lengthen(suffix_starts, suffixes, table, limb_of[cut], bit_of[cut]), longer_starts
        copied += suffixes.size
    starts, children = graph.joined_tables()
    path, word = np.ones(cut + 1, np.int64), np.zeros(limbs, np.uint64)
    depth, used = 0, 0
    while depth >= 0:
        words = np.empty((max(1, min(batch, WALKED_LIMBS // limbs)), limbs), np.uint64)
        filled, depth, used = _fill(
            words, starts, children, limb_of, bit_of, suffix_starts, suffixes, path, word, depth, used
        )
        yield words[:filled]


@kernel
def _lengthen(starts: np.ndarray, suffixes: np.ndarray, table: np.ndarray, bit_limb: int, bit: np.uint64) -> np.ndarray:
    """From the suffixes of each state in a layer, return those of each state in the layer before."""
    total = 0
    for child in table.reshape(-1):
        total += starts[child + 1] - starts[child]
    longer, row = np.empty((total, suffixes.shape[1]), np.uint64), 0
    for state in range(len(table)):
        for value in range(2):
            for suffix in range(starts[table[state, value]], starts[table[state, value] + 1]):
                for limb in range(suffixes.shape[1]):
                    longer[row, limb] = suffixes[suffix, limb]
                longer[row, bit_limb] |= bit * np.uint64(value)
                row += 1
    return longer


@kernel
def _fill(
    words: np.ndarray,
    starts: np.ndarray,
    children: np.ndarray,
    limb_of: np.ndarray,
    bit_of: np.ndarray,
    suffix_starts: np.ndarray,
    suffixes: np.ndarray,
    path: np.ndarray,
    word: np.ndarray,
    depth: int,
    used: int,
) -> tuple[int, int, int]:
    """Write the next words; return how many, and the `depth` (-1 at the end) and `used` to go on from.

    `path[: depth + 1]` are the states of the prefix in `word`, and `used` of its suffixes are already written.
    """
    cut, filled = len(path) - 1, 0
    while True:
        while depth < cut:
            row = starts[depth] + path[depth]
            value = np.int64(children[row, 0] == 0)
            word[limb_of[depth]] |= bit_of[depth] * np.uint64(value)
            depth += 1
            path[depth] = children[row, value]
        first, end = suffix_starts[path[cut]] + used, suffix_starts[path[cut] + 1]
        run = min(end - first, len(words) - filled)
        for limb in range(len(word)):
            prefix = word[limb]
            for offset in range(run):
                words[np.uint64(filled + offset), limb] = prefix | suffixes[np.uint64(first + offset), limb]
        filled += run
        if first + run < end:
            return filled, depth, used + run
        used = 0
        while True:  # back to the last 0 that can become a 1
            depth -= 1
            if depth < 0:
                return filled, depth, used
            if word[limb_of[depth]] & bit_of[depth]:
                word[limb_of[depth]] ^= bit_of[depth]
            elif children[starts[depth] + path[depth], 1]:
                break
        word[limb_of[depth]] |= bit_of[depth]
        path[depth + 1] = children[starts[depth] + path[depth], 1]
        depth += 1
