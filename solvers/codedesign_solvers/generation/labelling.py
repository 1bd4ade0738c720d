"""Canonical labels of words under a system's group, and the orders of their stabilisers.

BLISS would do, but a call costs a hundred times what most of these words need, and it holds the interpreter's lock.
Here colours are hashes. A word's tree singles out one constraint after another until all have colours of their own,
and a leaf is a 128-bit digest of the colours. Two words are equivalent exactly when they share a leaf, and then they
share all. So the leaves are remembered, and a word of a known class is recognised by a single path.
"""

import functools
import math
import queue
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import GOLDEN_RATIO, Budget, Ragged, System, TooLarge, fingerprint, moved
from codedesign_solvers.generation import tuning
from codedesign_solvers.generation.leaves import Leaves, Structure, label_words
from codedesign_solvers.generation.tasks import factor_count
from codedesign_solvers.groups import Symmetry, orbit_labels


class Labels(NamedTuple):
    labels: np.ndarray
    """The least leaf of each word."""
    stabilisers: np.ndarray
    """Factors of each order, leaving out the permutations of twins."""


class Labeller:
    """Labels words under all the permutations that keep each orbit of a group on the constraints.

    The system is `comparable`. Twins, which are points with the same weight in every constraint, share a vertex.
    """

    def __init__(self, system: System, group: Symmetry, budget: Budget) -> None:
        index_of, moves = {row: index for index, row in enumerate(system.rows)}, []
        for permutation in group.generators.tolist():
            budget.check()
            moves.append([index_of[moved(row, permutation)] for row in system.rows])
        kinds = orbit_labels(np.array(moves, np.int64).reshape(len(moves), len(system.rows)))
        weights_at = np.split(system.point_weights, system.point_constraints.starts[1:-1])
        twins: dict[tuple, int] = {}
        terms = [(holders, tuple(each.tolist())) for holders, each in zip(system.through, weights_at, strict=True)]
        self._twin_of = np.array([twins.setdefault(each, len(twins)) for each in terms])
        starts, holders = Ragged.of([holders for holders, _ in twins])
        codes = _scrambled(Ragged.of([weights for _, weights in twins]).items)
        by_row, vertices = np.argsort(holders, kind="stable"), np.repeat(np.arange(len(twins)), np.diff(starts))
        row_starts = np.searchsorted(holders[by_row], np.arange(len(system.rows) + 1))
        lists = starts, holders, codes, row_starts, vertices[by_row], codes[by_row], kinds, self._twin_of
        self._structure = Structure(*(each.astype(np.uint64) for each in lists))
        self._factors, self._round = factor_count(group.order), len(holders) + 3 * len(twins) + 4 * len(kinds)
        self.cost = tuning.ROUNDS_A_LABEL * self._round
        """Of one word."""
        self._idle: queue.SimpleQueue[Leaves] = queue.SimpleQueue()

    def __getstate__(self) -> dict:
        return vars(self) | {"_idle": None}

    def __setstate__(self, state: dict) -> None:
        structure = fingerprint(str(state["_factors"]), *(each.tobytes() for each in state["_structure"]))
        vars(self).update(state, _idle=_kept_by_worker(structure))

    def __call__(self, words: np.ndarray, budget: Budget) -> Labels:
        """Label rows of bytes, in which all but 1 counts as 0. What is remembered never changes the result."""
        try:
            leaves = self._idle.get_nowait()
        except queue.Empty:
            leaves = Leaves.empty(self._structure, tuning.FEWEST_LEAVES, self._factors)
        found = Labels(np.empty((len(words), 2), np.uint64), np.empty((len(words), self._factors), np.int64))
        done, rounds = 0, tuning.SLICE // (self._round + 1) + 1
        while done < len(words):
            budget.check()
            done = label_words(self._structure, leaves, words, done, *found, rounds)
            if leaves.too_deep or (leaves.full and leaves.of_this_word >= tuning.MAX_LEAVES):
                raise TooLarge("the words of this code are too hard to tell apart up to symmetry")
            if leaves.full:
                room = max(min(4 * len(leaves.digests), tuning.REMEMBERED_LEAVES), 2 * leaves.of_this_word)
                leaves = Leaves.empty(self._structure, room, self._factors)
        self._idle.put(leaves)
        return found

    def twin_orders(self, words: np.ndarray) -> list[int]:
        """Return, for each word, the number of permutations of twins that keep it."""
        if self._twin_of.max() + 1 == len(self._twin_of):
            return [1] * len(words)
        return [math.prod(map(math.factorial, np.bincount(2 * self._twin_of + word).tolist())) for word in words]


@functools.lru_cache(maxsize=1)
def _kept_by_worker(structure: str) -> queue.SimpleQueue[Leaves]:
    """A worker on a cluster gets a new copy of the labeller with each task, and should not forget its leaves."""
    return queue.SimpleQueue()


def _scrambled(weights: np.ndarray) -> np.ndarray:
    """Return odd multipliers with no simple relation between those of different weights."""
    codes = weights.astype(np.uint64) * GOLDEN_RATIO
    return (codes ^ codes >> np.uint64(32)) * GOLDEN_RATIO | np.uint64(1)
