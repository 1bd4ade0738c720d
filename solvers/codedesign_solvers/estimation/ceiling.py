"""A proved upper bound on the number of solutions."""

import contextlib

from codedesign_solvers.core import UNLIMITED, Budget, Constraint, OutOfTime, Row, System
from codedesign_solvers.diagrams import count_single


def most_solutions(system: System, budget: Budget = UNLIMITED) -> int:
    """Bound the count by meeting the constraints one at a time. Points that the time does not reach count as free."""
    bound, placed = 1, set[int]()
    with contextlib.suppress(OutOfTime):
        budget.check()
        for row in sorted(system.rows, key=lambda row: row.points[-1:]):
            new = {point: weight for point, weight in zip(row.points, row.weights, strict=True) if point not in placed}
            bound *= _most_ways(row, new, budget)
            placed.update(new)
    return bound << (system.length - len(placed))


def _most_ways(row: Row, new: dict[int, int], budget: Budget) -> int:
    """Bound the ways to set a constraint's new points, given with their weights, whatever its earlier points hold.

    They must add up to one of n sums. By Erdős's bound for the Littlewood-Offord problem, no n sums have more words
    than the n middle binomial coefficients. A plain constraint also limits which coefficients those can be.
    """
    fewest, most = 0, len(new)
    if isinstance(row, Constraint):
        fewest, most = max(0, row.low - (len(row.points) - len(new))), min(row.high, len(new))
    if not row.sums:
        return 0
    span = min(len(row.sums) - 1, most - fewest)
    first = min(max((len(new) - span) // 2, fewest), most - span)
    ways = count_single(Constraint(tuple(new), first, first + span), budget)
    step = getattr(row.sums, "step", 1)
    decided = any(weight % step for weight in new.values())  # that point has one value at most, given the others
    return min(ways, 1 << (len(new) - decided))
