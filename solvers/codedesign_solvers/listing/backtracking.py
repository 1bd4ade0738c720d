"""Depth-first search on bitsets with cardinality propagation. It takes any system."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, UNLIMITED, Budget, System, pack, point_masks
from codedesign_solvers.diagrams import order_points, order_v1
from codedesign_solvers.kernels import inline, kernel, leading_zeros, popcount
from codedesign_solvers.listing.jobs import BATCH_LIMBS, TreeSearch


class _Tables(NamedTuple):
    piece_starts: np.ndarray
    """Constraint c is the pieces `piece_starts[c]` to `piece_starts[c + 1]`, each some bits of one limb."""
    piece_limbs: np.ndarray
    piece_bits: np.ndarray
    low: np.ndarray
    high: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    order: np.ndarray


class _State(NamedTuple):
    ones: np.ndarray
    free: np.ndarray
    trail: np.ndarray
    """The assigned points, in order."""
    trail_marks: np.ndarray
    """For each decision, where its point stands in the trail."""
    positions: np.ndarray
    """For each decision, where its point stands in the branching order."""
    cursor: np.ndarray
    """Decisions made (-1 at the end), points assigned, and points whose constraints were looked at (-1 at first)."""


class Backtracker(TreeSearch):
    """Branches on the points in an order that closes constraints early, 0 before 1."""

    NANOSECONDS_A_STEP = 4

    def __init__(self, system: System, budget: Budget = UNLIMITED) -> None:
        self._length = system.length
        super().__init__(system.length - len(system.constraints) // 2)
        starts, points = system.constraint_points
        limbs, bits = (by_point[points] for by_point in point_masks(system.length))
        owners = np.repeat(np.arange(len(system.constraints)), np.diff(starts))
        firsts = np.flatnonzero(np.diff(owners, prepend=-1) | np.diff(limbs, prepend=-1))
        pieces = np.searchsorted(firsts, starts), limbs[firsts], np.bitwise_or.reduceat(bits, firsts)
        order = order_points(system, budget, order_v1).points  # journals hold parts of the tree in this order
        self._tables = _Tables(*pieces, system.low, system.high, *system.point_constraints, order)

    def slices(self, part: int, steps: int) -> Iterator[np.ndarray]:
        free = pack(np.ones((1, self._length), np.uint8))[0]
        trail, trail_marks, positions = np.zeros((3, self._length), np.int64)
        state = _State(np.zeros_like(free), free, trail, trail_marks, positions, np.array([0, 0, -1]))
        found = np.empty((max(1, BATCH_LIMBS // len(free)), len(free)), np.uint64)
        while state.cursor[0] >= 0:
            yield found[: _search(self._tables, state, part, self.split_levels, steps, found)].copy()


@inline
def _bit(point: int) -> np.uint64:
    return TOP_BIT >> np.uint64(point & 63)


@kernel
def _search(tables: _Tables, state: _State, part: int, split_levels: int, steps: int, found: np.ndarray) -> int:
    """Go on from `state` for about `steps` looks at a piece, and return how many words were put in `found`.

    Every constraint through an assigned point is looked at before the next decision, so a word with no free point
    meets them all. The first `split_levels` decisions spell `part`; a word that needs fewer belongs to the part whose
    other bits are 0.
    """
    piece_starts, piece_limbs, piece_bits, low, high, holder_starts, holders, order = tables
    ones, free, trail, trail_marks, positions, cursor = state
    depth, assigned, examined = cursor
    words = checks = 0
    while depth >= 0 and words < len(found) and checks < steps:
        consistent = True
        while consistent and examined < assigned:
            at_root = examined < 0
            first = 0 if at_root else holder_starts[trail[examined]]
            last = len(low) if at_root else holder_starts[trail[examined] + 1]
            examined += 1
            checks += 1
            for slot in range(first, last):
                constraint = slot if at_root else holders[slot]
                least = most = 0
                checks += piece_starts[constraint + 1] - piece_starts[constraint]
                for piece in range(piece_starts[constraint], piece_starts[constraint + 1]):
                    limb = piece_limbs[piece]
                    least += popcount(ones[limb] & piece_bits[piece])
                    most += popcount((ones[limb] | free[limb]) & piece_bits[piece])
                if least > high[constraint] or most < low[constraint]:
                    consistent = False
                    break
                if least < most and (least == high[constraint] or most == low[constraint]):
                    for piece in range(piece_starts[constraint], piece_starts[constraint + 1]):
                        limb = piece_limbs[piece]
                        forced = free[limb] & piece_bits[piece]
                        free[limb] ^= forced
                        if most == low[constraint]:
                            ones[limb] |= forced
                        while forced:
                            trail[assigned] = 64 * limb + leading_zeros(forced)
                            forced ^= _bit(trail[assigned])
                            assigned += 1

        if consistent and assigned < len(order):
            position = positions[depth - 1] + 1 if depth else 0
            while not free[order[position] >> 6] & _bit(order[position]):
                position += 1
            positions[depth], trail_marks[depth] = position, assigned
            value = part >> (split_levels - 1 - depth) & 1 if depth < split_levels else 0
        else:
            if consistent and (depth >= split_levels or part % (1 << (split_levels - depth)) == 0):
                for limb in range(len(ones)):
                    found[words, limb] = ones[limb]
                words += 1
            depth -= 1
            while depth >= split_levels and ones[trail[trail_marks[depth]] >> 6] & _bit(trail[trail_marks[depth]]):
                depth -= 1
            if depth < split_levels:
                depth = -1
                break
            for undone in range(trail_marks[depth], assigned):
                free[trail[undone] >> 6] |= _bit(trail[undone])
                ones[trail[undone] >> 6] &= ~_bit(trail[undone])
            assigned = examined = trail_marks[depth]
            value = 1

        point = order[positions[depth]]
        free[point >> 6] ^= _bit(point)
        if value:
            ones[point >> 6] |= _bit(point)
        trail[assigned] = point
        assigned += 1
        depth += 1
    cursor[0], cursor[1], cursor[2] = depth, assigned, examined
    return words
