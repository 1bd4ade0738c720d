"""The distance by SAT on two copies of the constraints."""

from collections.abc import Iterator

from codedesign_solvers.backends import decide
from codedesign_solvers.core import Row, Work, constraint_of, moved
from codedesign_solvers.distance.problem import Problem

_REASON = "SAT on two copies of the constraints"


def by_two_copies(problem: Problem) -> Work:
    """Bisect with SAT on two copies of the system. Slow on designs, but it learns what irregular constraints force."""
    bracket, length, sizes = problem.bracket, problem.system.length, problem.quotient.sizes.tolist()

    def requirements(most: int) -> Iterator[Row | tuple[list[int], int, int]]:
        for row in problem.system.rows:
            yield from (row, moved(row, range(length, 2 * length)))
        for x in range(1, length + 1):
            y, change = x + length, x + 2 * length
            for clause in [-x, y, change], [x, -y, change], [x, y, -change], [-x, -y, -change]:
                yield clause, 1, 3
        yield constraint_of(dict(enumerate(sizes, 2 * length)), range(1, most + 1))

    while True:
        most = sum(sizes) if bracket.upper is None else min((bracket.lower + bracket.upper) // 2, 2 * bracket.lower)
        values = yield from decide(3 * length, requirements(most))
        if values is not None:
            problem.offer(values[: 2 * length].reshape(2, length))
        elif most == sum(sizes):
            bracket.exclude_all(_REASON)
        else:
            bracket.exclude_below(most + 1, _REASON)
        yield 1
