"""A node of the search: the points that are fixed, and what the constraints then force. All of it is in integers."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, AllowedSums, System
from codedesign_solvers.kernels import helper, lean_kernel, next_allowed
from codedesign_solvers.optimum.parities import CONFLICT, Parities, eliminate, forced_value, parities_of

FREE = -1
_CURSOR = np.dtype([(name, np.int64) for name in ("depth", "checked", "assumed")])


class Terms(NamedTuple):
    """A sparse matrix. Its indices are unsigned, which spares kernels the test for negative ones."""

    starts: np.ndarray
    indices: np.ndarray
    weights: np.ndarray


def terms_of(system: System) -> tuple[Terms, Terms]:
    """Return the weights by constraint, with the largest in size first, and by point."""
    (starts, points), weights = system.constraint_points, system.constraint_weights
    rows = np.repeat(np.arange(len(system.rows), dtype=np.uint32), np.diff(starts))
    by_size = np.lexsort((-np.abs(weights), rows)) if system.weighted else slice(None)
    by_point = np.argsort(points, kind="stable")
    point_starts = np.searchsorted(points[by_point], np.arange(system.length + 1))
    return (
        Terms(starts.astype(np.uint32), points[by_size].astype(np.uint32), weights[by_size]),
        Terms(point_starts.astype(np.uint32), rows[by_point], weights[by_point]),
    )


class Node(NamedTuple):
    rows: Terms
    columns: Terms
    allowed: AllowedSums
    parities: Parities
    lower: np.ndarray
    upper: np.ndarray
    """The bounds of each point, equal once it is fixed. The relaxation shares them, and keeps its own after them."""
    least: np.ndarray
    most: np.ndarray
    """The sums that each constraint can still reach."""
    trail: np.ndarray
    """The fixed points in order: p while its other value is still to be tried, and otherwise ~p."""
    cursor: np.ndarray
    """The trail's `depth`, how much of it has been `checked` for consequences, and how much was `assumed`."""

    def copy(self, lower: np.ndarray, upper: np.ndarray) -> "Node":
        """Return a root node with arrays of its own, and these for its bounds."""
        parities = Parities(*(each.copy() for each in self.parities))
        return Node(*self[:3], parities, lower, upper, *(each.copy() for each in self[6:]))

    def forced(self, values: np.ndarray) -> np.ndarray | None:
        """Return these values and all that they force, or None if that shows them to have no solution."""
        lower, upper = self.lower[: len(values)], self.upper[: len(values)]
        return np.where(lower == upper, lower, FREE).astype(np.int8) if assume(self, values) else None


def root_node(system: System) -> Node:
    """Return the node in which no point is fixed. The system has no contradictory constraint."""
    least, most = np.array([row.reach for row in system.rows], np.int64).reshape(-1, 2).T.copy()
    lower, upper, trail = np.zeros(system.length), np.ones(system.length), np.empty(system.length, np.int64)
    cursor = np.zeros(1, _CURSOR)
    return Node(*terms_of(system), system.allowed, parities_of(system), lower, upper, least, most, trail, cursor)


@helper
def is_free(node: Node, point: int) -> bool:
    return node.lower[point] != node.upper[point]


@helper
def points_of(node: Node, row: int) -> tuple[int, int]:
    """Return where a constraint's terms start and how many they are, or for a negative one 0 and the length."""
    first = 0 if row < 0 else node.rows.starts[row]
    return first, len(node.trail) if row < 0 else node.rows.starts[row + 1] - first


@helper
def _narrow(node: Node, point: int, value: bool, sign: int) -> None:
    for slot in range(node.columns.starts[point], node.columns.starts[point + 1]):
        row, weight = node.columns.indices[slot], node.columns.weights[slot]
        change = weight if value else -weight
        node.least[row] += sign * max(change, 0)
        node.most[row] += sign * min(change, 0)


@helper
def fix(node: Node, point: int, value: bool) -> None:
    """Fix a free point for good, so the trail holds each point at most once."""
    cursor = node.cursor[0]
    node.lower[point] = node.upper[point] = value
    node.trail[cursor.depth] = ~np.int64(point)
    cursor.depth += 1
    _narrow(node, point, value, 1)


@helper
def release(node: Node, depth: int) -> None:
    """Free the points from this depth of the trail on."""
    cursor = node.cursor[0]
    for place in range(depth, cursor.depth):
        point = max(node.trail[place], ~node.trail[place])
        _narrow(node, point, node.lower[point] > 0, -1)
        node.lower[point], node.upper[point] = 0, 1
    cursor.depth, cursor.checked = depth, min(depth, cursor.checked)


@helper
def _check(node: Node, row: int) -> bool:
    """Fix the points of which one value leaves no allowed sum in reach, and say whether one is still in reach.

    If either value of a point leaves one, so does either value of a lighter point. Sums are at most 2⁶⁰ in size.
    """
    if next_allowed(node.allowed, row, node.least[row]) > node.most[row]:
        return False
    for slot in range(node.rows.starts[row], node.rows.starts[row + 1]):
        point, weight = node.rows.indices[slot], node.rows.weights[slot]
        least, most = node.least[row], node.most[row]
        if least == most:
            return next_allowed(node.allowed, row, least) == least
        may_rise = next_allowed(node.allowed, row, least + abs(weight)) <= most
        if may_rise and next_allowed(node.allowed, row, least) <= most - abs(weight):
            break
        if is_free(node, point):
            fix(node, point, may_rise == (weight > 0))
    return True


@helper
def _check_parities(node: Node) -> bool:
    parities = node.parities
    for limb in range(len(parities.free)):
        parities.free[limb] = parities.ones[limb] = 0
    for point in range(len(node.trail)):
        bit = TOP_BIT >> np.uint64(point & 63)
        parities.free[point >> 6] |= bit * np.uint64(is_free(node, point))
        parities.ones[point >> 6] |= bit * np.uint64(node.lower[point])
    eliminate(parities)
    for row in range(len(parities.odd)):
        value = forced_value(parities, row)
        if value == CONFLICT:
            return False
        if value >= 0:
            fix(node, parities.pivots[row], value > 0)
    return True


@lean_kernel
def propagate(node: Node) -> bool:
    """Fix all that the newly fixed points force. False proves that the node has no solution."""
    cursor = node.cursor[0]
    while cursor.checked < cursor.depth:
        point = max(node.trail[cursor.checked], ~node.trail[cursor.checked])
        for slot in range(node.columns.starts[point], node.columns.starts[point + 1]):
            if not _check(node, node.columns.indices[slot]):
                return False
        cursor.checked += 1
        if cursor.checked == cursor.depth and len(node.parities.odd) and not _check_parities(node):
            cursor.checked -= 1  # so that asking again gives the same answer
            return False
    return True


@lean_kernel
def assume(node: Node, values: np.ndarray) -> bool:
    """Make this the root of a search in which points have these values, or are `FREE`. False is as in `propagate`."""
    release(node, 0)
    for point in range(len(values)):
        if values[point] != FREE:
            fix(node, point, values[point] > 0)
    possible = _check_parities(node)
    for row in range(len(node.least)):
        possible = possible and _check(node, np.uint32(row))
    possible = possible and propagate(node)
    node.cursor[0].assumed = node.cursor[0].depth
    return possible
