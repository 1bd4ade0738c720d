"""One constraint alone, at any length: binomial coefficients in place of a graph."""

import math
from collections.abc import Iterator

from codedesign_solvers.core import UNLIMITED, Budget, Row, Sums
from codedesign_solvers.diagrams.tuning import SECONDS_A_SQUARED_TERM


def count_single(constraint: Row, budget: Budget = UNLIMITED) -> int:
    """Return the number of ways to meet a constraint whose weights are 1 with its own points."""
    return sum(words_by_weight(len(constraint.points), constraint.sums, budget))


def words_by_weight(length: int, weights: Sums, budget: Budget) -> Iterator[int]:
    """Yield the number of words of each of some weights."""
    ones = weights[0] if weights else 0
    budget.afford(SECONDS_A_SQUARED_TERM * min(ones, length - ones) ** 2)
    term = math.comb(length, ones)
    for weight in weights:
        while ones < weight:
            budget.check()
            term, ones = term * (length - ones) // (ones + 1), ones + 1
        yield term
