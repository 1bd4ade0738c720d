"""Split the search for trades into cases: at its top by symmetry, and below wherever a case takes too long."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.trade_kernel import FINISHED, FOUND, PAUSED, advance
from codedesign_solvers.distance.trade_layout import Case, Layout, Walk, walk_of

SLICE_STEPS = int(tuning.TRADE_SLICE * tuning.TRADE_STEPS_A_MILLISECOND)


class Branching(NamedTuple):
    """The moves made lead on to a move of this constraint."""

    made: tuple[int, ...]
    constraint: int


class Image(NamedTuple):
    """A symmetry keeps the moves made, and carries this move to one that is covered."""

    made: tuple[int, ...]
    move: int
    symmetry: np.ndarray


def symmetric_cases(
    layout: Layout,
    size: int,
    stabiliser: Callable[[tuple[int, ...]], np.ndarray],
    made: tuple[int, ...] = (),
    covered: np.ndarray | None = None,
) -> Iterator[Case | Branching | Image]:
    """Yield cases that hold an image of every trade, among the steps that show it.

    A move is covered once an earlier case holds an image of every trade with that move and the moves made. Then the
    same is true of its orbit under the stabiliser of the moves made.
    """
    covered = np.zeros(2 * len(layout.sizes), bool) if covered is None else covered.copy()
    if made:
        covered[[made[-1], made[-1] ^ 1]] = True  # a point moves once
    generators = stabiliser(made) if len(made) < tuning.SYMMETRIC_DEPTH else ()
    case = Case(made, tuple(np.flatnonzero(covered).tolist()))
    if not len(generators):
        yield case
        return
    walk = walk_of(layout, case, size, lines=1)
    if made and advance(layout, walk, np.array(made, np.int64), size, 1)[0] != PAUSED:
        yield case
        return
    if made:
        if not walk.progress[2]:
            return
        yield Branching(made, int(walk.lines[0, 2]))
    images = np.repeat(2 * generators, 2, axis=1) + np.arange(len(covered)) % 2

    def cover_orbits() -> Iterator[Image]:
        while (reached := covered[images] & ~covered).any():
            moves = np.flatnonzero(reached.any(axis=0))
            covered[moves] = True
            for move, number in zip(moves.tolist(), reached[:, moves].argmax(axis=0), strict=True):
                yield Image(made, move, generators[number])

    for move in walk.stack[walk.starts[len(made)] : walk.starts[len(made) + 1]].tolist():
        yield from cover_orbits()
        if not covered[move]:
            yield from symmetric_cases(layout, size, stabiliser, (*made, move), covered)
            covered[[move, move if made else move ^ 1]] = True


def run_slice(layout: Layout, walk: Walk, case: Case, size: int, steps: int) -> tuple[Walk, int, int]:
    """Return the walk, with a longer stack if it needed one, its status and the steps that it took."""
    if walk.starts[walk.progress[0] + 1] + 2 * len(walk.blocked) > len(walk.stack):
        walk = walk._replace(stack=np.tile(walk.stack, 2))
    status, left = advance(layout, walk, np.array(case.made, np.int64), size, steps)
    return walk, status, steps - left


def search_case(layout: Layout, size: int, milliseconds: float, budget: Budget, case: Case) -> tuple:
    """Search a case for a while, or until its first trade.

    Return the time, the trade or None, and the fields of the cases that are left, less what this case has already.
    """
    walk, status, steps, calls = walk_of(layout, case, size), PAUSED, 0, 0
    while status == PAUSED and (steps < milliseconds * tuning.TRADE_STEPS_A_MILLISECOND or _at_start(walk, case)):
        if calls:
            budget.check()
        walk, status, taken = run_slice(layout, walk, case, size, SLICE_STEPS)
        steps, calls = steps + taken, calls + 1
    cost = 0.04 + (steps + len(walk.blocked) + len(walk.change)) / tuning.TRADE_STEPS_A_MILLISECOND
    if status == FINISHED:
        return cost, None, []
    depth, starts, cursors = walk.progress[0], walk.starts, walk.cursors
    path = walk.stack[cursors[:depth]].tolist()
    rest: list[tuple[list[int], list[int], int]] = []
    excluded: list[int] = []
    first = case.first
    for level in range(len(case.made), depth + 1):
        following = cursors[level] + (level < depth)
        tried = walk.stack[starts[level] : following].tolist() if level else []
        if following < starts[level + 1]:
            after = first if level else int(walk.stack[following]) >> 1
            rest.append((path[len(case.made) : level], excluded + tried, after))
        excluded = excluded + tried[:-1]
        if not level and path:
            first = path[0] >> 1
    return cost, path if status == FOUND else None, rest


def _at_start(walk: Walk, case: Case) -> bool:
    depth = walk.progress[0]
    return depth <= len(case.made) and walk.cursors[depth] == walk.starts[depth]
