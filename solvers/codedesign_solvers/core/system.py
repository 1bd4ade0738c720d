"""The one input that every engine takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np


class Constraint(NamedTuple):
    """Between `low` and `high` of `points` are 1.

    The points are distinct and ascending, and `high` is at most their number. `low` exceeds `high` only where it
    exceeds the number of points, and then nothing satisfies the constraint.
    """

    points: tuple[int, ...]
    low: int
    high: int

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def __repr__(self) -> str:
        amount = self.low if self.low >= self.high else f"{self.low} to {self.high}"
        return f"<{amount} of {list(self.points)}>"


class Ragged(NamedTuple):
    """Lists of integers as kernels take them: list i is `items[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    items: np.ndarray

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
        return cls(starts, np.fromiter(chain.from_iterable(lists), np.int64, starts[-1]))


@dataclass(frozen=True)
class System:
    """Constraints on the points 0 to `length` - 1. A constraint may repeat, and a point may be in none."""

    length: int
    constraints: tuple[Constraint, ...]

    @cached_property
    def low(self) -> np.ndarray:
        return np.array([constraint.low for constraint in self.constraints], np.int64)

    @cached_property
    def high(self) -> np.ndarray:
        return np.array([constraint.high for constraint in self.constraints], np.int64)

    @cached_property
    def exact(self) -> bool:
        return all(constraint.exact for constraint in self.constraints)

    @cached_property
    def contradictory(self) -> bool:
        """Whether one constraint alone cannot be met. Other systems may have no solution either."""
        return any(constraint.low > constraint.high for constraint in self.constraints)

    @cached_property
    def through(self) -> tuple[tuple[int, ...], ...]:
        """For each point, the indices of the constraints that hold it."""
        holders: list[list[int]] = [[] for _ in range(self.length)]
        for index, constraint in enumerate(self.constraints):
            for point in constraint.points:
                holders[point].append(index)
        return tuple(map(tuple, holders))

    @cached_property
    def constraint_points(self) -> Ragged:
        return Ragged.of([constraint.points for constraint in self.constraints])

    @cached_property
    def point_constraints(self) -> Ragged:
        return Ragged.of(self.through)

    @cached_property
    def reading_seconds(self) -> float:
        """About how long one pass of Python over the constraints takes."""
        return 1e-6 * (self.length + 4 * len(self.constraints) + sum(len(c.points) for c in self.constraints) / 3)

    def incidence(self) -> np.ndarray:
        """Return the dense uint8 matrix with a row for each constraint and a column for each point."""
        starts, points = self.constraint_points
        matrix = np.zeros((len(self.constraints), self.length), np.uint8)
        matrix[np.repeat(np.arange(len(matrix)), np.diff(starts)), points] = 1
        return matrix

    def satisfied_by(self, words: np.ndarray) -> np.ndarray:
        """Say of each row of 0 and 1 whether it is a solution. Plain numpy, so it can check any engine."""
        satisfied = np.ones(len(words), bool)
        for start in range(0, len(words), 8192):
            by_point = np.ascontiguousarray(words[start : start + 8192].T)
            for points, low, high in self.constraints:
                ones = by_point[list(points)].sum(axis=0, dtype=np.int32)
                satisfied[start : start + 8192] &= (low <= ones) & (ones <= high)
        return satisfied

    def distinct(self) -> "System":
        """Return the system without repeated constraints."""
        constraints = tuple(dict.fromkeys(self.constraints))
        return self if len(constraints) == len(self.constraints) else System(self.length, constraints)  # keeps caches

    def reordered(self, order: Iterable[int]) -> "System":
        """Return the system whose point i is this one's point `order[i]`."""
        position = {int(point): index for index, point in enumerate(order)}
        moved = (c._replace(points=tuple(sorted(position[point] for point in c.points))) for c in self.constraints)
        return System(self.length, tuple(moved))

    def given(self, values: Mapping[int, int]) -> "System":
        """Return what is asked of the other points, renumbered in order, once these points have their values."""
        rest = (point for point in range(self.length) if point not in values)
        position = {point: index for index, point in enumerate(rest)}
        constraints = []
        for points, low, high in self.constraints:
            ones = sum(values.get(point, 0) for point in points)
            left = tuple(position[point] for point in points if point in position)
            low = len(left) + 1 if ones > high else min(max(low - ones, 0), len(left) + 1)
            if left or low:
                constraints.append(Constraint(left, low, len(left) if ones > high else min(high - ones, len(left))))
        return System(len(position), tuple(constraints))
