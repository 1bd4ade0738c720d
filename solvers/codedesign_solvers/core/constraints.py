"""The two kinds of constraint. Both have `points`, their `weights`, and the allowed `sums` in ascending order."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codedesign_solvers.core.sums import Sums, clipped, divided

MAX_TOTAL_WEIGHT = 2**60
"""The limit on a constraint's absolute weights added up. Sums, and differences of sums, then fit 64 bits."""


class Constraint(NamedTuple):
    """A plain constraint: between `low` and `high` of `points` are 1.

    The points are distinct and ascending, and `high` is at most their number. `low` exceeds `high` only where it
    exceeds the number of points, and then nothing satisfies the constraint.
    """

    points: tuple[int, ...]
    low: int
    high: int

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def weights(self) -> tuple[int, ...]:
        return (1,) * len(self.points)

    @property
    def sums(self) -> Sums:
        return range(self.low, self.high + 1)

    @property
    def reach(self) -> tuple[int, int]:
        return 0, len(self.points)

    def __repr__(self) -> str:
        amount = self.low if self.low >= self.high else f"{self.low} to {self.high}"
        return f"<{amount} of {list(self.points)}>"


@dataclass(frozen=True)
class LinearConstraint:
    """The weights of the points that are 1 add up to one of `sums`. Build it with `constraint_of`.

    It is no tuple and has no `low` or `high`, so code written for plain constraints cannot drop its weights unnoticed.
    """

    points: tuple[int, ...]
    weights: tuple[int, ...]
    sums: Sums
    """Within the reach, never empty, and a range wherever they are evenly spaced."""

    @property
    def exact(self) -> bool:
        return len(self.sums) == 1

    @property
    def reach(self) -> tuple[int, int]:
        """The least and the greatest sum of any word."""
        return _reach(self.weights)

    def __repr__(self) -> str:
        terms = list(self.points) if set(self.weights) == {1} else dict(zip(self.points, self.weights, strict=True))
        return f"<{sums_text(self)} of {terms}>"


Row = Constraint | LinearConstraint


def _reach(weights: Sequence[int]) -> tuple[int, int]:
    return sum(weight for weight in weights if weight < 0), sum(weight for weight in weights if weight > 0)


def constraint_of(weight_of: Mapping[int, int], sums: Sums) -> Row:
    """Return the one form of a constraint, which is plain wherever it can be without changing a weight.

    >>> constraint_of({0: 1, 1: 1}, (0, 1, 7)), constraint_of({0: 2, 1: -1, 2: 0}, range(-9, 9, 2))
    (<0 to 1 of [0, 1]>, <1mod2 of {0: 2, 1: -1}>)
    """
    points = tuple(sorted(point for point, weight in weight_of.items() if weight))
    weights = tuple(weight_of[point] for point in points)
    sums = clipped(sums, *_reach(weights))
    if not sums:
        return Constraint(points, len(points) + 1, len(points))
    if sums[-1] - sums[0] < len(sums) and all(weight == 1 for weight in weights):
        return Constraint(points, sums[0], sums[-1])
    return LinearConstraint(points, weights, sums)


def moved(row: Row, images: Mapping[int, int] | Sequence[int]) -> Row:
    """Return a constraint with each point p replaced by `images[p]`, which must be distinct."""
    if isinstance(row, Constraint):
        return Constraint(tuple(sorted([images[point] for point in row.points])), row.low, row.high)
    terms = sorted(zip([images[point] for point in row.points], row.weights, strict=True))
    return LinearConstraint(tuple(point for point, _ in terms), tuple(weight for _, weight in terms), row.sums)


def spelled(row: Row) -> tuple[tuple[int, ...], int, int] | tuple[tuple[int, ...], tuple[int, ...], str]:
    """Return `(points, low, high)` or `(points, weights, sums as text)`, which fingerprints and stored files hold."""
    return row if isinstance(row, Constraint) else (row.points, row.weights, sums_text(row))


def in_order(rows: Iterable[Row]) -> list[Row]:
    """Sort constraints, the plain ones first."""
    return sorted(rows, key=lambda row: (isinstance(row, LinearConstraint), spelled(row)))


def normalised(row: Row) -> Row:
    """Return a constraint with the same words and the least weights: reduced by a modulus, a divisor and a sign."""
    if isinstance(row, Constraint):
        return row
    if step := modulus(row):
        weights = [weight % step for weight in row.weights]
        if sum(weights) <= MAX_TOTAL_WEIGHT:
            row = constraint_of(
                dict(zip(row.points, weights, strict=True)), range(row.sums[0] % step, sum(weights) + 1, step)
            )
    if isinstance(row, Constraint):
        return row
    divisor = math.gcd(*row.weights)
    return max(scaled(row, divisor), scaled(row, -divisor), key=_orientation)


def scaled(row: Row, divisor: int) -> Row:
    """Return the same constraint with its weights divided by a common divisor."""
    weights = (weight // divisor for weight in row.weights)
    return constraint_of(dict(zip(row.points, weights, strict=True)), divided(row.sums, divisor))


def _orientation(row: Row) -> tuple:
    """Order a constraint and its negative, by what no permutation changes before anything else."""
    sums = row.sums
    return (
        sum(row.weights),
        sorted(row.weights),
        (*sums[:1], *sums[-1:]) if isinstance(sums, range) else sums,
        row.weights,
    )


def modulus(row: Row) -> int:
    """Return m if a constraint allows just the sums of one residue modulo m, and at least two of them; else 0."""
    sums, (least, most) = row.sums, row.reach
    if isinstance(sums, range) and len(sums) > 1 and sums[0] - sums.step < least and sums[-1] + sums.step > most:
        return sums.step
    return 0


def sums_text(row: Row) -> str:
    """Spell the allowed sums as the option --k does: 3, 0..2, 1mod3, 0,1,4 or 0..90by3. Stored files rely on it."""
    sums = row.sums
    if len(sums) <= 1:
        return str(sums[0] if sums else len(row.points) + 1)
    if sums[-1] - sums[0] < len(sums):
        return f"{sums[0]}..{sums[-1]}"
    if step := modulus(row):
        return f"{sums[0] % step}mod{step}"
    return (
        f"{sums[0]}..{sums[-1]}by{sums.step}" if isinstance(sums, range) and len(sums) > 4 else ",".join(map(str, sums))
    )
