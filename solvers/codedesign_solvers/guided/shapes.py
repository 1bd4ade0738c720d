"""Recognise the codes that have a guide, and lay them out in a way that the order of the constraints cannot change."""

import numpy as np

from codedesign_solvers.core import Budget, InvalidInput, System
from codedesign_solvers.guided.arrays import ArrayGuide
from codedesign_solvers.guided.coder import Guide
from codedesign_solvers.guided.windows import window_guide
from codedesign_solvers.structure import merged

_NO_WORDS = "the code has no words; loosen or drop a constraint"

Array = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The point in each cell, and the low and high of each row and of each column."""


def find_guide(system: System, stream: bool, budget: Budget) -> Guide | None:
    """Return the guide of a sliding window or, except as a `stream`, of a two-dimensional array."""
    budget.afford(system.reading_seconds / 4)
    system = merged(system)
    if system.contradictory:
        raise InvalidInput(_NO_WORDS)
    if is_sliding_window(system):
        points, low, high = system.constraints[0]
        return window_guide(system.length, len(points), low, high, stream, budget)
    array = _find_array(system) if system.plain and not stream else None
    return array and ArrayGuide(*_laid_out(*array))


def is_sliding_window(system: System) -> bool:
    """Say whether the constraints are all runs of one size in the order of the points, with the same bounds."""
    system = merged(system)
    if not system.plain or not system.rows:
        return False
    points, low, high = system.constraints[0]
    order, size = tuple(range(system.length)), len(points)
    return len(system.rows) == system.length - size + 1 and all(
        row == (order[start : start + size], low, high) for start, row in enumerate(system.rows)
    )


def _find_array(system: System) -> Array | None:
    """The first of the sorted constraints is a row. `structure.find_array` takes as long as the whole guide."""
    starts, members = system.constraint_points
    if (np.bincount(members, minlength=system.length) != 2).any():
        return None
    owners = np.repeat(np.arange(len(system.rows)), np.diff(starts))
    holders = owners[np.argsort(members, kind="stable")].reshape(-1, 2)
    is_column = np.isin(np.arange(len(system.rows)), holders[members[: starts[1]], 1])
    rows, columns, down = np.flatnonzero(~is_column), np.flatnonzero(is_column), is_column[holders]
    if (down.sum(axis=1) != 1).any() or len(rows) * len(columns) != system.length:
        return None
    points, bounds = np.full((len(rows), len(columns)), -1), np.stack([system.low, system.high], axis=1)
    points[rows.searchsorted(holders[~down]), columns.searchsorted(holders[down])] = np.arange(system.length)
    return (points, bounds[rows], bounds[columns]) if points.min() == 0 else None


def _laid_out(points: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> Array:
    least, most = max(rows[:, 0].sum(), columns[:, 0].sum()), min(rows[:, 1].sum(), columns[:, 1].sum())
    if least > most:
        raise InvalidInput(_NO_WORDS)
    rows, columns = _narrowed(rows, least, most), _narrowed(columns, least, most)
    # Rows meet their bounds by a table and columns only by being steered, so the stricter lines make better rows.
    if (np.diff(columns).sum(), len(rows)) < (np.diff(rows).sum(), len(columns)):
        points, rows, columns = points.T, columns, rows
    order = np.argsort(-rows[:, 1], kind="stable")
    return points[order], rows[order], columns


def _narrowed(lines: np.ndarray, least: int, most: int) -> np.ndarray:
    """Leave each line only the sums with which the total can be from `least` to `most`."""
    lows, highs = lines.T
    return np.stack([np.maximum(lows, highs + least - highs.sum()), np.minimum(highs, lows + most - lows.sum())], 1)
