"""Place and route a system that has no regular structure."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.sparse import block_array, csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from codedesign.layout.formulas import Style
from codedesign.layout.routing import Arrangement, Route, Wiring, assign_tracks
from codedesign.support.errors import TooLarge
from codedesign_solvers.core import System, progress
from codedesign_solvers.layout import annealed_cells

MAX_PLACED_INCIDENCES = 2**20


def place_and_route(system: System, style: Style) -> Wiring:
    """Route a few placements and return the one of least area. The same system always gives the same result."""
    if sum(len(constraint.points) for constraint in system.constraints) > MAX_PLACED_INCIDENCES:
        raise TooLarge(
            f"an irregular code is placed only if its constraints hold {MAX_PLACED_INCIDENCES:,} points or fewer"
        )
    wirings = []
    with progress("Placing nodes") as advance:
        for cells in _placements(system):
            wirings.append(assign_tracks(system, Arrangement(cells, _shortest_routes(system, cells)), style))
            wirings = [min(wirings, key=lambda wiring: math.prod(wiring.size))]
            advance(1)
    return wirings[0]


def _placements(system: System) -> Iterator[np.ndarray]:
    """Yield the points as they are numbered, then in an order that keeps neighbours close, then annealed."""
    columns = math.isqrt(system.length - 1) + 1
    grid = np.column_stack(np.divmod(np.arange(system.length), columns))
    yield grid
    starts, points = system.constraint_points
    if not len(points):
        return
    incidence = csr_array((np.ones(len(points), bool), points, starts), shape=(len(starts) - 1, system.length))
    order = reverse_cuthill_mckee(block_array([[None, incidence.T], [incidence, None]], format="csr"), True)
    snake = np.where(grid[:, :1] % 2, [0, columns - 1] + grid * [1, -1], grid)
    cells = snake[np.argsort(order[order < system.length])]
    yield cells
    yield annealed_cells(system, cells.copy(), columns)


def _shortest_routes(system: System, cells: np.ndarray) -> list[Route]:
    """Give each bus the shorter of its two combs; equal ones alternate."""
    positions = cells.tolist()
    routes = []
    for index, constraint in enumerate(system.constraints):
        lines = [sorted(positions[point][axis] for point in constraint.points) for axis in (0, 1)]
        options = []
        for axis in (index % 2, 1 - index % 2):
            trunk = lines[1 - axis][(len(constraint.points) - 1) // 2]
            span = lines[axis][-1] - lines[axis][0]
            # One straight bus is always best; otherwise the branches reach from each point to the trunk.
            length = span and span + sum(abs(line - trunk - 0.5) for line in lines[1 - axis])
            options.append((length, Route(axis, trunk)))
        routes.append(min(options, key=lambda option: option[0])[1])
    return routes
