"""Small linear programs in exact arithmetic, for bounds that are to be published."""

from fractions import Fraction

from codedesign_solvers.core import UNLIMITED, Budget, CodeDesignError


def proved_maximum(gains: list[int], rows: list[list[int]], budget: Budget = UNLIMITED) -> Fraction:
    """Return the maximum of gains · x over x ≥ 0 with each row · x ≤ 1, which must be bounded.

    The answer is the value of a dual solution that is checked here, so it is an upper bound whatever the search did.

    >>> proved_maximum([1, 1], [[2, 1], [1, 3]])
    Fraction(3, 5)
    """
    prices, scale = _dual_solution(gains, rows, budget)
    paid = [
        sum(price * entry for price, entry in zip(prices, column, strict=True)) for column in zip(*rows, strict=True)
    ]
    if scale <= 0 or min(prices) < 0 or any(cost < gain * scale for cost, gain in zip(paid, gains, strict=True)):
        raise CodeDesignError("the dual solution of a linear program failed its check; please report this")
    return Fraction(sum(prices), scale)


def _dual_solution(gains: list[int], rows: list[list[int]], budget: Budget) -> tuple[list[int], int]:
    """Run the simplex method on integers: the tableau is kept multiplied by its last pivot, which divides exactly."""
    table = [[*row, 1] for row in rows] + [[*(-gain for gain in gains), 0]]
    basic, free = list(range(len(rows))), list(range(len(rows), len(rows) + len(gains)))  # slacks come first
    scale = 1
    while improving := [column for column in range(len(gains)) if table[-1][column] < 0]:
        budget.check()
        leaving = {column: _leaving_row(table, basic, column) for column in improving}
        # The greatest improvement; where there is none, Bland's rule, which cannot cycle.
        column = min(improving, key=lambda c: (table[-1][c] * table[leaving[c]][-1] // table[leaving[c]][c], free[c]))
        row = leaving[column]
        pivots, pivot = table[row], table[row][column]
        for index, other in enumerate(table):
            if index != row:
                factor = other[column]
                table[index] = [(mine * pivot - factor * its) // scale for mine, its in zip(other, pivots, strict=True)]
                table[index][column] = -factor
        pivots[column], scale = scale, pivot
        basic[row], free[column] = free[column], basic[row]
    prices = dict(zip(free, table[-1], strict=False))
    return [prices.get(slack, 0) for slack in range(len(rows))], scale


def _leaving_row(table: list[list[int]], basic: list[int], column: int) -> int:
    """Return the row that stops the column's variable first; of several, that with the lowest variable."""
    best, *others = sorted((row for row in range(len(basic)) if table[row][column] > 0), key=basic.__getitem__)
    for row in others:
        if table[row][-1] * table[best][column] < table[best][-1] * table[row][column]:
            best = row
    return best
