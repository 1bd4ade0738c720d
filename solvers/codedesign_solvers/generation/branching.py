"""Extend partial words by one more 1, and draw the consequences.

A node is a row of bytes: 0, 1 or `FREE` for each point, then a tail that its children inherit.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import AllowedSums, System
from codedesign_solvers.generation.tuning import CENTRALITY_ROUNDS, CHILD, PROPAGATION
from codedesign_solvers.kernels import kernel, next_allowed

FREE = 2
_LEAST, _MOST, _SUM, _UNSET = range(4)


class Tables(NamedTuple):
    starts: np.ndarray
    points: np.ndarray
    weights: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    holder_weights: np.ndarray
    heaviest: np.ndarray
    """The greatest absolute weight of each constraint."""
    unweighted: np.ndarray
    allowed: AllowedSums

    @classmethod
    def of(cls, system: System) -> "Tables":
        heaviest = np.array([max(map(abs, row.weights), default=0) for row in system.rows], np.int64)
        unweighted = np.array([set(row.weights) == {1} for row in system.rows], bool)
        by_row = *system.constraint_points, system.constraint_weights
        return cls(*by_row, *system.point_constraints, system.point_weights, heaviest, unweighted, system.allowed)


def settled(tables: Tables, node: np.ndarray) -> np.ndarray:
    """Return a list of the node with what the constraints force in it, or an empty one if they cannot be met."""
    sums, node = np.empty((4, len(tables.heaviest)), np.int64), node.copy()
    _add_up(tables, node, sums)
    return node[None][: int(_propagate(tables, node, sums, np.empty(len(node), np.int64), -1) >= 0)]


@kernel
def _add_up(tables: Tables, node: np.ndarray, sums: np.ndarray) -> None:
    """Find each constraint's least and greatest sum, its sum if no more points become 1, and its free points."""
    starts, points, weights = tables.starts, tables.points, tables.weights
    for constraint in range(len(starts) - 1):
        total = below = above = unset = 0
        for item in range(np.uint64(starts[constraint]), np.uint64(starts[constraint + 1])):
            value, weight = node[np.uint64(points[item])] & 3, weights[item]
            total += weight & -(value & 1)
            below += min(weight, 0) & -(value >> 1)
            above += max(weight, 0) & -(value >> 1)
            unset += value >> 1
        sums[_LEAST, constraint], sums[_MOST, constraint] = total + below, total + above
        sums[_SUM, constraint], sums[_UNSET, constraint] = total, unset


@kernel
def _propagate(tables: Tables, node: np.ndarray, sums: np.ndarray, queue: np.ndarray, point: int) -> int:
    """Follow up a point that was just set, or for -1 all constraints. Return the steps taken, as ~steps at a dead end.

    A value is ruled out only if no allowed sum lies between the least and the greatest that it leaves. The bounds
    lag behind the points in the queue, which makes them wider and so is safe. All sums are within 2⁶⁰ of 0.
    """
    starts, points, weights, holder_starts, holders, holder_weights, heaviest, _, allowed = tables
    queue[0], done, queued, steps = point, 0, 1, 0
    while done < queued:
        point, done = queue[done], done + 1
        first, last = (0, len(heaviest)) if point < 0 else (holder_starts[point], holder_starts[point + 1])
        steps += last - first
        for slot in range(first, last):
            constraint = slot
            if point >= 0:
                constraint, weight = holders[slot], holder_weights[slot]
                if (weight > 0) == (node[point] == 1):
                    sums[_LEAST, constraint] += abs(weight)
                else:
                    sums[_MOST, constraint] -= abs(weight)
            least, most, step = sums[_LEAST, constraint], sums[_MOST, constraint], heaviest[constraint]
            lowest = next_allowed(allowed, constraint, least)
            if lowest > most:
                return ~steps
            if least == most or (lowest <= most - step and next_allowed(allowed, constraint, least + step) <= most):
                continue
            steps += starts[constraint + 1] - starts[constraint]
            for item in range(starts[constraint], starts[constraint + 1]):
                if node[points[item]] == FREE:
                    must_raise = lowest > most - abs(weights[item])
                    if must_raise or next_allowed(allowed, constraint, least + abs(weights[item])) > most:
                        node[points[item]] = must_raise == (weights[item] > 0)
                        queue[queued], queued = points[item], queued + 1
    return steps


@kernel
def _centrality(tables: Tables, node: np.ndarray, heat: np.ndarray) -> None:
    """Count the short walks through ones from each constraint. Closing the most central makes more nodes alike."""
    holder_starts, holders = tables.holder_starts, tables.holders
    heat[0] = 1
    for turn in range(CENTRALITY_ROUNDS):
        heat[turn + 1] = 0
        for point in range(len(holder_starts) - 1):
            if node[point] == 1:
                walks = 0.0
                for slot in range(holder_starts[point], holder_starts[point + 1]):
                    walks += heat[turn, holders[slot]]
                for slot in range(holder_starts[point], holder_starts[point + 1]):
                    heat[turn + 1, holders[slot]] += walks


@kernel
def branch(
    tables: Tables,
    nodes: np.ndarray,
    children: np.ndarray,
    repeats: np.ndarray,
    words: np.ndarray,
    cursor: np.ndarray,
    disjoint: bool,
    descending: bool,
    nanoseconds: int,
) -> int:
    """Replace nodes, from the last, by their children for about that long, and return the time.

    `cursor` counts the nodes, children and words. If a constraint needs another 1, each child gives it one. Otherwise
    the node is a word as it stands, and each child adds any point. If the children are to be `disjoint`, each has 0
    where the earlier ones have their 1. If not, every word below the node is below `repeats` children, which is 0
    where that varies. When `descending`, the nodes and the children are one stack.
    """
    starts, points, allowed, length = tables.starts, tables.points, tables.allowed, len(tables.holder_starts) - 1
    node = np.empty(nodes.shape[1], np.uint8)
    queue, choices = np.empty(length + 1, np.int64), np.empty(length, np.int64)
    sums, trial = np.empty((4, len(starts) - 1), np.int64), np.empty((4, len(starts) - 1), np.int64)
    heat = np.zeros((CENTRALITY_ROUNDS + 1, len(starts) - 1))
    top, made, found = cursor
    spent = 0
    while top and spent < nanoseconds and found < len(words) and made + length < len(children):
        top -= 1
        made = top if descending else made
        for place in range(len(node)):
            node[place] = nodes[top, place]
        _add_up(tables, node, sums)
        spent += 2 * len(points) + 4 * len(starts)
        if not disjoint:
            _centrality(tables, node, heat)
        chosen, fewest = -1, length + 1
        for constraint in range(len(starts) - 1):
            unset, total = sums[_UNSET, constraint], sums[_SUM, constraint]
            better = unset < fewest or (unset == fewest and heat[-1, constraint] > heat[-1, chosen])
            if unset and better and next_allowed(allowed, constraint, total) != total:
                chosen, fewest = constraint, unset
        first, last, wanted = 0, length, 0
        if chosen < 0:
            for place in range(len(node)):
                words[found, place] = node[place]
            found += 1
        else:
            first, last = starts[chosen], starts[chosen + 1]
            goal = next_allowed(allowed, chosen, sums[_LEAST, chosen])
            if tables.unweighted[chosen] and next_allowed(allowed, chosen, goal + 1) > sums[_MOST, chosen]:
                wanted = goal - sums[_SUM, chosen]
        options = 0
        for item in range(first, last):
            choices[options] = item if chosen < 0 else points[item]
            options += node[choices[options]] == FREE
        for option in range(options):
            point = choices[option]
            if node[point] == 0:
                continue
            for place in range(len(node)):
                children[made, place] = node[place]
            if node[point] == 1:  # the zeros of the earlier children force it, so no later child has a word
                made += 1
                break
            for constraint in range(len(starts) - 1):
                trial[_LEAST, constraint], trial[_MOST, constraint] = sums[_LEAST, constraint], sums[_MOST, constraint]
            children[made, point] = 1
            steps = _propagate(tables, children[made], trial, queue, point)
            spent += CHILD + len(starts) // 2 + PROPAGATION * abs(steps)
            if not disjoint:
                repeats[made] = wanted
            made += steps >= 0
            if disjoint:
                node[point] = 0
                steps = _propagate(tables, node, sums, queue, point)
                spent += PROPAGATION * abs(steps)
                if steps < 0:
                    break
        top = made if descending else top
    cursor[0], cursor[1], cursor[2] = top, made, found
    return spent
