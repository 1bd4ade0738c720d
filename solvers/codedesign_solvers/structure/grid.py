"""Recognise arrays and nets from their constraints alone, whatever the order of points and constraints."""

import math
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System


class Grid(NamedTuple):
    """Points laid out in an array, so that every line along every axis is a constraint."""

    points: np.ndarray
    """The point in each cell."""
    lines: tuple[tuple[int, ...], ...]
    """For each axis, the indices of the constraints that run along it, in the array's order."""


def find_array(system: System, budget: Budget = UNLIMITED) -> Grid | None:
    """Return the array, of any dimension, whose axis-parallel lines are exactly the constraints.

    Bounds are not compared. Repeated constraints hide the array: pass `system.distinct()`.
    """
    budget.afford(system.reading_seconds)
    if (
        system.weighted
        or not system.length
        or len({len(holders) for holders in system.through}) != 1
        or not system.through[0]
    ):
        return None
    axes = [system.rows[index].points for index in reversed(system.through[0])]
    shape = tuple(map(len, axes))
    if math.prod(shape) != system.length or len(shape) > 32:
        return None
    # In an array, a point off the axes takes each coordinate from its neighbours that are a step nearer to point 0.
    coordinates = np.zeros((system.length, len(shape)), np.int64)
    for axis, points in enumerate(axes):
        coordinates[list(points), axis] = range(len(points))
    frontier = {point for points in axes for point in points}
    placed, walked = set(frontier), set(system.through[0])
    while frontier:
        budget.afford(system.reading_seconds / 2)
        reached: list[int] = []
        nearer: list[int] = []
        for point in frontier:
            for index in set(system.through[point]) - walked:
                walked.add(index)
                farther = [other for other in system.rows[index].points if other not in placed]
                reached += farther
                nearer += [point] * len(farther)
        np.maximum.at(coordinates, reached, coordinates[nearer])
        placed |= (frontier := set(reached))
    cells = np.full(shape, -1)
    cells[tuple(coordinates.T)] = np.arange(system.length)
    return _as_grid(system, cells)


def find_net(system: System) -> list[list[int]] | None:
    """Return the parallel classes, as constraint indices, if the constraints are a net of two or more classes.

    Bounds are not compared. Repeated constraints hide the net: pass `system.distinct()`.
    """
    order = math.isqrt(system.length)
    if (
        system.weighted
        or order < 2
        or order * order != system.length
        or any(len(c.points) != order for c in system.rows)
    ):
        return None
    class_count = len(system.through[0])
    if class_count < 2 or len(system.rows) != class_count * order:
        return None
    classes, line_of = [], np.full((class_count, system.length), -1)
    for number, first in enumerate(system.through[0]):
        crossing = {index for point in system.rows[first].points for index in system.through[point]}
        classes.append([first, *(index for index in range(len(system.rows)) if index not in crossing)])
        for position, index in enumerate(classes[-1]):
            line_of[number, list(system.rows[index].points)] = position
        if len(classes[-1]) != order or line_of[number].min() < 0:
            return None
        if any(np.bincount(earlier * order + line_of[number]).max() > 1 for earlier in line_of[:number]):
            return None
    return classes


def _as_grid(system: System, cells: np.ndarray) -> Grid | None:
    index_of = {constraint.points: index for index, constraint in enumerate(system.rows)}
    lines = []
    for axis, side in enumerate(cells.shape):
        along = np.sort(np.moveaxis(cells, axis, -1).reshape(-1, side), axis=1)
        lines.append(tuple(index_of.get(tuple(points), -1) for points in along.tolist()))
    found = sorted(index for along_axis in lines for index in along_axis)
    return Grid(cells, tuple(lines)) if found == list(range(len(system.rows))) else None
