"""A system's linear relaxation, and bounds from it that rounding cannot make too low.

The variables are the points, then each constraint's sum, tied together by one equation a constraint. Every variable
lies between two bounds, so any basis serves as a start and none has to be saved for backtracking.

Rounding in the basis inverse can slow a search but cannot mislead it. The gains only ever change by a multiple of an
explicit combination of the equations, so they score each solution the same whatever the inverse holds, but for the
rounding of those changes themselves. That is at most `rounding` times the `mass`, which every bound includes.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import System
from codedesign_solvers.kernels import helper
from codedesign_solvers.optimum.propagation import Terms
from codedesign_solvers.optimum.tuning import STEPS_A_REFRESH

_BLOCK = 256  # a sum in blocks has far less rounding at worst


class Relaxation(NamedTuple):
    rows: Terms
    columns: Terms
    """The points' coefficients, scaled so that an equation's largest is from 1/2 to 1. A sum's own is -1."""
    units: np.ndarray
    """What a weight of 1 became in each equation."""
    sizes: np.ndarray
    """The most that the sizes of an equation's terms can add up to."""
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
    norms: np.ndarray
    """The squared length of each of those columns."""
    combination: np.ndarray
    column: np.ndarray
    ratios: np.ndarray
    candidates: np.ndarray
    mass: np.ndarray
    """One number: the sizes of all the terms that went into the gains, added up."""
    rounding: float
    """Twice the unit roundoff, for each operation that one term can pass through on its way into a bound."""


class Layout:
    """The part of a relaxation that no search changes. No constraint may be contradictory or without points."""

    def __init__(self, system: System, terms: tuple[Terms, Terms]) -> None:
        rows, columns = terms
        self._length, self._allowed = system.length, system.allowed
        self._units = 2.0 ** -np.ceil(np.log2(np.abs(rows.weights[rows.starts[:-1]])))
        self._rows = rows._replace(weights=rows.weights * self._units.repeat(np.diff(rows.starts)))
        self._columns = columns._replace(weights=columns.weights * self._units[columns.indices])
        self._sizes = 2.0 * np.bincount(columns.indices, np.abs(self._columns.weights), len(system.rows))
        variables, degree = system.length + len(system.rows), int(np.diff(columns.starts).max())
        self._rounding = 2.0**-52 * (STEPS_A_REFRESH + degree + min(variables, _BLOCK) + variables // _BLOCK + 8)

    def relaxation(self) -> Relaxation:
        length, rows = self._length, len(self._units)
        lower, upper, gains, values, combination, ratios = np.zeros((6, length + rows))
        upper[:length] = 1
        lower[length:], upper[length:] = self._allowed.low * self._units, self._allowed.high * self._units
        position, candidates = np.zeros(length + rows, np.int64), np.zeros(length + rows, np.uint32)
        basic_values, norms, column = np.zeros((3, rows))
        return Relaxation(
            self._rows, self._columns, self._units, self._sizes, lower, upper, gains, values, position,
            np.zeros(rows, np.uint32), basic_values, np.zeros((rows, rows)), norms, combination, column, ratios,
            candidates, np.zeros(1), self._rounding,
        )  # fmt: skip


@helper
def reset(lp: Relaxation, gains: np.ndarray) -> None:
    """Start again from the basis of sums, whose inverse is exact. `refresh` must follow."""
    length = len(gains)
    for point in range(length):
        lp.position[point], lp.values[point] = -1, lp.upper[point] if gains[point] > 0 else lp.lower[point]
    for row in range(len(lp.basis)):
        lp.gains[length + row], lp.position[length + row], lp.basis[row] = 0, row, length + row
        for place in range(len(lp.basis)):
            lp.inverse[row, place] = 0
        lp.inverse[row, row], lp.norms[row] = -1, 1
        total = 0.0
        for slot in range(lp.rows.starts[row], lp.rows.starts[row + 1]):
            total += lp.rows.weights[slot] * lp.values[lp.rows.indices[slot]]
        lp.basic_values[row] = total


@helper
def refresh(lp: Relaxation, gains: np.ndarray, direction: np.ndarray, tilt: float) -> None:
    """Shed rounding: work the points' gains out anew from the multipliers, which are the gains of the sums.

    The gains are tilted along a direction with entries from -1 to 1, which keeps the simplex method from cycling.
    """
    mass = 0.0
    for point in range(len(gains)):
        lp.gains[point] = gains[point] + tilt * direction[point]
        mass += abs(gains[point]) + tilt
    for row in range(len(lp.basis)):
        multiplier, lp.gains[len(gains) + row] = lp.gains[len(gains) + row], 0
        if lp.position[len(gains) + row] < 0:
            mass += add_equation(lp, row, -multiplier, lp.gains)
    lp.mass[0] = mass


@helper
def add_equation(lp: Relaxation, row: int, amount: float, target: np.ndarray) -> float:
    """Add a multiple of an equation to a number for each variable, and return the size of what was added."""
    target[len(target) - len(lp.basis) + row] -= amount
    for slot in range(lp.rows.starts[row], lp.rows.starts[row + 1]):
        target[lp.rows.indices[slot]] += amount * lp.rows.weights[slot]
    return abs(amount) * lp.sizes[row]


@helper
def add_column(lp: Relaxation, variable: int, amount: float, target: np.ndarray) -> None:
    """Add a multiple of a variable's column, written in the basis, to `target`."""
    own_row = variable - len(lp.gains) + len(lp.basis)
    if own_row >= 0:
        for place in range(len(target)):
            target[place] -= amount * lp.inverse[own_row, place]
        return
    for slot in range(lp.columns.starts[variable], lp.columns.starts[variable + 1]):
        row, multiple = lp.columns.indices[slot], amount * lp.columns.weights[slot]
        for place in range(len(target)):
            target[place] += multiple * lp.inverse[row, place]


@helper
def upper_bound(lp: Relaxation) -> float:
    """Put each variable outside the basis at the bound its gain favours. Return a tilted total that none exceeds."""
    total = lp.rounding * lp.mass[0]
    for first in range(0, len(lp.gains), _BLOCK):
        block = 0.0
        for variable in range(np.uint64(first), np.uint64(min(first + _BLOCK, len(lp.gains)))):
            gain = lp.gains[variable]
            favoured = lp.upper[variable] if gain > 0 else lp.lower[variable]
            block += gain * favoured
            if (lp.position[variable] < 0) & (lp.values[variable] != favoured):
                add_column(lp, np.int64(variable), lp.values[variable] - favoured, lp.basic_values)
                lp.values[variable] = favoured
        total += block
    return total


@helper
def is_one(lp: Relaxation, point: int) -> bool:
    """Round a point. One that is fixed has its own value, whatever the basis says."""
    value = lp.values[point] if lp.position[point] < 0 else lp.basic_values[lp.position[point]]
    return lp.lower[point] > 0 or (value > 0.5 and lp.upper[point] > 0)
