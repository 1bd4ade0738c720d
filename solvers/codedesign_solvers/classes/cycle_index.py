"""Burnside's lemma for matrices with given line sums, under the permutations of rows and of columns.

Take a permutation of the columns, and a variable x for each of its cycles. A cycle of `a` rows meets a cycle of `b`
columns in g = gcd(a, b) orbits of cells, so it has the generating function P(a): the terms with an allowed power of t
in the product of (1 + x^(a/g) t^(b/g))^g. The cycle index of the rows' group, at P(1), P(2), ..., counts the fixed
multisets of rows. Its terms with allowed column sums are picked out by summing over roots of unity for each x, modulo
several primes. Cycles of one length are alike, so multisets of roots are enough.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from codedesign_solvers.classes.root_sums import BLOCK, LANES, PRIME_LIMIT, Residues, cycle_index, evaluate
from codedesign_solvers.classes.tuning import EVALUATION, EVALUATIONS_A_SLICE
from codedesign_solvers.core import Budget, Sums
from codedesign_solvers.listing import Job


def cycle_types(degree: int, least: int = 1) -> Iterator[tuple[int, ...]]:
    """Yield the partitions of a number, each ascending."""
    for first in range(least, degree // 2 + 1):
        yield from ((first, *rest) for rest in cycle_types(degree - first, first))
    yield (degree,)


def permutations_like(lengths: tuple[int, ...]) -> int:
    return math.factorial(sum(lengths)) // math.prod(lengths) // _rearrangements(lengths)


def _rearrangements(lengths: tuple[int, ...]) -> int:
    return math.prod(map(math.factorial, Counter(lengths).values()))


class FixedMatrices(Job):
    """A part for each cycle type of the columns. The shares add up to `width`! times the number of classes."""

    def __init__(self, height: int, width: int, row_sums: Sums, column_sums: Sums) -> None:
        if row_sums[0] + row_sums[-1] > width:  # the complements have as many classes, and shorter polynomials
            row_sums, column_sums = (
                tuple(width - s for s in row_sums[::-1]),
                tuple(height - s for s in column_sums[::-1]),
            )
        self.height, self.width, self._row_sums, self._column_sums = height, width, row_sums, column_sums
        self._roots, self._rotations = height + 1, 1
        if len(row_sums) == len(column_sums) == 1 and height * row_sums[0] == width * column_sums[0]:
            # The total is right, so a residue decides each column's sum, and turning all roots alike changes no term.
            fewest = max(2, min(column_sums[0], height - column_sums[0]) + 1)
            choices = ((roots, roots // math.gcd(roots, width)) for roots in range(fewest, fewest + 3))
            self._roots, self._rotations = min(choices, key=lambda each: _multisets(width, each[0]) // each[1])
        self.cost = EVALUATION * height * (height + 32) * _multisets(width, self._roots) // self._rotations
        self.parts = _multisets(width, 1)

    @functools.cached_property
    def _types(self) -> list[tuple[int, ...]]:
        return list(cycle_types(self.width))

    @functools.cached_property
    def _residues(self) -> list[Residues]:
        """Use enough primes for the number of all multisets of rows."""
        rows = sum(math.comb(self.width, ones) for ones in self._row_sums)
        bound, primes = math.comb(rows + self.height - 1, self.height), list[int]()
        divisors = np.arange(2, math.isqrt(PRIME_LIMIT) + 1)
        candidate = PRIME_LIMIT // self._roots * self._roots + 1
        while math.prod(primes) <= bound or len(primes) % LANES:
            candidate -= self._roots
            primes += [candidate] if (candidate % divisors).all() else []
        return [self._modulo(np.array(primes[first : first + LANES])) for first in range(0, len(primes), LANES)]

    def _modulo(self, primes: np.ndarray) -> Residues:
        roots, labels = self._roots, np.arange(self._roots)
        powers = np.array([_roots_of_unity(roots, prime) for prime in primes.tolist()]).T
        numbers = range(max(self.height, self.width) + 1)
        inverses = np.array([[pow(number, prime - 2, prime) for prime in primes.tolist()] for number in numbers])
        factors = np.zeros((self.width + 1, roots, self._row_sums[-1] + 1, self.height, LANES), np.int64)
        for b, a in np.ndindex(self.width, self.height):
            orbits = math.gcd(a + 1, b + 1)
            for taken in range(min(orbits, self._row_sums[-1] * orbits // (b + 1)) + 1):
                terms = math.comb(orbits, taken) % primes * powers[labels * (taken * (a + 1) // orbits) % roots]
                factors[b + 1, :, taken * (b + 1) // orbits, a] = terms
        selectors = powers[-np.outer(labels, self._column_sums) % roots].sum(axis=1)
        centred = [
            ((each + primes // 2) % primes - primes // 2).astype(float) for each in (inverses, selectors, factors)
        ]
        moduli, repeated = (
            np.resize(primes, BLOCK + self.height * LANES).astype(float),
            np.tile(centred[0], BLOCK // LANES),
        )
        return Residues(moduli, 1 / moduli, repeated, centred[1], centred[2].reshape(*factors.shape[:3], -1))

    def count(self, part: int, budget: Budget) -> int:
        lengths, fixed, modulus = self._types[part], 0, 1
        for residues in self._residues:
            totals = self._sum_over_roots(np.array(lengths), residues, budget)
            for prime, total in zip(map(int, residues.moduli[:LANES]), map(int, totals), strict=True):
                residue = total * self._rotations * _rearrangements(lengths) * pow(self._roots, -len(lengths), prime)
                fixed, modulus = (
                    fixed + modulus * ((residue - fixed) * pow(modulus, -1, prime) % prime),
                    modulus * prime,
                )
        return permutations_like(lengths) * fixed

    def _sum_over_roots(self, lengths: np.ndarray, residues: Residues, budget: Budget) -> np.ndarray:
        products = np.zeros((len(lengths) + 1, *residues.factors.shape[2:]))
        weights, labels = np.ones((len(lengths) + 1, LANES)), np.full(len(lengths) + 1, -1)
        products[0, 0], labels[-1] = 1, 0
        # An odd number of evaluations keeps the rows of `values` from sharing lines of the cache.
        values, totals = np.zeros((self.height + 1, (EVALUATIONS_A_SLICE | 1) * LANES)), np.zeros(LANES)
        row_sums, residue_limit = np.array(self._row_sums), self._roots // self._rotations
        while labels[-1] >= 0:
            budget.check()
            filled = evaluate(residues, lengths, row_sums, residue_limit, labels, products, weights, values)
            totals = (totals + cycle_index(residues, values, filled)) % residues.moduli[:LANES]
        return totals


def _multisets(degree: int, roots: int) -> int:
    """Count the ways to give a root to each cycle, over all cycle types."""
    counts = [1] + [0] * degree
    for length in range(1, degree + 1):
        for _ in range(roots):
            for total in range(length, degree + 1):
                counts[total] += counts[total - length]
    return counts[-1]


def _roots_of_unity(order: int, prime: int) -> list[int]:
    candidates = (pow(base, (prime - 1) // order, prime) for base in range(2, prime))
    powers = ([pow(root, exponent, prime) for exponent in range(order)] for root in candidates)
    return next(each for each in powers if len(set(each)) == order)
