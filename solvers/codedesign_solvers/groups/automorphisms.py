"""The symmetry group of a system: in closed form for arrays, and otherwise from BLISS."""

import math
from collections import defaultdict
from itertools import pairwise

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, InvalidInput, Sums, System
from codedesign_solvers.groups.incidence import IncidenceGraph, Symmetry, comparable, shuffles
from codedesign_solvers.structure import Grid, find_array, find_net, is_disjoint


def symmetry_group(system: System, axis_swaps: bool = True, budget: Budget = UNLIMITED) -> Symmetry:
    """Return the permutations that keep the constraints; without `axis_swaps`, those that keep each direction too."""
    system = comparable(system)
    grid = find_array(system, budget)
    if grid is not None:
        bounds = [{system.rows[index].sums for index in lines} for lines in grid.lines]
        if all(len(along_axis) == 1 for along_axis in bounds):
            return _array_group(grid, [along_axis.pop() for along_axis in bounds], axis_swaps)
    return incidence_graph(system, axis_swaps, budget).symmetry()


def incidence_graph(system: System, axis_swaps: bool, budget: Budget = UNLIMITED) -> IncidenceGraph:
    """Return the graph whose automorphisms are that group. The system has no repeats."""
    if axis_swaps or is_disjoint(system):
        return IncidenceGraph(system, budget)
    grid = find_array(system, budget)
    directions = find_net(system) if grid is None else grid.lines
    if directions is None:
        raise InvalidInput("only arrays and nets have axes to keep; for another subgroup, give its generators as group")
    direction_of = {index: direction for direction, lines in enumerate(directions) for index in lines}
    return IncidenceGraph(system, budget, [direction_of[index] for index in range(len(direction_of))])


def _array_group(grid: Grid, bounds: list[Sums], axis_swaps: bool) -> Symmetry:
    """An automorphism of a Hamming graph permutes the layers along each axis, and the axes that are alike."""
    cells, order, generators = grid.points, 1, []
    alike = defaultdict(list)
    for axis, side in enumerate(cells.shape):
        order *= math.factorial(side)
        generators += shuffles(np.moveaxis(cells, axis, 0), cells.size)
        if axis_swaps and side > 1:
            alike[side, bounds[axis]].append(axis)
    for axes in alike.values():
        order *= math.factorial(len(axes))
        for first, second in pairwise(axes):
            generators.append(np.empty(cells.size, np.int64))
            generators[-1][cells] = cells.swapaxes(first, second)
    return Symmetry(order, np.array(generators, np.int64).reshape(-1, cells.size))
