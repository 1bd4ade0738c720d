"""The dual simplex method on a system's linear relaxation, in steps for a branch-and-bound search.

The variables are the points, then each constraint's number of ones, tied together by one equation a constraint. Every
variable lies between two bounds, so any basis serves as a start and none has to be saved for backtracking.

Rounding in the basis inverse can slow a search but cannot mislead it. The gains only ever change by a multiple of an
explicit combination of the equations, so they score each solution the same whatever the inverse holds, and
infeasibility is read off such a combination too.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Ragged, System
from codedesign_solvers.kernels import inline, kernel

FEASIBLE, PIVOTED, INFEASIBLE, STUCK = range(4)
TOLERANCE = 1e-6
_NEGLIGIBLE = 1e-11


class Relaxation(NamedTuple):
    column_starts: np.ndarray
    column_rows: np.ndarray
    """The equations of each variable. A point has coefficient 1 in them, and a count has -1."""
    row_starts: np.ndarray
    row_points: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    gains: np.ndarray
    values: np.ndarray
    """Of the variables outside the basis, each at a bound."""
    position: np.ndarray
    """Each variable's place in the basis, or -1."""
    basis: np.ndarray
    basic_values: np.ndarray
    inverse: np.ndarray
    """Transposed: an equation a row, a place in the basis a column."""
    combination: np.ndarray
    column: np.ndarray
    ratios: np.ndarray
    candidates: np.ndarray


def columns_of(system: System) -> Ragged:
    return Ragged.of([*system.through, *((index,) for index in range(len(system.constraints)))])


def new_relaxation(system: System, columns: Ragged) -> Relaxation:
    rows = len(system.constraints)
    variables = system.length + rows
    lower, upper, gains, values, combination, ratios = np.zeros((6, variables))
    upper[: system.length], lower[system.length :], upper[system.length :] = 1, system.low, system.high
    position, candidates = np.zeros((2, variables), np.int64)
    basis, basic_values, inverse = np.zeros(rows, np.int64), np.zeros(rows), np.zeros((rows, rows))
    return Relaxation(
        *columns, *system.constraint_points, lower, upper, gains, values, position, basis, basic_values, inverse,
        combination, np.zeros(rows), ratios, candidates,
    )  # fmt: skip


@kernel
def reset(lp: Relaxation, gains: np.ndarray) -> None:
    """Start again from the basis of counts, whose inverse is exact."""
    length = len(gains)
    for point in range(length):
        lp.gains[point], lp.position[point] = gains[point], -1
        lp.values[point] = lp.upper[point] if gains[point] > 0 else lp.lower[point]
    for row in range(len(lp.basis)):
        lp.gains[length + row], lp.position[length + row], lp.basis[row] = 0, row, length + row
        for place in range(len(lp.basis)):
            lp.inverse[row, place] = 0
        lp.inverse[row, row] = -1
        ones = 0.0
        for slot in range(lp.row_starts[row], lp.row_starts[row + 1]):
            ones += lp.values[lp.row_points[slot]]
        lp.basic_values[row] = ones


@inline
def _add_column(lp: Relaxation, variable: int, amount: float, target: np.ndarray) -> None:
    """Add a multiple of a variable's column, written in the basis, to `target`."""
    if variable >= len(lp.gains) - len(lp.basis):
        amount = -amount
    for slot in range(lp.column_starts[variable], lp.column_starts[variable + 1]):
        row = np.uint64(lp.column_rows[slot])
        for place in range(len(target)):
            target[place] += amount * lp.inverse[row, place]


@kernel
def upper_bound(lp: Relaxation) -> float:
    """Put each variable outside the basis at the bound its gain favours. Return a total that no solution exceeds."""
    total = 0.0
    for variable in range(len(lp.gains)):
        gain = lp.gains[variable]
        favoured = lp.upper[variable] if gain > 0 else lp.lower[variable]
        total += gain * favoured
        if (lp.position[variable] < 0) & (lp.values[variable] != favoured):
            _add_column(lp, variable, lp.values[variable] - favoured, lp.basic_values)
            lp.values[variable] = favoured
    return total


@kernel
def pivot(lp: Relaxation) -> int:
    """Take out of the basis the variable that is farthest outside its bounds."""
    rows, variables = len(lp.basis), len(lp.gains)
    leaving_place, excess, worst = -1, 0.0, 0.0
    for place in range(rows):
        value, variable = lp.basic_values[place], lp.basis[place]
        outside = value - min(max(value, lp.lower[variable]), lp.upper[variable])
        if abs(outside) > TOLERANCE:
            norm = 0.0
            for row in range(rows):
                norm += lp.inverse[row, place] ** 2
            if outside * outside > worst * norm:
                leaving_place, excess, worst = place, outside, outside * outside / norm
    if leaving_place < 0:
        return FEASIBLE

    # The combination of equations that isolates the leaving variable, signed so that its other terms must rise.
    direction = 1.0 if excess > 0 else -1.0
    for variable in range(variables):
        lp.combination[variable] = 0
    for row in range(rows):
        weight = direction * lp.inverse[row, leaving_place]
        if abs(weight) > _NEGLIGIBLE:
            lp.combination[variables - rows + row] = -weight
            for slot in range(lp.row_starts[row], lp.row_starts[row + 1]):
                lp.combination[np.uint64(lp.row_points[slot])] += weight
    found, reach = 0, 0.0
    for variable in range(variables):
        weight = lp.combination[variable]
        helpful = lp.upper[variable] if weight > 0 else lp.lower[variable]
        reach += weight * helpful
        lp.candidates[found] = variable
        found += (lp.position[variable] < 0) & (abs(weight) > TOLERANCE) & (lp.values[variable] != helpful)
    if reach < -TOLERANCE / 2:
        return INFEASIBLE
    if not found:
        return STUCK

    entering = _entering(lp, found, abs(excess))
    step = lp.gains[entering] / lp.combination[entering]
    for variable in range(variables):
        lp.gains[variable] -= step * lp.combination[variable]
    for place in range(rows):
        lp.column[place] = 0
    _add_column(lp, entering, 1.0, lp.column)
    element, leaving = lp.column[leaving_place], lp.basis[leaving_place]
    lp.values[leaving] = lp.upper[leaving] if excess > 0 else lp.lower[leaving]
    for place in range(rows):
        lp.basic_values[place] -= excess / element * lp.column[place]
    lp.basic_values[leaving_place] = lp.values[entering] + excess / element
    for row in range(rows):
        if abs(lp.inverse[row, leaving_place]) > _NEGLIGIBLE:
            factor = lp.inverse[row, leaving_place] / element
            for place in range(rows):
                lp.inverse[row, place] -= factor * lp.column[place]
            lp.inverse[row, leaving_place] = factor
    lp.basis[leaving_place], lp.position[entering], lp.position[leaving] = entering, leaving_place, -1
    return PIVOTED


@inline
def _entering(lp: Relaxation, found: int, excess: float) -> int:
    """Return the candidate at which, taken from the cheapest up, their ranges first make up the excess: quickselect."""
    for slot in range(found):
        lp.ratios[slot] = abs(lp.gains[lp.candidates[slot]] / lp.combination[lp.candidates[slot]])
    entering = -1
    while found:
        middle = found // 2
        entering, ratio = lp.candidates[middle], lp.ratios[middle]
        cheaper, equal = 0.0, 0.0
        for slot in range(found):
            variable = lp.candidates[slot]
            span = abs(lp.combination[variable]) * (lp.upper[variable] - lp.lower[variable])
            cheaper += span if lp.ratios[slot] < ratio else 0.0
            equal += span if lp.ratios[slot] == ratio else 0.0
        look_below = cheaper >= excess - TOLERANCE / 2
        if not look_below:
            excess -= cheaper + equal
            if excess <= TOLERANCE / 2:
                break
        kept = 0
        for slot in range(found):
            other = lp.ratios[slot]
            lp.candidates[kept], lp.ratios[kept] = lp.candidates[slot], other
            kept += other < ratio if look_below else other > ratio
        found = kept
    return entering
