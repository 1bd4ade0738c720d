"""Choose a listing engine from a system's structure. The clock plays no part, so the order is repeatable."""

import contextlib
from collections.abc import Iterator

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System, TooLarge
from codedesign_solvers.diagrams import LayeredGraph, point_order, priced, walk
from codedesign_solvers.listing.backtracking import Backtracker
from codedesign_solvers.listing.jobs import Lister, TreeSearch
from codedesign_solvers.listing.join_plan import plan_join
from codedesign_solvers.listing.joining import Joiner
from codedesign_solvers.listing.lattice import MAX_LENGTH, LatticeLister
from codedesign_solvers.structure import find_array, narrowed, split

QUICK_STEPS = 1e7
"""A join of this size ends before a lattice would be ready."""
FEW_STATES, _MANY_STATES = 2**19, 2**22
_MAX_LAYERS = 4096


class _Walker(Lister):
    """Walks the layered graph. An array is taken cell by cell, which no greedy order of shuffled points matches."""

    def __init__(self, system: System, budget: Budget) -> None:
        grid = find_array(system)
        cells = grid.points.ravel() if grid else np.arange(system.length)
        system = system.reordered(cells) if grid else system
        if is_algebraic(system) and not may_be_narrow(system, FEW_STATES):
            raise TooLarge("the layered graph would be too wide")
        self._graph = LayeredGraph(system, FEW_STATES if is_algebraic(system) else _MANY_STATES, budget)
        self._graph.order = cells[self._graph.order]

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        for batch in walk(self._graph):
            budget.check()
            yield batch


def is_algebraic(system: System) -> bool:
    """Say whether the lattice and the join apply."""
    return system.exact and system.length <= MAX_LENGTH and any(len(c.points) > 1 for c in system.constraints)


def may_be_narrow(system: System, max_states: int) -> bool:
    """Say whether a layered graph is worth trying. The bound on its states runs to about the square of their number."""
    parts, ceiling = split(system), max_states**2
    return not parts or all(priced(part, point_order(part), ceiling)[0] < ceiling for _, part in parts.components)


def choose_lister(system: System, budget: Budget = UNLIMITED) -> Lister:
    system = narrowed(system)
    plan = plan_join(system) if is_algebraic(system) else None
    with contextlib.suppress(TooLarge):
        if plan and plan.steps <= QUICK_STEPS:
            return Joiner(plan)
    with contextlib.suppress(TooLarge):
        if system.length <= _MAX_LAYERS:
            return _Walker(system, budget)
    search = tree_search(system)
    with contextlib.suppress(TooLarge):
        if plan and not search.seems_within(plan.steps, budget):
            return Joiner(plan)
    return search


def tree_search(system: System) -> TreeSearch:
    """Return the lattice search or the backtracker."""
    if is_algebraic(system):
        # Where one point decides a whole constraint, propagation prunes better than norms do.
        slack = [min(low, len(points) - low) for points, low, _ in system.constraints if len(points) > 1]
        with contextlib.suppress(TooLarge):
            if np.median(slack) > 1:
                return LatticeLister(system)
    return Backtracker(system)


def batches(system: System, budget: Budget = UNLIMITED) -> Iterator[np.ndarray]:
    """Yield all solutions packed, with a batch, perhaps an empty one, after each slice of work."""
    lister = choose_lister(system, budget)
    for part in range(lister.parts):
        yield from lister.words(part, budget)
