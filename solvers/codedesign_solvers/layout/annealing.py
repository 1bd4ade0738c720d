"""Simulated annealing on the wire length of comb-shaped buses."""

import math

import numpy as np

from codedesign_solvers.core import System
from codedesign_solvers.kernels import inline, kernel
from codedesign_solvers.layout.tuning import COLDEST, HOTTEST, MOVES_A_POINT, POINT_VISITS_A_TEMPERATURE, TEMPERATURES


def annealed_cells(system: System, cells: np.ndarray, columns: int) -> np.ndarray:
    """Improve, in place, the row and column of each point on a grid of that width."""
    sizes = np.diff(system.constraint_points.starts).astype(np.int64)
    visits_a_move = 4 * int((sizes**2).sum()) // system.length + 1
    moves = min(MOVES_A_POINT * system.length, POINT_VISITS_A_TEMPERATURE // visits_a_move)
    random = np.random.default_rng(0)
    for temperature in np.geomspace(HOTTEST, COLDEST, TEMPERATURES) * sizes.mean() * math.sqrt(columns):
        pairs = random.integers(system.length, size=(moves, 2))
        allowances = random.exponential(temperature, moves)
        _swap_points(cells, pairs, allowances, *system.constraint_points, *system.point_constraints)
    return cells


@inline
def _comb_length(cells: np.ndarray, points: np.ndarray, axis: int) -> float:
    """Return the trunk's length plus every point's distance to it, for branches along `axis` and a central trunk."""
    first = last = cells[points[0], axis]
    centre = 0.0
    for point in points:
        first, last = min(first, cells[point, axis]), max(last, cells[point, axis])
        centre += cells[point, 1 - axis]
    centre /= len(points)
    length = float(last - first)
    for point in points:
        length += abs(cells[point, 1 - axis] - centre)
    return length


@kernel
def _swap_points(
    cells: np.ndarray,
    pairs: np.ndarray,
    allowances: np.ndarray,
    starts: np.ndarray,
    points: np.ndarray,
    holder_starts: np.ndarray,
    holders: np.ndarray,
) -> None:
    """Swap each pair of points, unless that adds more wire than its allowance. Only their own buses can change.

    `cells` stays a rearrangement of itself. Lengths are floats, and the only integers are indices.
    """
    for move in range(len(pairs)):
        one, other = pairs[move, 0], pairs[move, 1]
        added = 0.0
        for sign in (-1, 1):  # measured before the swap and after it
            for point in (one, other):
                for constraint in holders[holder_starts[point] : holder_starts[point + 1]]:
                    bus = points[starts[constraint] : starts[constraint + 1]]
                    added += sign * len(bus) * min(_comb_length(cells, bus, 0), _comb_length(cells, bus, 1))
            if sign < 0 or added > allowances[move]:
                for axis in range(2):
                    cells[one, axis], cells[other, axis] = cells[other, axis], cells[one, axis]
