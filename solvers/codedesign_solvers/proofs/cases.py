"""Check a tree of cases: every pair of words closer than the claim has an image that makes one of the open cases.

The difference of two words is a set of moves: 2p if point p rises, and 2p + 1 if it falls. The tree is listed depth
first, as lines of a depth, a move and a reason. A line's case is the differences that hold its move and those of the
lines above it. A move is covered, within a case, once the case with that move added is dealt with. The reasons are:

- A constraint, which does not allow the change that the case makes. Each move that could mend it must be covered,
  or need more moves than a closer pair has.
- -1: the case is open, and left to the formula.
- -2 - i: symmetry i keeps the moves above this line, and carries this one to a move that is dealt with.
"""

import math
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, Constraint, System, progress
from codedesign_solvers.kernels import inline, kernel
from codedesign_solvers.proofs.claim import OPEN, Claim

_POINTS_A_SLICE = 50_000
_FAULTS = (None, "is out of place", "ends a case with a branch missing", "rests on a symmetry that does not apply")
_SOUND, _MISPLACED, _INCOMPLETE, _ASYMMETRIC = range(4)


class _Facts(NamedTuple):
    point_starts: np.ndarray
    points: np.ndarray
    point_weights: np.ndarray
    row_starts: np.ndarray
    rows: np.ndarray
    row_weights: np.ndarray
    span: np.ndarray
    """The difference of a constraint's greatest and least sum."""
    spacing: np.ndarray
    """What divides every difference of its sums."""
    capacity: np.ndarray
    """The most points of a plain constraint that can move one way; -1 for any other constraint."""
    family: np.ndarray
    """For each constraint; those in none have a last family, which is not counted."""
    has_pencil: np.ndarray
    """Whether the plain constraints through a point share no other."""
    symmetries: np.ndarray
    most: int
    """Moves in all."""
    most_one_way: int


class _State(NamedTuple):
    counts: np.ndarray
    """Of the rises, the falls and the covered moves."""
    path: np.ndarray
    """For each depth: the move, its reason, and the number of covered moves when it was made."""
    made: np.ndarray
    covered: np.ndarray
    trail: np.ndarray
    change: np.ndarray
    moved: np.ndarray
    family_debts: np.ndarray


def cases_fault(claim: Claim, budget: Budget) -> str | None:
    """Say what is wrong with the tree of an otherwise faultless claim, if anything."""
    if claim.cases is None:
        return None
    length, count, lines = claim.length, len(claim.constraints), claim.cases
    least, greatest = [1, 0, OPEN - len(claim.symmetries)], [length, 2 * length - 1, count - 1]
    if claim.distance is None or not all(row.sums for row in claim.constraints):
        return "a tree of cases needs a distance and constraints that allow a sum"
    if ((lines < least) | (lines > greatest)).any():
        return "the tree of cases names a move, a constraint or a symmetry that is not there"
    facts, moves = _facts(claim, claim.distance - 1, budget), 2 * length
    shapes = 3, (length + 1, 3), moves, moves, moves, count, (count, 2), (len(claim.families) + 1, 2)
    state = _State(*(np.zeros(shape, np.int64) for shape in shapes))
    lines = np.vstack([lines, np.zeros((1, 3), np.int64)])  # depth 0 ends every case
    step = 1 + _POINTS_A_SLICE // max([1, *(len(row.points) for row in claim.constraints)])
    with progress("Checking the cases", len(lines)) as advance:
        for start in range(0, len(lines), step):
            budget.check()
            fault, line = _follow(facts, state, lines[start : start + step])
            if fault:
                return f"line {start + line + 1:,} of the tree of cases {_FAULTS[fault]}"
            advance(line)
    return None


def _facts(claim: Claim, most: int, budget: Budget) -> _Facts:
    rows, system = claim.constraints, System(claim.length, tuple(claim.constraints))
    span = [row.sums[-1] - row.sums[0] for row in rows]
    spacing = [getattr(row.sums, "step", 0) or math.gcd(*(each - row.sums[0] for each in row.sums)) for row in rows]
    capacity = [min(row.high, len(row.points) - row.low) if isinstance(row, Constraint) else -1 for row in rows]
    family = np.full(len(rows), len(claim.families))
    for number, members in enumerate(claim.families):
        family[members] = number
    has_pencil = []
    for through in system.through:
        budget.check()
        lines = [rows[index].points for index in through if capacity[index] >= 0]
        others = sum(len(line) - 1 for line in lines)
        has_pencil.append(len(lines) < 2 or (others < claim.length and len(set().union(*lines)) == others + 1))
    one_weight = any(not any(span[index] for index in cover) for cover in claim.covers)
    return _Facts(
        point_starts=system.constraint_points.starts,
        points=system.constraint_points.items,
        point_weights=system.constraint_weights,
        row_starts=system.point_constraints.starts,
        rows=system.point_constraints.items,
        row_weights=system.point_weights,
        span=np.array(span, np.int64),
        spacing=np.array(spacing, np.int64),
        capacity=np.array(capacity, np.int64),
        family=family,
        has_pencil=np.array(has_pencil),
        symmetries=np.array(claim.symmetries, np.int64).reshape(-1, claim.length),
        most=most,
        most_one_way=most // 2 if one_weight else most,
    )


@inline
def _debt(facts: _Facts, state: _State, row: int, way: int) -> int:
    """Return how many more points of a plain constraint must move one way."""
    return max(0, (2 * way - 1) * state.change[row] - facts.span[row]) if facts.capacity[row] >= 0 else 0


@inline
def _make(facts: _Facts, state: _State, move: int, times: int) -> bool:
    """Make a move, or for -1 times take it back. Say whether that is more than some constraint has room for."""
    point, way, crowded = move >> 1, move & 1, False
    state.made[move] += times
    state.counts[way] += times
    for place in range(facts.row_starts[point], facts.row_starts[point + 1]):
        row = facts.rows[place]
        rises, falls = _debt(facts, state, row, 0), _debt(facts, state, row, 1)
        state.change[row] += times * (1 - 2 * way) * facts.row_weights[place]
        state.family_debts[facts.family[row], 0] += _debt(facts, state, row, 0) - rises
        state.family_debts[facts.family[row], 1] += _debt(facts, state, row, 1) - falls
        state.moved[row, way] += times
        crowded |= 0 <= facts.capacity[row] < state.moved[row, way]
    return crowded


@kernel
def _dealt_with(facts: _Facts, state: _State, move: int) -> bool:
    """Say whether a further move is covered, or in no closer pair: one move pays one debt of a family or pencil."""
    if state.covered[move] or state.made[move] or state.made[move ^ 1]:
        return True
    depth = state.counts[0] + state.counts[1]
    crowded, rises, falls = _make(facts, state, move, 1), 0, 0
    for family in range(len(state.family_debts) - 1):
        rises, falls = max(rises, state.family_debts[family, 0]), max(falls, state.family_debts[family, 1])
    for level in range(depth + 1):
        point, own_rises, own_falls = (state.path[level, 0] if level else move) >> 1, 0, 0
        if facts.has_pencil[point]:
            for place in range(facts.row_starts[point], facts.row_starts[point + 1]):
                own_rises += _debt(facts, state, facts.rows[place], 0)
                own_falls += _debt(facts, state, facts.rows[place], 1)
        rises, falls = max(rises, own_rises), max(falls, own_falls)
    rises, falls = rises + state.counts[0], falls + state.counts[1]
    _make(facts, state, move, -1)
    return crowded or rises + falls > facts.most or max(rises, falls) > facts.most_one_way


@kernel
def _complete(facts: _Facts, state: _State, row: int) -> bool:
    """Say whether a constraint must change further, and every move that could mend it is dealt with."""
    change = state.change[row]
    past_span = abs(change) > facts.span[row]
    complete = past_span or change % facts.spacing[row] != 0
    for place in range(facts.point_starts[row], facts.point_starts[row + 1]):
        for way in range(2):
            if not past_span or ((1 - 2 * way) * facts.point_weights[place] > 0) != (change > 0):
                complete &= _dealt_with(facts, state, 2 * facts.points[place] + way)
    return complete


@inline
def _cover(state: _State, move: int) -> None:
    """With no move made, swapping the two words covers the opposite move too."""
    for each in (move, move if state.counts[0] + state.counts[1] else move ^ 1):
        if not state.covered[each]:
            state.covered[each], state.trail[state.counts[2]] = 1, each
            state.counts[2] += 1


@kernel
def _follow(facts: _Facts, state: _State, lines: np.ndarray) -> tuple[int, int]:
    """Return the fault, if any, and the number of lines before it.

    Each point moves at most once, so a change is at most a constraint's total weight of 2⁶⁰, the depth at most the
    length, and the trail, which holds a move once, at most twice that.
    """
    for number in range(len(lines)):
        wanted, move, reason = lines[number, 0], lines[number, 1], lines[number, 2]
        depth = state.counts[0] + state.counts[1]
        while depth >= max(wanted, 1):
            if state.path[depth, 1] != OPEN and not _complete(facts, state, state.path[depth, 1]):
                return _INCOMPLETE, number
            while state.counts[2] > state.path[depth, 2]:
                state.counts[2] -= 1
                state.covered[state.trail[state.counts[2]]] = 0
            _make(facts, state, state.path[depth, 0], -1)
            _cover(state, state.path[depth, 0])
            depth -= 1
        if wanted == 0:
            for each in range(len(state.made)):
                if not _dealt_with(facts, state, each):
                    return _INCOMPLETE, number
        elif wanted > depth + 1 or state.made[move] or state.made[move ^ 1]:
            return _MISPLACED, number
        elif reason >= OPEN:
            _make(facts, state, move, 1)
            state.path[wanted, 0], state.path[wanted, 1], state.path[wanted, 2] = move, reason, state.counts[2]
        else:
            images = facts.symmetries[OPEN - 1 - reason]
            applies = _dealt_with(facts, state, 2 * images[move >> 1] + (move & 1))
            for above in state.path[1 : depth + 1, 0]:
                applies &= state.made[2 * images[above >> 1] + (above & 1)] == 1
            if not applies:
                return _ASYMMETRIC, number
            _cover(state, move)
    return _SOUND, len(lines)
