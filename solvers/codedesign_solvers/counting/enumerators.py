"""Weight enumerators: the sum over the solutions of z to the weight, as FLINT's polynomials.

They add and multiply as counts do. `sizes` says how many of a word's points each variable stands for.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from codedesign_solvers.core import Budget, pack
from codedesign_solvers.listing import Job, Lister, require_sifting
from codedesign_solvers.structure import ParityEquations, spanned

Polynomial = Any
Sizes = tuple[int, ...]


def polynomial(coefficients: Iterable[int], step: int = 1) -> Polynomial:
    """Return the polynomial in z ** `step`."""
    import flint

    listed = [int(coefficient) for coefficient in coefficients]
    spread = [0] * (step * len(listed))
    spread[::step] = listed
    return flint.fmpz_poly(spread)


def power_of_z(exponent: int) -> Polynomial:
    return polynomial([0] * exponent + [1])


def by_substitution(count: Callable[[Sequence[int]], int], sizes: Sequence[int]) -> Polynomial:
    """Let z be a power of 2 above the size, so that the digits of one integer are the coefficients (Kronecker)."""
    octets = count(()).bit_length() // 8 + 1
    digits = count([8 * octets * size for size in sizes]).to_bytes(octets * (sum(sizes) + 1), "little")
    return polynomial(int.from_bytes(digits[at : at + octets], "little") for at in range(0, len(digits), octets))


def _weights(words: np.ndarray, masks: dict[int, np.ndarray]) -> np.ndarray:
    shares = (size * np.bitwise_count(words & mask).sum(axis=1, dtype=np.int64) for size, mask in masks.items())
    return sum(shares, np.zeros(len(words), np.int64))


class Tally(Job):
    """Sorts a lister's words by weight."""

    def __init__(self, lister: Lister, sizes: Sequence[int]) -> None:
        self._lister, self.parts, self._total = lister, lister.parts, sum(sizes)
        self._masks = {size: pack(np.equal(sizes, size)[None]) for size in Counter(sizes)}

    def count(self, part: int, budget: Budget) -> Polynomial:
        tally = np.zeros(self._total + 1, np.int64)
        for words in self._lister.words(part, budget):
            tally += np.bincount(_weights(words, self._masks), minlength=len(tally))
        return polynomial(tally)


def by_macwilliams(equations: ParityEquations, size: int, budget: Budget) -> Polynomial:
    """Transform the dual code's weights. For a coset, each dual word counts with the sign of its parity."""
    length, rank = equations.length, len(equations.pivots)
    require_sifting(rank, budget)
    masks = {2: pack(np.arange(length + 1)[None] < length), 1: pack(np.arange(length + 1)[None] == length)}
    tally = np.zeros(2 * length + 2, np.int64)
    for checks in spanned(np.zeros_like(masks[1][0]), equations.packed):
        budget.check()
        tally += np.bincount(_weights(checks, masks), minlength=len(tally))
    plus, minus, total = polynomial([1, 1]), polynomial([1, -1]), polynomial([])
    term = plus**length
    for signed in (tally[::2] - tally[1::2]).tolist():
        budget.check()
        total, term = total + signed * term, term * minus // plus
    return polynomial((int(coefficient) >> rank for coefficient in total.coeffs()), size)
