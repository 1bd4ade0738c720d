"""The depth-first search for trades of one size.

A trade is a set of points, each rising (0 to 1) or falling, that no single constraint rules out as the difference of
two words. Move 2p makes point p rise and move 2p + 1 makes it fall; the low bit of a move is its direction.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.kernels import inline, kernel

PAUSED, FOUND, FINISHED = range(3)


class Layout(NamedTuple):
    """A system as the search reads it."""

    point_starts: np.ndarray
    points: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    slack: np.ndarray
    """By how much each constraint's sum can change."""
    capacity: np.ndarray
    """How many of each constraint's points can move in one direction."""
    family: np.ndarray
    """Each constraint's family of disjoint constraints, or the number of families if it is in none."""
    member: np.ndarray
    """For each family and point, the constraint that holds it, or the number of constraints if none does."""


class Walk(NamedTuple):
    """A search that can be resumed. Level i tries `stack[starts[i]:starts[i + 1]]` and is now at `cursors[i]`."""

    depth: np.ndarray
    stack: np.ndarray
    starts: np.ndarray
    cursors: np.ndarray
    blocked: np.ndarray
    """For each move, the number of reasons against it: its point has moved, or an earlier branch covered it."""
    moved: np.ndarray
    """For each constraint and direction, the moves made."""
    owed: np.ndarray
    """For each constraint and direction, the moves that it still needs, if positive."""
    family_owed: np.ndarray


@inline
def _shift(layout: Layout, walk: Walk, move: int, step: int) -> bool:
    """Make a move (step 1) or take it back (step -1). Say whether every constraint has room for it."""
    point, way, fits = move >> 1, move & 1, True
    for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
        holder = layout.holders[index]
        same, other = walk.owed[holder, way], walk.owed[holder, 1 - way]
        walk.owed[holder, way], walk.owed[holder, 1 - way] = same - step, other + step
        walk.family_owed[layout.family[holder], way] += max(same - step, 0) - max(same, 0)
        walk.family_owed[layout.family[holder], 1 - way] += max(other + step, 0) - max(other, 0)
        walk.moved[holder, way] += step
        fits &= walk.moved[holder, way] <= layout.capacity[holder]
    return fits


@kernel
def advance(layout: Layout, walk: Walk, forced: np.ndarray, size: int, steps: int) -> tuple[int, int]:
    """Go on to the next trade of `size` moves that begins with `forced`. Return the status and the steps left.

    Among the closest pairs of words, let one differ by a superset of the moves made. If a constraint is owed a move,
    one of its points makes it. If none is, the moves made would give a closer pair unless they break a constraint
    whose sum they changed, and then a point of that constraint moves the other way. Those are the branches.

    A move pays at most one debt in a family of disjoint constraints, so the largest family debts in the two directions
    must fit in the moves that remain. Where they only just fit, every further move must pay a debt in such a family.
    """
    stack, starts, cursors, blocked, owed = walk.stack, walk.starts, walk.cursors, walk.blocked, walk.owed
    point_starts, points, member, family_owed = layout.point_starts, layout.points, layout.member, walk.family_owed
    families = len(member)
    tight, tight_count = np.empty((2, families), np.int64), np.zeros(2, np.int64)
    depth, status = walk.depth[0], PAUSED
    while status == PAUSED and steps > 0 and starts[depth + 1] + 2 * len(blocked) <= len(stack):
        if cursors[depth] == starts[depth + 1]:  # this level is spent
            if depth == 0:
                status = FINISHED
                break
            for index in range(starts[depth], starts[depth + 1]):
                blocked[stack[index]] -= 1
            depth -= 1
            move = stack[cursors[depth]]
            _shift(layout, walk, move, -1)
            blocked[move ^ 1] -= depth > 0  # the first move may be taken to rise, so it covers its opposite too
            cursors[depth] += 1
            continue

        move = stack[cursors[depth]]
        fits = _shift(layout, walk, move, 1)
        blocked[move] += 1
        blocked[move ^ 1] += 1
        depth += 1
        top = cursors[depth] = starts[depth + 1] = starts[depth]
        steps -= 16
        most_rising = most_falling = 0
        for family in range(families):
            most_rising = max(most_rising, family_owed[family, 0])
            most_falling = max(most_falling, family_owed[family, 1])
        spare = size - depth - most_rising - most_falling
        if not fits or spare < 0:
            continue
        if depth < len(forced):
            stack[top] = forced[depth]
            starts[depth + 1] += 1
            continue
        tight_count[0] = tight_count[1] = 0
        for family in range(families if spare == 0 else 0):
            for way in range(2):
                tight[way, tight_count[way]] = family
                tight_count[way] += family_owed[family, way] == (most_falling if way else most_rising)

        fewest = len(blocked)
        for level in range(depth):
            point, way = stack[cursors[level]] >> 1, 1 - (stack[cursors[level]] & 1)
            for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
                holder = layout.holders[index]
                if owed[holder, way] <= 0 or fewest <= 1:
                    continue
                spot, found = top + len(blocked), 0
                for position in range(point_starts[holder], point_starts[holder + 1]):
                    other = points[position]
                    usable = blocked[2 * other + way] == 0
                    for rank in range(tight_count[way]):
                        usable &= owed[member[tight[way, rank], other], way] > 0
                    stack[spot + found] = 2 * other + way
                    found += usable
                steps -= point_starts[holder + 1] - point_starts[holder]
                if found < fewest:
                    fewest = found
                    for rank in range(found):
                        stack[top + rank] = stack[spot + rank]
        if fewest < len(blocked):
            starts[depth + 1] += fewest if depth < size else 0
        elif depth == size:
            status = FOUND
        else:
            starts[depth + 1] = _stack_reversals(layout, walk, depth)
    walk.depth[0] = depth
    return status, steps


@inline
def _stack_reversals(layout: Layout, walk: Walk, depth: int) -> int:
    """Stack, once each, the moves that take back part of a constraint's change. Return the new top."""
    top = walk.starts[depth]
    for level in range(depth):
        point, way = walk.stack[walk.cursors[level]] >> 1, 1 - (walk.stack[walk.cursors[level]] & 1)
        for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
            holder = layout.holders[index]
            if walk.moved[holder, way] < walk.moved[holder, 1 - way]:
                for position in range(layout.point_starts[holder], layout.point_starts[holder + 1]):
                    move = 2 * layout.points[position] + way
                    if walk.blocked[move] == 0:
                        walk.blocked[move], walk.stack[top] = 1, move
                        top += 1
    for index in range(walk.starts[depth], top):
        walk.blocked[walk.stack[index]] = 0
    return top
