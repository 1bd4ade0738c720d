"""The one input that every engine takes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, cast

import numpy as np

from codedesign_solvers.core.constraints import Constraint, Row, constraint_of, moved
from codedesign_solvers.core.sums import shifted
from codedesign_solvers.errors import InvalidInput


class Ragged(NamedTuple):
    """Lists of integers as kernels take them: list i is `items[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    items: np.ndarray

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
        return cls(starts, np.fromiter(chain.from_iterable(lists), np.int64, starts[-1]))


class AllowedSums(NamedTuple):
    """Each constraint's sums for kernels: `low` to `high` by `step`, or where that is 0 its list of `items`."""

    low: np.ndarray
    high: np.ndarray
    step: np.ndarray
    starts: np.ndarray
    items: np.ndarray


@dataclass(frozen=True)
class System:
    """Constraints on the points 0 to `length` - 1. A constraint may repeat, and a point may be in none."""

    length: int
    rows: tuple[Row, ...]
    """The constraints, of either kind."""

    @cached_property
    def plain(self) -> bool:
        """Whether every weight is 1 and every constraint allows a range of sums."""
        return all(type(row) is Constraint for row in self.rows)

    @cached_property
    def weighted(self) -> bool:
        return not self.plain and any(weight != 1 for row in self.rows for weight in row.weights)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """The rows, for code that knows only plain ones. `low` and `high` refuse other systems too."""
        self.require_plain("this method")
        return cast(tuple[Constraint, ...], self.rows)

    def require_plain(self, user: str) -> None:
        if not self.plain:
            index = next(index for index, row in enumerate(self.rows) if type(row) is not Constraint)
            raise InvalidInput(
                f"{user} takes only constraints with weights of 1 and a number or range of ones; "
                f"constraint {index} has {'a set of sums' if set(self.rows[index].weights) == {1} else 'other weights'}"
            )

    @cached_property
    def low(self) -> np.ndarray:
        return np.array([constraint.low for constraint in self.constraints], np.int64)

    @cached_property
    def high(self) -> np.ndarray:
        return np.array([constraint.high for constraint in self.constraints], np.int64)

    @cached_property
    def exact(self) -> bool:
        return all(row.exact for row in self.rows)

    @cached_property
    def contradictory(self) -> bool:
        """Whether one constraint allows no sum. Other systems may have no solution either."""
        return any(type(row) is Constraint and row.low > row.high for row in self.rows)

    @cached_property
    def through(self) -> tuple[tuple[int, ...], ...]:
        """For each point, the indices of the constraints that hold it."""
        holders: list[list[int]] = [[] for _ in range(self.length)]
        for index, row in enumerate(self.rows):
            for point in row.points:
                holders[point].append(index)
        return tuple(map(tuple, holders))

    @cached_property
    def constraint_points(self) -> Ragged:
        return Ragged.of([row.points for row in self.rows])

    @cached_property
    def point_constraints(self) -> Ragged:
        return Ragged.of(self.through)

    @cached_property
    def constraint_weights(self) -> np.ndarray:
        """The weight of each item of `constraint_points`."""
        if not self.weighted:
            return np.ones(len(self.constraint_points.items), np.int64)
        return Ragged.of([row.weights for row in self.rows]).items

    @cached_property
    def point_weights(self) -> np.ndarray:
        """The weight of each item of `point_constraints`."""
        return self.constraint_weights[np.argsort(self.constraint_points.items, kind="stable")]

    @cached_property
    def allowed(self) -> AllowedSums:
        if self.plain:
            count = len(self.rows)
            return AllowedSums(
                self.low, self.high, np.ones(count, np.int64), np.zeros(count + 1, np.int64), np.zeros(0, np.int64)
            )
        sums = [row.sums for row in self.rows]
        ends = [(each[0], each[-1], getattr(each, "step", 0)) if each else (1, 0, 1) for each in sums]
        low, high, step = np.array(ends, np.int64).reshape(-1, 3).T.copy()
        return AllowedSums(low, high, step, *Ragged.of([() if isinstance(each, range) else each for each in sums]))

    @cached_property
    def reading_seconds(self) -> float:
        """About how long one pass of Python over the constraints takes."""
        plain = 1e-6 * (self.length + 4 * len(self.rows) + sum(len(row.points) for row in self.rows) / 3)
        return plain if self.plain else 3 * plain

    def incidence(self) -> np.ndarray:
        """Return the dense matrix of weights, a row for each constraint: uint8 if the system is plain, else int64."""
        starts, points = self.constraint_points
        matrix = np.zeros((len(self.rows), self.length), np.uint8 if self.plain else np.int64)
        matrix[np.repeat(np.arange(len(matrix)), np.diff(starts)), points] = (
            1 if self.plain else self.constraint_weights
        )
        return matrix

    def satisfied_by(self, words: np.ndarray) -> np.ndarray:
        """Say of each row of 0 and 1 whether it is a solution. Plain numpy, so it can check any engine."""
        satisfied = np.ones(len(words), bool)
        for start in range(0, len(words), 8192):
            by_point, meets = np.ascontiguousarray(words[start : start + 8192].T), satisfied[start : start + 8192]
            for row in self.rows:
                if isinstance(row, Constraint):
                    ones = by_point[list(row.points)].sum(axis=0, dtype=np.int32)
                    meets &= (row.low <= ones) & (ones <= row.high)
                    continue
                totals, sums = np.array(row.weights) @ by_point[list(row.points)].astype(np.int64), row.sums
                meets &= (sums[0] <= totals) & (totals <= sums[-1])
                meets &= (totals - sums[0]) % sums.step == 0 if isinstance(sums, range) else np.isin(totals, sums)
        return satisfied

    def distinct(self) -> "System":
        """Return the system without repeated constraints."""
        rows = tuple(dict.fromkeys(self.rows))
        return self if len(rows) == len(self.rows) else System(self.length, rows)  # keeps its caches

    def reordered(self, order: Iterable[int]) -> "System":
        """Return the system whose point i is this one's point `order[i]`."""
        position = {int(point): index for index, point in enumerate(order)}
        return System(self.length, tuple(moved(row, position) for row in self.rows))

    def given(self, values: Mapping[int, int]) -> "System":
        """Return what is asked of the other points, renumbered in order, once these points have their values."""
        rest = (point for point in range(self.length) if point not in values)
        position = {point: index for index, point in enumerate(rest)}
        rows = []
        for row in self.rows:
            terms = list(zip(row.points, row.weights, strict=True))
            settled = sum(weight * int(values.get(point, 0)) for point, weight in terms)
            left = {position[point]: weight for point, weight in terms if point in position}
            if left or settled not in row.sums:
                rows.append(constraint_of(left, shifted(row.sums, -settled)))
        return System(len(position), tuple(rows))

    def identified(self, variable_of: Sequence[int]) -> "System":
        """Return the system on variables 0, 1, ..., where each point p takes the value of `variable_of[p]`."""
        rows = []
        for row in self.rows:
            weight_of = Counter[int]()
            for point, weight in zip(row.points, row.weights, strict=True):
                weight_of[variable_of[point]] += weight
            rows.append(constraint_of(weight_of, row.sums))
        return System(max(variable_of, default=-1) + 1, tuple(dict.fromkeys(rows)))
