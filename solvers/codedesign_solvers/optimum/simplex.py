"""A step of the dual simplex method, with steepest-edge pricing and a ratio test that flips bounds."""

from codedesign_solvers.kernels import helper
from codedesign_solvers.optimum.relaxation import Relaxation, add_column, add_equation

FEASIBLE, PIVOTED, INFEASIBLE, STUCK = range(4)
TOLERANCE = 1e-6
_NEGLIGIBLE = 1e-11


@helper
def pivot(lp: Relaxation) -> int:
    """Take out of the basis the variable that is farthest outside its bounds.

    `INFEASIBLE` is read off an explicit combination of the equations that no values can bring up to zero, by more than
    its rounding could explain. Only `PIVOTED` changes the gains.
    """
    rows, variables = len(lp.basis), len(lp.gains)
    leaving_place, excess, worst = -1, 0.0, 0.0
    for place in range(rows):
        value, variable = lp.basic_values[place], lp.basis[place]
        outside = value - min(max(value, lp.lower[variable]), lp.upper[variable])
        if abs(outside) > TOLERANCE and outside * outside > worst * lp.norms[place]:
            leaving_place, excess, worst = place, outside, outside * outside / max(lp.norms[place], TOLERANCE)
    if leaving_place < 0:
        return FEASIBLE

    # The combination of equations that isolates the leaving variable, signed so that its other terms must rise.
    direction, size = 1.0 if excess > 0 else -1.0, 0.0
    for variable in range(variables):
        lp.combination[variable] = 0
    for row in range(rows):
        weight = direction * lp.inverse[row, leaving_place]
        if abs(weight) > _NEGLIGIBLE:
            size += add_equation(lp, row, weight, lp.combination)
    found, reach = 0, 0.0
    for variable in range(variables):
        weight = lp.combination[variable]
        helpful = lp.upper[variable] if weight > 0 else lp.lower[variable]
        reach += weight * helpful
        lp.candidates[found] = variable
        found += (lp.position[variable] < 0) & (abs(weight) > TOLERANCE) & (lp.values[variable] != helpful)
    if reach < -TOLERANCE / 2 - size * variables * 2.0**-51:
        return INFEASIBLE
    if not found:
        return STUCK

    entering = _entering(lp, found, abs(excess))
    for place in range(rows):
        lp.column[place] = 0
    add_column(lp, entering, 1.0, lp.column)
    if not abs(lp.column[leaving_place]) > TOLERANCE / 2:
        return STUCK
    step = lp.gains[entering] / lp.combination[entering]
    for variable in range(variables):
        lp.gains[variable] -= step * lp.combination[variable]
    lp.mass[0] += abs(step) * size
    _exchange(lp, entering, leaving_place, excess)
    return PIVOTED


@helper
def _exchange(lp: Relaxation, entering: int, leaving_place: int, excess: float) -> None:
    element, leaving, norm = lp.column[leaving_place], lp.basis[leaving_place], 0.0
    lp.values[leaving] = lp.upper[leaving] if excess > 0 else lp.lower[leaving]
    for place in range(len(lp.basis)):
        lp.basic_values[place] -= excess / element * lp.column[place]
    lp.basic_values[leaving_place] = lp.values[entering] + excess / element
    for row in range(len(lp.basis)):
        if abs(lp.inverse[row, leaving_place]) > _NEGLIGIBLE:
            factor = lp.inverse[row, leaving_place] / element
            for place in range(len(lp.basis)):
                before, change = lp.inverse[row, place], factor * lp.column[place]
                lp.inverse[row, place] = before - change
                lp.norms[place] += change * (change - 2 * before)
            lp.inverse[row, leaving_place] = factor
            norm += factor * factor
    lp.norms[leaving_place] = norm
    lp.basis[leaving_place], lp.position[entering], lp.position[leaving] = entering, leaving_place, -1


@helper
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
