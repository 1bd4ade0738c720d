"""The depth-first search for trades of one size.

A trade is a set of points, each rising (0 to 1) or falling, that no single constraint rules out as the difference of
two words. Move 2p makes point p rise and move 2p + 1 makes it fall; the low bit of a move is its direction.

A plain constraint whose sum has changed by more than its range allows is owed moves in the other direction. One move
pays at most one debt in a family of disjoint constraints. The same holds in a pencil: the constraints through a point
that has moved, where they share no other.
"""

import numpy as np

from codedesign_solvers.distance.trade_layout import Layout, Walk
from codedesign_solvers.kernels import inline, kernel

PAUSED, FOUND, FINISHED = range(3)
SETTLED = -1
"""In place of the constraint that is branched on, where every constraint allows its change."""


@inline
def _shift(layout: Layout, walk: Walk, move: int, step: int) -> bool:
    """Make a move (step 1) or take it back (step -1). Say whether every constraint has room for it."""
    point, way, fits = move >> 1, move & 1, True
    for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
        holder = layout.holders[index]
        same, other = walk.owed[holder, way], walk.owed[holder, 1 - way]
        walk.owed[holder, way], walk.owed[holder, 1 - way] = same - step, other + step
        walk.debts[layout.family[holder], way] += max(same - step, 0) - max(same, 0)
        walk.debts[layout.family[holder], 1 - way] += max(other + step, 0) - max(other, 0)
        walk.change[holder] += (1 - 2 * way) * step * layout.holder_weights[index]
        walk.moved[holder, way] += step
        fits &= walk.moved[holder, way] <= layout.capacity[holder]
    walk.made[way] += step
    walk.made[2] += step * layout.sizes[point]
    return fits


@kernel
def advance(layout: Layout, walk: Walk, forced: np.ndarray, size: int, steps: int) -> tuple[int, int]:
    """Go on to the next trade of `size` that begins with `forced`. Return the status and the steps left.

    Among the closest pairs of words, let one differ by a superset of the moves made and by no blocked move. If a
    constraint does not allow its change, one of its points moves too. If all do, the moves made would give a closer
    pair unless they break a constraint whose sum they changed, and then a point of that one moves. Those are the
    branches. The debts of every family and pencil must fit in the moves that remain; where they only just fit, each
    further move must pay one of them, or add none.

    A walk with room for `lines` records its nodes there, and stops at the smaller trades too. Changes are bounded by
    a constraint's total weight, at most 2⁶⁰, and everything else by the number of incidences.
    """
    stack, starts, cursors, blocked, owed = walk.stack, walk.starts, walk.cursors, walk.blocked, walk.owed
    point_starts, points, holder_starts, holders = layout[:4]
    member, debts, verdicts, lines = layout.member, walk.debts, walk.verdicts, walk.lines
    families, has_pencil = layout.families, layout.has_pencil
    tight = np.empty((2, families + len(cursors)), np.int64)
    tight_count, left = np.zeros(2, np.int64), np.zeros(2, np.int64)
    depth, nodes, written = walk.progress
    status = PAUSED
    while status == PAUSED and steps > 0 and starts[depth + 1] + 2 * len(blocked) <= len(stack):
        if cursors[depth] == starts[depth + 1]:  # this level is spent
            if depth <= len(forced):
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
        if depth >= len(forced):
            steps -= 16 + 2 * depth * (holder_starts[(move >> 1) + 1] - holder_starts[move >> 1])
        if not fits or walk.made[2] > size:
            continue
        if depth < len(forced):
            stack[top] = forced[depth]
            starts[depth + 1] += 1
            continue

        most_rising = most_falling = 0
        for level in range(depth):
            point, rising, falling = stack[cursors[level]] >> 1, 0, 0
            if has_pencil[point]:
                for index in range(holder_starts[point], holder_starts[point + 1]):
                    rising += max(owed[holders[index], 0], 0)
                    falling += max(owed[holders[index], 1], 0)
            debts[families + 1 + level, 0], debts[families + 1 + level, 1] = rising, falling
            most_rising, most_falling = max(most_rising, rising), max(most_falling, falling)
        for family in range(families):
            most_rising, most_falling = max(most_rising, debts[family, 0]), max(most_falling, debts[family, 1])
        room = (size - walk.made[2]) // layout.least_size
        left[0], left[1] = room - most_falling, room - most_rising
        if layout.balanced:
            left[0], left[1] = (depth + room) // 2 - walk.made[0], (depth + room) // 2 - walk.made[1]
        if most_rising > left[0] or most_falling > left[1]:
            continue
        for way in range(2):
            count = 0
            for level in range(depth):
                point = stack[cursors[level]] >> 1
                tight[way, count] = families + point
                count += has_pencil[point] and debts[families + 1 + level, way] == left[way]
            for family in range(families):
                tight[way, count] = family
                count += debts[family, way] == left[way]
            tight_count[way] = count

        nodes += 1
        fewest, chosen = len(blocked), SETTLED
        for level in range(depth):
            point, way = stack[cursors[level]] >> 1, 1 - (stack[cursors[level]] & 1)
            for index in range(holder_starts[point], holder_starts[point + 1]):
                holder = holders[index]
                if owed[holder, way] <= 0 or fewest <= 1:
                    continue
                spot, found = top + len(blocked), 0
                for position in range(point_starts[holder], point_starts[holder + 1]):
                    other = points[position]
                    steps -= 2
                    if verdicts[2 * other + way] >> 1 != nodes:
                        steps -= 6
                        usable = blocked[2 * other + way] == 0
                        for rank in range(tight_count[way]):
                            usable &= owed[member[tight[way, rank], other], way] > 0
                        for rank in range(tight_count[1 - way]):
                            usable &= owed[member[tight[1 - way, rank], other], 1 - way] < 0
                        if usable and has_pencil[other]:
                            own = 0
                            for place in range(holder_starts[other], holder_starts[other + 1]):
                                own += max(owed[holders[place], 1 - way] + 1, 0)
                            usable = own <= left[1 - way]
                        verdicts[2 * other + way] = 2 * nodes + usable
                    stack[spot + found] = 2 * other + way
                    found += verdicts[2 * other + way] & 1
                    if found == fewest:
                        break
                if found < fewest:
                    fewest, chosen = found, holder
                    for rank in range(found):
                        stack[top + rank] = stack[spot + rank]
        if chosen != SETTLED:
            starts[depth + 1] += fewest
        elif layout.wide:
            chosen = _impossible_change(layout, walk, depth)
        if chosen == SETTLED and (walk.made[2] == size or len(lines)):
            status = FOUND
        elif fewest == len(blocked) and room:
            starts[depth + 1] = _stack_reversals(layout, walk, depth, chosen)
            steps -= 4 * (starts[depth + 1] - top)
        if not room:
            starts[depth + 1] = top
        if len(lines):
            lines[written, 0], lines[written, 1], lines[written, 2] = depth, move, chosen
            written += 1
    walk.progress[0], walk.progress[1], walk.progress[2] = depth, nodes, written
    return status, steps


@inline
def _impossible_change(layout: Layout, walk: Walk, depth: int) -> int:
    """Return the shortest constraint whose change is more than its sums span, or off their spacing; or `SETTLED`."""
    chosen, shortest = SETTLED, len(walk.blocked)
    for level in range(depth):
        point = walk.stack[walk.cursors[level]] >> 1
        for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
            holder = layout.holders[index]
            change, length = walk.change[holder], layout.point_starts[holder + 1] - layout.point_starts[holder]
            if length < shortest and (abs(change) > layout.span[holder] or change % layout.spacing[holder]):
                chosen, shortest = holder, length
    return chosen


@kernel
def _stack_reversals(layout: Layout, walk: Walk, depth: int, only: int) -> int:
    """Stack, once each, the moves that could mend one changed constraint, or with `SETTLED` any. Return the new top.

    A move mends a range, or a change past the span, only by taking some of it back. Otherwise any move may.
    """
    top = walk.starts[depth]
    for level in range(depth):
        point = walk.stack[walk.cursors[level]] >> 1
        for index in range(layout.holder_starts[point], layout.holder_starts[point + 1]):
            holder = layout.holders[index]
            change = walk.change[holder]
            if change == 0 or (only != SETTLED and only != holder):
                continue
            any_way = layout.has_gaps[holder] and abs(change) <= layout.span[holder]
            for position in range(layout.point_starts[holder], layout.point_starts[holder + 1]):
                back = 2 * layout.points[position] + ((change > 0) == (layout.point_weights[position] > 0))
                for side in range(1 + any_way):
                    if walk.blocked[back ^ side] == 0:
                        walk.blocked[back ^ side], walk.stack[top] = 1, back ^ side
                        top += 1
    for index in range(walk.starts[depth], top):
        walk.blocked[walk.stack[index]] = 0
    return top
