"""Search by ones: add a point to the constraint that has the fewest live points to spare, as for exact covers.

A node is two bitsets: the points that are 1, and the live points, which may still become 1. All others are 0.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, Ragged, System, limb_count, pack
from codedesign_solvers.kernels import kernel, leading_zeros, popcount, trailing_zeros
from codedesign_solvers.listing import tuning
from codedesign_solvers.listing.jobs import TreeSearch

_FULL = -1
"""In place of a shortfall: the sum is allowed, and no greater one is."""
_UNCHOSEN, _ANY_POINT = -2, -1


class _Tables(NamedTuple):
    holders: Ragged
    first_states: np.ndarray
    shortfalls: np.ndarray
    """Entry `first_states[c] + s` is how many more ones constraint c needs when it has s, or `_FULL`."""


class _Numberings(NamedTuple):
    """Once the live points fit under half the limbs, they are numbered afresh for the subtree. Row 0 is the code's."""

    masks: np.ndarray
    points: np.ndarray
    limbs: np.ndarray


class _Stack(NamedTuple):
    """A row for each one that was added since the root."""

    live: np.ndarray
    short: np.ndarray
    """A bit for each constraint that needs more ones."""
    numbering: np.ndarray
    added: np.ndarray
    branching: np.ndarray
    """The constraint whose points are tried."""
    tries: np.ndarray
    """How many more of them can be its next one."""
    ones: np.ndarray
    states: np.ndarray
    cursor: np.ndarray
    """The next root, and the depth, which is -1 between roots."""


def most_ones(system: System) -> int:
    return min(system.length, int(system.allowed.high.sum()) + system.through.count(()))


class CoverSearch(TreeSearch):
    """For constraints whose weights are 1. The parts share out the nodes of one level near the top."""

    NANOSECONDS_A_STEP = 2

    def __init__(self, system: System) -> None:
        self._length, self._limbs = system.length, limb_count(system.length)
        masks, shortfalls = pack(system.incidence().astype(np.uint8)), []
        for row in system.rows:
            gaps = (later - earlier for earlier, later in pairwise([-1, *row.sums]))
            shortfalls.append([lacking for gap in gaps for lacking in reversed(range(gap))] or [0])
            shortfalls[-1][-1] = _FULL
        self._tables = _Tables(system.point_constraints, *Ragged.of(shortfalls))
        self._masks, self._depth = masks, most_ones(system)
        live = pack(np.ones((1, system.length), np.uint8)) & ~np.bitwise_or.reduce(masks[system.allowed.high == 0])
        self._roots = np.hstack([np.zeros_like(live), live])[: not system.contradictory]
        for _ in range(tuning.COVER_SPLIT_DEPTH):
            if len(self._roots) >= tuning.SHARED_NODES or not self._roots[:, self._limbs :].any():
                break
            self._roots = np.concatenate(list(self._search(self._roots, 2**62, expand=True)))
        self._share_out()

    def slices(self, part: int, steps: int) -> Iterator[np.ndarray]:
        return self._search(self._roots[part :: self.parts], steps)

    def _search(self, roots: np.ndarray, steps: int, expand: bool = False) -> Iterator[np.ndarray]:
        roots, rows, constraints = np.ascontiguousarray(roots), self._depth + 2, len(self._masks)
        halvings = self._limbs.bit_length()
        masks, points = np.tile(self._masks, (halvings, 1, 1)), np.tile(np.arange(self._length), (halvings, 1))
        numberings = _Numberings(masks, points, np.full(halvings, self._limbs))
        live, short = (np.zeros((rows, width), np.uint64) for width in (self._limbs, limb_count(constraints)))
        numbering, added, branching, tries = np.zeros((4, rows), np.int64)
        ones, states = np.zeros(self._limbs, np.uint64), np.zeros(constraints, np.int64)
        stack = _Stack(live, short, numbering, added, branching, tries, ones, states, np.array([0, -1]))
        found = np.empty((max(1, tuning.BATCH_LIMBS // self._limbs), self._limbs * (1 + expand)), np.uint64)
        while stack.cursor[0] < len(roots) or stack.cursor[1] >= 0:
            yield found[: _descend(self._tables, numberings, roots, stack, steps, found)].copy()


@kernel
def _renumber(holders: Ragged, numberings: _Numberings, old: int, live: np.ndarray, limbs: int) -> None:
    """Number the live points from 0 in the next row of `numberings`, and rewrite `live` to match."""
    masks, points, widths = numberings
    for constraint in range(masks.shape[1]):
        for limb in range(limbs):
            masks[old + 1, constraint, limb] = 0
    number, widths[old + 1] = 0, limbs
    for limb in range(widths[old]):
        bits, live[limb] = live[limb], 0
        while bits:
            point = points[old + 1, number] = points[old, 64 * limb + leading_zeros(bits)]
            bits ^= TOP_BIT >> np.uint64(leading_zeros(bits))
            bit = TOP_BIT >> np.uint64(number & 63)
            live[number >> 6] |= bit
            for slot in range(holders.starts[point], holders.starts[point + 1]):
                masks[old + 1, np.uint64(holders.items[slot]), np.uint64(number >> 6)] |= bit
            number += 1


@kernel
def _descend(
    tables: _Tables, numberings: _Numberings, roots: np.ndarray, stack: _Stack, steps: int, found: np.ndarray
) -> int:
    """Search below the roots for about `steps` looks at a limb, and return how many words were put in `found`.

    A full constraint's points are never live, so no sum passes its greatest. A constraint that lacks r ones and has n
    live points gets its next one among the first n - r + 1, and the ones passed over are 0, so no word comes twice.
    Where nothing lacks, the ones are a word and any live point may follow. If the rows of `found` are as wide as
    nodes, they receive the children of the roots, and a root that is a word, as a node with nothing live.
    """
    (holder_starts, holders), first_states, shortfalls = tables
    masks, points, widths = numberings
    live, short, numbering, added, branching, tries, ones, states, cursor = stack
    expanding, one = found.shape[1] > len(ones), np.uint64(1)
    root, depth = cursor
    constraint: Any  # these are unsigned where they index an array, which spares a test of the sign
    group: Any
    chosen: Any
    words = 0
    while words < len(found) and steps > 0 and (depth >= 0 or root < len(roots)):
        if depth < 0:
            short[0] = 0
            for limb in range(len(ones)):
                ones[limb], live[0, limb] = roots[root, limb], roots[root, len(ones) + limb]
            for constraint in range(len(states)):
                states[constraint] = first_states[constraint]
                for limb in range(len(ones)):
                    states[constraint] += popcount(ones[limb] & masks[0, constraint, limb])
                short[0, constraint >> 6] |= np.uint64(shortfalls[states[constraint]] > 0) << np.uint64(constraint & 63)
            root, depth, branching[0], numbering[0], steps = root + 1, 0, _UNCHOSEN, 0, steps - len(states) * len(ones)
        level = np.uint64(depth)
        row = np.uint64(numbering[level])
        limbs = widths[row]

        if branching[level] == _UNCHOSEN:
            chosen, least_spare, stop = _ANY_POINT, 2**31, expanding and depth > 0
            for group in range(0 if stop else short.shape[1]):
                waiting = short[level, group]
                while waiting and least_spare > 0:
                    constraint = np.uint64(64 * group + trailing_zeros(waiting))
                    waiting &= waiting - one
                    spare = -shortfalls[np.uint64(states[constraint])]
                    for limb in range(limbs):
                        spare += popcount(live[level, limb] & masks[row, constraint, limb])
                    steps -= limbs
                    if spare < least_spare:
                        chosen, least_spare = np.int64(constraint), spare
            branching[level], tries[level] = chosen, 0 if stop else least_spare + 1
            if chosen == _ANY_POINT:
                for limb in range(len(ones)):
                    found[words, limb] = ones[limb]
                    if expanding:
                        found[words, limbs + limb] = live[level, limb] * np.uint64(stop)
                words += 1
            if limbs > 2 and least_spare > 0 and not expanding:
                alive = 0
                for limb in range(limbs):
                    alive += popcount(live[level, limb])
                if alive and 2 * ((alive + 63) >> 6) < limbs:
                    _renumber(tables.holders, numberings, numbering[level], live[level], (alive + 63) >> 6)
                    numbering[level] += 1
                    steps -= len(states) + 4 * alive
                    continue

        number = -1
        for limb in range(limbs if tries[level] > 0 else 0):
            candidates = live[level, limb]
            if branching[level] != _ANY_POINT:
                candidates &= masks[row, np.uint64(branching[level]), limb]
            if candidates:
                number = 64 * limb + leading_zeros(candidates)
                break
        depth += 1 if number >= 0 else -1
        if depth < 0:
            continue
        point = points[row, np.uint64(number)] if number >= 0 else added[level]
        first, last = np.uint64(holder_starts[point]), np.uint64(holder_starts[point + 1])
        ones[np.uint64(point >> 6)] ^= TOP_BIT >> np.uint64(point & 63)
        steps -= 4 + holder_starts[point + 1] - holder_starts[point]
        if number < 0:
            for slot in range(first, last):
                states[np.uint64(holders[slot])] -= 1
            continue

        child = level + one
        live[level, np.uint64(number >> 6)] ^= TOP_BIT >> np.uint64(number & 63)
        tries[level] -= 1
        added[child], branching[child], numbering[child] = point, _UNCHOSEN, row
        for limb in range(limbs):
            live[child, limb] = live[level, limb]
        for group in range(short.shape[1]):
            short[child, group] = short[level, group]
        for slot in range(first, last):
            constraint = np.uint64(holders[slot])
            states[constraint] += 1
            shortfall = shortfalls[np.uint64(states[constraint])]
            group, place = constraint >> np.uint64(6), constraint & np.uint64(63)
            short[child, group] = short[child, group] & ~(one << place) | np.uint64(shortfall > 0) << place
            for limb in range(limbs):
                live[child, limb] &= ~(masks[row, constraint, limb] * np.uint64(shortfall == _FULL))
    cursor[0], cursor[1] = root, depth
    return words
