"""The order in which a layered graph takes the points. No stored format depends on `narrow_order`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.diagrams.numbering_v1 import order_v1
from codedesign_solvers.structure import find_array, split

Rule = Callable[[System, Budget], tuple[list[int], int]]
"""Orders the points of one component, and bounds the number of states."""


class Ordering(NamedTuple):
    points: np.ndarray
    state_bound: int
    """Of the widest component. It runs to about the square of the true number."""

    def may_fit(self, max_states: int) -> bool:
        return self.state_bound < max_states**2


def narrow_order(component: System, budget: Budget) -> tuple[list[int], int]:
    """An array is first laid out cell by cell, which no greedy order of shuffled points matches."""
    if (grid := find_array(component, budget)) is None:
        return order_v1(component, budget)
    cells = grid.points.ravel()
    order, bound = order_v1(component.reordered(cells), budget)
    return cells[order].tolist(), bound


def order_points(system: System, budget: Budget, rule: Rule = narrow_order) -> Ordering:
    """Take the components one after another, and the free points last."""
    if (parts := split(system, budget)) is None:
        return Ordering(np.arange(system.length), 0)
    orders = {component: rule(component, budget) for component in {component for _, component in parts.components}}
    points = [own[index] for own, component in parts.components for index in orders[component][0]]
    return Ordering(np.array(points + parts.free, np.int64), max((bound for _, bound in orders.values()), default=0))
