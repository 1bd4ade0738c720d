"""Which point to branch on. No choice changes an answer."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.kernels import helper, next_allowed
from codedesign_solvers.optimum.propagation import Node, is_free, points_of
from codedesign_solvers.optimum.relaxation import Relaxation, is_one
from codedesign_solvers.optimum.simplex import TOLERANCE

LEAN = TOLERANCE / 10
"""Enough of a point's direction to choose among equal fractions."""
NONE_BROKEN, PARITY_BROKEN = -1, -2


class History(NamedTuple):
    """Pseudocosts: how far the bound fell, for each unit that a branch moved a point to 0 or to 1."""

    falls: np.ndarray
    tries: np.ndarray
    """A row for each point, and a last one for all together."""
    bounds: np.ndarray
    fractions: np.ndarray
    """For each point that is branched on now, the bound and its value before that."""


def new_history(length: int) -> History:
    return History(*np.zeros((2, length + 1, 2)), *np.zeros((2, length)))


@helper
def learn(history: History, point: int, value: int, bound: float) -> None:
    distance, fall = abs(value - history.fractions[point]), history.bounds[point] - bound
    if distance > TOLERANCE and 0 <= fall < np.inf:
        for row in (point, len(history.bounds)):
            history.falls[row, value] += fall / max(distance, 0.01)
            history.tries[row, value] += 1


@helper
def expected_fall(history: History, point: int, value: int) -> float:
    usual = (history.falls[-1, value] + TOLERANCE) / (history.tries[-1, value] + 1)
    return (history.falls[point, value] + usual) / (history.tries[point, value] + 1)


@helper
def fractional_point(lp: Relaxation, history: History, direction: np.ndarray) -> int:
    """Return the free point with a fractional value whose two branches promise the greatest falls, or -1."""
    chosen, best = -1, 0.0
    for place in range(len(lp.basis)):
        point, value = lp.basis[place], lp.basic_values[place]
        if point < len(direction) and 2 * TOLERANCE < value < 1 - 2 * TOLERANCE and lp.lower[point] < lp.upper[point]:
            value += LEAN * direction[point]
            score = value * expected_fall(history, point, 0) * (1 - value) * expected_fall(history, point, 1)
            if score > best:
                chosen, best = point, score
    return chosen


@helper
def broken_row(node: Node, lp: Relaxation) -> int:
    """Check the rounded point in integers. Return the broken constraint with the least reach left, unless it only
    asks for a parity, where elimination sees more than any one constraint does.
    """
    chosen, narrowest = NONE_BROKEN, 2**62
    for row in range(len(node.least)):
        total = 0
        for slot in range(node.rows.starts[row], node.rows.starts[row + 1]):
            total += node.rows.weights[slot] * is_one(lp, node.rows.indices[slot])
        if next_allowed(node.allowed, row, total) != total:
            if node.allowed.step[row] == 2 and node.allowed.low[row] < total < node.allowed.high[row]:
                chosen = chosen if chosen >= 0 else PARITY_BROKEN
            elif node.most[row] - node.least[row] < narrowest:
                chosen, narrowest = row, node.most[row] - node.least[row]
    return chosen


@helper
def firmest_point(node: Node, lp: Relaxation, row: int) -> int:
    """Return the free point whose other value costs most, in this constraint if it is one; or -1 if none is free."""
    chosen, most = -1, 0.0
    first, size = points_of(node, row)
    for place in range(size):
        point = node.rows.indices[first + place] if row >= 0 else place
        if is_free(node, point) and (chosen < 0 or abs(lp.gains[point]) > most):
            chosen, most = point, abs(lp.gains[point])
    return chosen
