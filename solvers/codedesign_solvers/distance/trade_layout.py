"""The arrays that the search for trades reads and keeps."""

import math
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Constraint, System
from codedesign_solvers.distance.tuning import SYMMETRIC_LENGTH

_NEVER = 2**40
"""More moves than there are points."""


class Layout(NamedTuple):
    """A system as the search reads it. Only plain constraints have debts and capacities."""

    point_starts: np.ndarray
    points: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    point_weights: np.ndarray
    holder_weights: np.ndarray
    span: np.ndarray
    """By how much each constraint's sum can change."""
    spacing: np.ndarray
    """What each such change is a multiple of."""
    has_gaps: np.ndarray
    capacity: np.ndarray
    """How many of each constraint's points can move in one direction."""
    family: np.ndarray
    """Each constraint's family, or the number of families if it is in none."""
    member: np.ndarray
    """For each family and then each pencil, and each point: the constraint that holds it, or one past the last."""
    has_pencil: np.ndarray
    sizes: np.ndarray
    """What each point adds to the size of a trade."""
    least_size: int
    families: int
    balanced: bool
    """Whether as many points rise as fall."""
    wide: bool


def layout_of(system: System, families: list[list[int]], sizes: np.ndarray) -> Layout:
    """The `families` are sets of disjoint plain constraints."""
    count, length, allowed = len(system.rows), system.length, system.allowed
    starts, points = system.constraint_points
    lengths, span, spacing = np.diff(starts), allowed.high - allowed.low, np.maximum(allowed.step, 1)
    for index in np.flatnonzero(allowed.step == 0):
        spacing[index] = math.gcd(*(value - int(allowed.low[index]) for value in system.rows[index].sums))
    plain = np.array([isinstance(row, Constraint) for row in system.rows], bool)
    capacity = np.where(plain, np.minimum(allowed.high, lengths - allowed.low), _NEVER)

    family_of, member = np.full(count, len(families)), np.full((len(families), length), count, np.int32)
    for number, family in enumerate(families):
        family_of[family] = number
    holder = np.repeat(np.arange(count), lengths)
    placed = family_of[holder] < len(families)
    member[family_of[holder[placed]], points[placed]] = holder[placed]
    return Layout(
        point_starts=starts,
        points=points,
        holder_starts=system.point_constraints.starts,
        holders=system.point_constraints.items,
        point_weights=system.constraint_weights if system.weighted else np.ones_like(points),
        holder_weights=system.point_weights if system.weighted else np.ones_like(points),
        span=span,
        spacing=spacing,
        has_gaps=allowed.step != 1,
        capacity=capacity,
        family=family_of,
        member=member,
        has_pencil=np.zeros(length, bool),
        sizes=sizes,
        least_size=int(sizes.min()),
        families=len(families),
        balanced=any(lengths[family].sum() == length and not span[family].any() for family in families),
        wide=not system.plain,
    )


def with_pencils(layout: Layout) -> Layout:
    """Add the table of the constraint through each two points, unless it would be large or few points have a pencil."""
    length, count, starts = len(layout.sizes), len(layout.span), layout.point_starts
    lengths = np.diff(starts) * (layout.capacity < _NEVER)
    if length > SYMMETRIC_LENGTH or lengths @ lengths > 2 * length**2:
        return layout
    through = np.full((length, length), count, np.int32)
    for size in set(lengths.tolist()):
        indices = np.flatnonzero(lengths == size)
        lines = layout.points[starts[indices, None] + np.arange(size)]
        through[lines[:, :, None], lines[:, None]] = indices[:, None, None]
    neighbours = np.bincount(layout.points, np.repeat(np.maximum(lengths - 1, 0), np.diff(starts)), length)
    has_pencil = (through < count).sum(axis=1) == neighbours + 1
    return layout._replace(member=np.vstack([layout.member, through]), has_pencil=has_pencil)


class Case(NamedTuple):
    """The trades that have the moves `made`, none that is `excluded`, and no point before `first`."""

    made: tuple[int, ...] = ()
    excluded: tuple[int, ...] = ()
    first: int = 0


class Walk(NamedTuple):
    """A search that can be resumed. Level i tries `stack[starts[i]:starts[i + 1]]` and is now at `cursors[i]`."""

    progress: np.ndarray
    """The depth, the number of nodes so far, and the number of `lines` written."""
    stack: np.ndarray
    starts: np.ndarray
    cursors: np.ndarray
    blocked: np.ndarray
    """For each move, the number of reasons against it: its point has moved, or an earlier branch covered it."""
    verdicts: np.ndarray
    """For each move, twice the node that last looked at it, plus 1 if it could be made there."""
    made: np.ndarray
    """The rises, the falls, and the size of both."""
    change: np.ndarray
    """Of each constraint's sum."""
    moved: np.ndarray
    """For each constraint and direction, the moves made."""
    owed: np.ndarray
    """For each constraint and direction, the moves that it still needs, if positive."""
    debts: np.ndarray
    """By direction: of each family, of the constraints in none, and of the pencil of each move made."""
    lines: np.ndarray
    """The depth, the last move and the constraint branched on, for each node."""


def walk_of(layout: Layout, case: Case, size: int, lines: int = 0) -> Walk:
    """Start a case. To record, there must be room for as many `lines` as one call of the kernel has steps."""
    moves, levels = 2 * len(layout.sizes), size // layout.least_size + 2
    stack, blocked, verdicts = (np.zeros(length, np.int64) for length in (4 * moves, moves, moves))
    blocked[: 2 * case.first] = blocked[list(case.excluded)] = 1
    first = case.made[:1] or 2 * np.flatnonzero(blocked[::2] == 0)
    starts, cursors = np.zeros((2, levels + 1), np.int64)
    stack[: len(first)], starts[1] = first, len(first)
    owed = np.repeat(-np.append(np.where(layout.capacity < _NEVER, layout.span, _NEVER), _NEVER), 2).reshape(-1, 2)
    progress, made = np.zeros((2, 3), np.int64)
    change, debts = np.zeros(len(owed), np.int64), np.zeros((layout.families + 1 + levels, 2), np.int64)
    state = blocked, verdicts, made, change, np.zeros_like(owed), owed, debts
    return Walk(progress, stack, starts, cursors, *state, np.empty((lines, 3), np.int64))
