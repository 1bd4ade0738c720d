"""The distance by SAT on two copies of the constraints."""

from collections.abc import Iterator

from codedesign_solvers.backends import decide
from codedesign_solvers.core import System, Work
from codedesign_solvers.distance.bounds import Bracket


def by_two_copies(system: System, bracket: Bracket) -> Work:
    """Bisect with SAT on two copies of the system. Slow on designs, but it learns what irregular constraints force."""
    length = system.length

    def requirements(most: int) -> Iterator[tuple[list[int], int, int]]:
        for points, low, high in system.constraints:
            for first in 1, 1 + length:
                yield [first + point for point in points], low, high
        for x in range(1, length + 1):
            y, change = x + length, x + 2 * length
            for clause in [-x, y, change], [x, -y, change], [x, y, -change], [-x, -y, -change]:
                yield clause, 1, 3
        yield list(range(2 * length + 1, 3 * length + 1)), 1, most

    while True:
        most = length if bracket.upper is None else min((bracket.lower + bracket.upper) // 2, 2 * bracket.lower)
        values = yield from decide(3 * length, requirements(most))
        if values is not None:
            bracket.offer(values[: 2 * length].reshape(2, length))
        elif most == length:
            bracket.exclude_all("SAT on two copies of the constraints")
        else:
            bracket.exclude_below(most + 1, "SAT on two copies of the constraints")
        yield 1
