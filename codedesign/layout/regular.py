"""Erlanson's arrangements of arrays and nets, for any system that has that structure."""

import math
from typing import NamedTuple

import numpy as np

from codedesign.layout.routing import Arrangement, Route
from codedesign_solvers.core import System
from codedesign_solvers.structure import Grid, find_array, find_net


class Structure(NamedTuple):
    family: str
    """Either "hypercube", "net", or "array" when the sides differ."""
    degree: int
    """The number of dimensions or classes, which is the number of constraints on a point."""
    side: int
    """The longest line."""
    arrangement: Arrangement


def find_structure(system: System) -> Structure | None:
    if array := find_array(system):
        shape = array.points.shape
        family = "hypercube" if len(set(shape)) == 1 else "array"
        return Structure(family, len(shape), max(shape), _arrange_array(system, array))
    if classes := find_net(system) or _single_class(system):
        return Structure("net", len(classes), len(classes[0]), _arrange_net(system, classes))
    return None


def _single_class(system: System) -> list[list[int]] | None:
    order = len(system.constraints)
    sizes = {len(constraint.points) for constraint in system.constraints}
    is_partition = order * order == system.length and sizes == {order} and all(system.through)
    return [list(range(order))] if is_partition else None


def _arrange_array(system: System, array: Grid) -> Arrangement:
    """Axes run across and down in turn. The longest come last, since the last axes' buses overlap the most."""
    shape = array.points.shape
    longest_first = sorted(range(len(shape)), key=lambda axis: -shape[axis])
    across, down = longest_first[::2], longest_first[1::2]
    points = array.points.transpose(down + across).reshape(-1, math.prod(shape[axis] for axis in across))
    cells = np.column_stack(np.divmod(np.argsort(points, axis=None), points.shape[1]))
    routes = {line: Route(int(axis in down), 0, axis) for axis, lines in enumerate(array.lines) for line in lines}
    return Arrangement(cells, [routes[line] for line in range(len(routes))])


def _arrange_net(system: System, classes: list[list[int]]) -> Arrangement:
    """Two classes are the rows and the columns. The others' trunks lie along the bottom and the right edge in turn."""
    order = len(classes[0])
    cells = np.zeros((system.length, 2), np.int64)
    for row, line in enumerate(classes[0]):
        cells[list(system.constraints[line].points)] = [(row, column) for column in range(order)]
    for column, line in enumerate(classes[1] if len(classes) > 1 else []):
        cells[list(system.constraints[line].points), 1] = column
    routes = {
        line: Route(number if number < 2 else 1 - number % 2, order - 1, number)
        for number, lines in enumerate(classes)
        for line in lines
    }
    return Arrangement(cells, [routes[line] for line in range(len(routes))])
