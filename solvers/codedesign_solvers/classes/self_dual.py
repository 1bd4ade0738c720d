"""Count the classes of square matrices that are equivalent to their transposes, by Burnside's lemma.

Up to conjugacy, an element that transposes takes the cell (i, j) to (j, s(i)) for a permutation s. Its fixed matrices
are like graphs on the cycles of s. Cycles of lengths a and b share g = gcd(a, b) orbits of cells, each with b/g ones
for a row of the first and a/g for a row of the second. Within a cycle, a // 2 orbits give each row 2 ones, and if a is
odd another gives it 1.
"""

import functools
import math
from collections import Counter, defaultdict
from itertools import combinations_with_replacement

from codedesign_solvers.classes.cycle_index import cycle_types, permutations_like
from codedesign_solvers.core import Budget, Sums
from codedesign_solvers.listing import Job

_BITS = 6
"""Enough for the number of cycles of a matrix with at most 63 rows."""


class SelfDualMatrices(Job):
    """Its count is `side`! times the number of those classes.

    Cycles are settled one at a time, the longest first. A state is an integer with a digit for each length and number
    of ones so far, which says how many such cycles are left.
    """

    def __init__(self, side: int, sums: Sums) -> None:
        self._side, self._sums, self._kinds = side, sums, sums[-1] + 1

    def count(self, part: int, budget: Budget) -> int:
        states: list[dict[int, int]] = [defaultdict(int) for _ in range(self._side + 1)]
        for lengths in cycle_types(self._side):
            states[-1][sum(self._unit(length, 0) for length in lengths)] = permutations_like(lengths)
        options = functools.cache(self._options)
        for rows in range(self._side, 0, -1):
            for state, ways in states.pop().items():
                budget.check()
                length, ones = self._longest(state)
                state, left = state - self._unit(length, ones), rows - length
                partial, reach = [(ones + own, 0, ways * each) for own, each in _within(length).items()], left
                while state:
                    other, held = self._longest(state)
                    times, state = divmod(state, self._unit(other, held))
                    reach -= other * times
                    least, most, choices = (
                        self._sums[0] - reach,
                        self._sums[-1],
                        options(length, other, held, times, left),
                    )
                    partial = [
                        (total + more, after + moved, so_far * each)
                        for total, after, so_far in partial
                        for more, moved, each in choices
                        if least <= total + more <= most
                    ]
                following = states[left]
                for total, after, so_far in partial:
                    if total in self._sums:
                        following[after] += so_far
        return states[0][0]

    def _unit(self, length: int, ones: int) -> int:
        return 1 << _BITS * ((length - 1) * self._kinds + ones)

    def _longest(self, state: int) -> tuple[int, int]:
        length, ones = divmod((state.bit_length() - 1) // _BITS, self._kinds)
        return length + 1, ones

    def _options(self, length: int, other: int, held: int, times: int, left: int) -> list[tuple[int, int, int]]:
        """List how a cycle can meet some equal cycles: its own new ones, what they become, and in how many ways."""
        orbits, options = math.gcd(length, other), []
        step = length // orbits
        allowed = [taken for taken in range(orbits + 1) if self._sums[0] - left <= held + taken * step < self._kinds]
        for choice in combinations_with_replacement(allowed, times):
            ways = math.factorial(times) // math.prod(map(math.factorial, Counter(choice).values()))
            moved = sum(self._unit(other, held + taken * step) for taken in choice)
            options.append(
                (sum(choice) * other // orbits, moved, ways * math.prod(math.comb(orbits, t) for t in choice))
            )
        return options


@functools.cache
def _within(length: int) -> dict[int, int]:
    pairs, single = divmod(length, 2)
    return {2 * taken + odd: math.comb(pairs, taken) for taken in range(pairs + 1) for odd in range(single + 1)}
