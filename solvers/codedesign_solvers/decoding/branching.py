"""Branch and bound on the linear relaxation, for the words that sweeps leave open."""

import numpy as np

from codedesign_solvers.decoding.relaxation import (
    FEASIBLE,
    INFEASIBLE,
    STUCK,
    TOLERANCE,
    Relaxation,
    pivot,
    reset,
    upper_bound,
)
from codedesign_solvers.decoding.tuning import FIRST_ALLOWANCE, STEPS_A_BASIS
from codedesign_solvers.kernels import inline, kernel

PRECISION = 1e-12
"""Totals that differ by less than this much a point count as equal, where the largest gain is 1."""
_LEAN = TOLERANCE / 10  # enough to choose among equal fractions

SEARCH = np.dtype(
    [(name, np.int64) for name in ("row", "steps", "steps_to_reset", "depth")]
    + [(name, np.float64) for name in ("best", "rival", "root_bound", "allowance")]
)
"""What a search remembers between slices. All zeros is the start."""


@kernel
def branch_and_bound(
    lp: Relaxation,
    searches: np.ndarray,
    trail: np.ndarray,
    gains: np.ndarray,
    directions: np.ndarray,
    margins: np.ndarray,
    challenge: bool,
    limit: int,
    steps: int,
    optima: tuple,
) -> None:
    """Take `steps` steps through the unfinished rows of `gains`, and at most `limit` on each.

    `trail` lists the fixed points: p while its other value is still to be tried, and ~p after that. A node is dropped
    when its bound beats the best solution by no more than the row's margin, or lies more than the allowance below the
    root's bound. A pass that ends with a solution within the allowance has therefore seen every better one; any other
    pass is repeated with a larger allowance.

    `rival` bounds the other solutions in all that the pass has dropped, and a row is marked as tied unless that rules
    a tie out. With `challenge` the words hold solutions already, and the first better one ends a row. Only a free point
    is ever fixed, so the trail holds each at most once. Steps stop at `limit`, which is at most 2⁶².
    """
    search, length = searches[0], len(trail)
    words, found, finished, tied = optima
    tolerance = 2 * PRECISION * length
    for _ in range(steps):
        if not search.steps:
            while search.row < len(gains) and finished[search.row]:
                search.row += 1
            if search.row == len(gains):
                return
            search.best, search.root_bound, search.allowance = -np.inf, -np.inf, FIRST_ALLOWANCE
            search.steps_to_reset, search.rival = 0, -np.inf
            if challenge:
                search.best = 0
                for point in range(length):
                    search.best += gains[search.row, point] * words[search.row, point]
        row = search.row
        if search.steps_to_reset <= 0:
            reset(lp, gains[row])
            search.steps_to_reset = STEPS_A_BASIS + 50 * len(lp.basis)
        search.steps += 1
        search.steps_to_reset -= 1

        bound, floor = upper_bound(lp), search.root_bound - search.allowance
        room = bound - max(search.best + margins[row], floor)
        outcome = pivot(lp) if room > 0 else INFEASIBLE
        if room <= 0:
            close = found[row] and bound >= search.best - tolerance
            search.rival = max(search.rival, bound - _least_loss(lp, words[row]) if close else bound)
        if outcome == FEASIBLE:
            search.root_bound = max(search.root_bound, bound)
            place = _most_fractional(lp, directions[row])
            if place >= 0:
                search.depth, cheapest = _branch(lp, trail, search.depth, place, room, directions[row])
                search.rival = max(search.rival, bound - cheapest)
            else:  # the next step drops this node by its bound
                total = _whole_total(lp, gains[row])
                if total > search.best:
                    search.rival, search.best = max(search.rival, search.best), total
                    found[row], finished[row] = True, challenge
                    for point in range(length):
                        words[row, point] = _is_one(lp, point)
                else:
                    outcome = STUCK
        if outcome == STUCK:
            search.steps_to_reset = 0
        elif outcome == INFEASIBLE:
            search.depth = _backtrack(lp, trail, search.depth)
            if not search.depth:
                finished[row] = search.best + margins[row] >= floor or floor == -np.inf
                tied[row] = found[row] and search.rival >= search.best - tolerance
                search.allowance, search.rival = 2 * search.allowance, -np.inf
                if search.allowance > length / 4:
                    search.allowance = np.inf
        if finished[row] or search.steps >= limit:
            for point in range(length):
                lp.lower[point], lp.upper[point] = 0, 1
            search.row, search.steps, search.depth = row + 1, 0, 0


@inline
def _most_fractional(lp: Relaxation, direction: np.ndarray) -> int:
    chosen, nearest = -1, 0.5 - 2 * TOLERANCE
    for place in range(len(lp.basis)):
        if lp.basis[place] < len(direction):
            distance = abs(lp.basic_values[place] + _LEAN * direction[lp.basis[place]] - 0.5)
            if distance < nearest:
                chosen, nearest = place, distance
    return chosen


@inline
def _branch(
    lp: Relaxation, trail: np.ndarray, depth: int, place: int, room: float, direction: np.ndarray
) -> tuple[int, float]:
    """Fix the points whose other value costs more than the room that is left, then round the point at `place`.

    Return the new depth, and the least of those costs.
    """
    chosen, cheapest = lp.basis[place], np.inf
    for point in range(len(trail)):
        if abs(lp.gains[point]) >= room and lp.lower[point] != lp.upper[point] and point != chosen:
            lp.lower[point] = lp.upper[point] = lp.gains[point] > 0
            trail[depth] = ~point
            depth, cheapest = depth + 1, min(cheapest, abs(lp.gains[point]))
    lp.lower[chosen] = lp.upper[chosen] = lp.basic_values[place] + _LEAN * direction[chosen] > 0.5
    trail[depth] = chosen
    return depth + 1, cheapest


@kernel
def _least_loss(lp: Relaxation, word: np.ndarray) -> float:
    """Return an amount by which each solution of the node, but for `word`, falls short of the node's bound.

    The variables outside the basis decide the rest. So if they give `word`, any other moves one of them by 1 or more.
    """
    least = np.inf
    for variable in range(len(lp.gains)):
        if variable < len(word) and _is_one(lp, variable) != word[variable]:
            return 0.0
        if lp.position[variable] < 0 and lp.lower[variable] != lp.upper[variable]:
            least = min(least, abs(lp.gains[variable]))
    return least


@inline
def _backtrack(lp: Relaxation, trail: np.ndarray, depth: int) -> int:
    while depth and trail[depth - 1] < 0:
        depth -= 1
        lp.lower[~trail[depth]], lp.upper[~trail[depth]] = 0, 1
    if depth:
        point = trail[depth - 1]
        lp.lower[point] = lp.upper[point] = 1 - lp.lower[point]
        trail[depth - 1] = ~point
    return depth


@inline
def _is_one(lp: Relaxation, point: int) -> bool:
    return (lp.values[point] if lp.position[point] < 0 else lp.basic_values[lp.position[point]]) > 0.5


@kernel
def _whole_total(lp: Relaxation, gains: np.ndarray) -> float:
    """Return the total of the rounded point, or minus infinity if a count in integers shows it is no solution."""
    for row in range(len(lp.basis)):
        ones = 0
        for slot in range(lp.row_starts[row], lp.row_starts[row + 1]):
            ones += _is_one(lp, lp.row_points[slot])
        if not lp.lower[len(gains) + row] <= ones <= lp.upper[len(gains) + row]:
            return -np.inf
    total = 0.0
    for point in range(len(gains)):
        total += gains[point] * _is_one(lp, point)
    return total
