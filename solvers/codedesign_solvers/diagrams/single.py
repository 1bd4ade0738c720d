"""One constraint alone, at any length: binomial coefficients in place of a graph."""

import math
from collections.abc import Iterator

from codedesign_solvers.core import UNLIMITED, Budget, Constraint

_SECONDS_A_SQUARED_TERM = 3e-11


def count_single(constraint: Constraint, budget: Budget = UNLIMITED) -> int:
    """Return the number of ways to meet a constraint with its own points."""
    return sum(words_by_weight(len(constraint.points), constraint.low, constraint.high, budget))


def words_by_weight(length: int, low: int, high: int, budget: Budget) -> Iterator[int]:
    budget.afford(_SECONDS_A_SQUARED_TERM * min(low, length - low) ** 2)
    term = math.comb(length, low)
    for ones in range(low, high + 1):
        budget.check()
        yield term
        term = term * (length - ones) // (ones + 1)
