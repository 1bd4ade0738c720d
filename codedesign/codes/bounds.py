"""Bounds on A(n, d, w), the most words of length n and weight w at distance d or more. All arithmetic is exact."""

import csv
import functools
import math
from importlib import resources
from typing import NamedTuple

from codedesign.support.arguments import integer
from codedesign.support.errors import TooLarge
from codedesign_solvers.backends import proved_maximum
from codedesign_solvers.core import Budget

MAX_JOHNSON_TABLE = 2**19
MAX_DELSARTE_WEIGHT = 56
MAX_DELSARTE_LENGTH = 256

TABLE_DATE = "28 November 2026"
"""The date of the newest source in our copy of the table."""


class Record(NamedTuple):
    """The largest code in our copy of a `source` has `lower` words. None has more than `upper`, where it is given."""

    lower: int
    upper: int | None
    source: str = "A. E. Brouwer's table"


def _normalised(length: int, distance: int, weight: int) -> tuple[int, int, int]:
    """Return n, half the distance and the smaller of w and n - w: distances are even, and complements keep them."""
    length = integer("length", length, 1)
    weight = integer("weight", weight, 0, length)
    return length, (integer("distance", distance, 1) + 1) // 2, min(weight, length - weight)


def johnson_bound(length: int, distance: int, weight: int) -> int:
    """Return the best upper bound from Johnson's quadratic bound and his two recursions, applied in any order.

    It bounds A(`length`, `distance`, `weight`).

    >>> johnson_bound(24, 8, 8)
    759
    """
    length, half, weight = _normalised(length, distance, weight)
    if weight * (length - weight) > MAX_JOHNSON_TABLE:
        raise TooLarge(
            f"the Johnson bound is computed while weight × (length - weight) is at most {MAX_JOHNSON_TABLE:,}"
        )
    if half > weight:
        return 1
    by_zeros = [1] * (length - weight + 1)  # the bounds for one number of ones, overwritten by those for the next
    for ones in range(half, weight + 1):
        for zeros in range(half, len(by_zeros)):
            size = ones + zeros
            bound = min(size * by_zeros[zeros] // ones, size * by_zeros[zeros - 1] // zeros)
            slack = half * size - ones * zeros
            by_zeros[zeros] = min(bound, half * size // slack) if slack > 0 else bound
    return by_zeros[-1]


def delsarte_bound(length: int, distance: int, weight: int, *, seconds: float | None = None) -> int:
    """Return Delsarte's linear programming bound in the Johnson scheme, proved by a checked dual solution.

    It bounds A(`length`, `distance`, `weight`), or raises `OutOfTime` after `seconds`.

    >>> delsarte_bound(24, 8, 12)
    2576
    """
    budget = Budget(seconds)
    length, half, weight = _normalised(length, distance, weight)
    if half > weight:
        return 1
    if weight > MAX_DELSARTE_WEIGHT or length > MAX_DELSARTE_LENGTH:
        raise TooLarge(
            f"the Delsarte bound is computed up to length {MAX_DELSARTE_LENGTH} and {MAX_DELSARTE_WEIGHT} ones or zeros"
        )
    # Variable i is the mean share, among all words at distance 2i from a codeword, of those in the code.
    steps = range(half, weight + 1)
    valencies = [_eberlein(length, weight, step, 0) for step in steps]
    rows = [[-_eberlein(length, weight, step, space) for step in steps] for space in range(1, weight + 1)]
    return 1 + math.floor(proved_maximum(valencies, rows, budget))


def _eberlein(length: int, weight: int, step: int, space: int) -> int:
    """Return the eigenvalue of the graph of words at distance 2 × `step` on one eigenspace."""
    return sum(
        (-1) ** j
        * math.comb(space, j)
        * math.comb(weight - space, step - j)
        * math.comb(length - weight - space, step - j)
        for j in range(min(step, space) + 1)
    )


def known_record(length: int, distance: int, weight: int) -> Record | None:
    """Return the bounds on A(`length`, `distance`, `weight`) in our copy of Brouwer's table, or None if it has none.

    The copy is model-transcribed and holds 1,274 cells, up to length 72. Larger codes may have been found since.

    >>> known_record(12, 4, 6).lower
    132
    """
    length, half, weight = _normalised(length, distance, weight)
    return table_records().get((length, 2 * half, weight))


@functools.cache
def table_records() -> dict[tuple[int, int, int], Record]:
    """Return our copy of the table, by length, distance and weight."""
    lines = resources.files(__package__).joinpath("constant_weight_records.csv").read_text("utf-8").splitlines()
    return {
        (int(row["n"]), int(row["d"]), int(row["w"])): Record(
            int(row["lower"]), int(row["upper"] or 0) or None, row["source"]
        )
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
    }
