"""The kernels that sum the cycle index over multisets of roots of unity, modulo several primes."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.kernels import inline, kernel

LANES, PRIME_LIMIT = 8, 2**23
"""Primes that are worked on side by side, in floating point. Residues stay within about 2²² of 0, so up to 512
products add up exactly."""
BLOCK = 16 * LANES  # columns of values that stay in the first cache


class Residues(NamedTuple):
    """The last axis of each runs through the primes, over and over where loops are long."""

    moduli: np.ndarray
    reciprocals: np.ndarray
    inverses: np.ndarray
    """Of 1, 2, ..., at those places."""
    selectors: np.ndarray
    """For each root, its weight in the sum that keeps only the allowed column sums."""
    factors: np.ndarray
    """For each length of a cycle of columns, root, power of t, and length of a cycle of rows."""


@inline
def _reduced(value: float, prime: float, reciprocal: float) -> float:
    return value - np.rint(value * reciprocal) * prime


@kernel
def evaluate(
    residues: Residues,
    lengths: np.ndarray,
    row_sums: np.ndarray,
    residue_limit: int,
    labels: np.ndarray,
    products: np.ndarray,
    weights: np.ndarray,
    values: np.ndarray,
) -> int:
    """Go on through the multisets of roots until `values` is full, and return its used columns.

    Its row 0 takes each multiset's weight, and row a takes P(a). `labels` holds the cycles' roots, ascending within a
    length, and then the cycle that is being changed. `products` and `weights` belong to the cycles before each. Of the
    rotations of a multiset, only those count whose labels add up to a residue below the limit.
    """
    moduli, reciprocals, inverses, selectors, factors = residues
    roots, last, filled, cycle = len(selectors), len(lengths) - 1, 0, labels[-1]
    size, total = np.uint64(products.shape[2]), np.zeros(products.shape[2])
    while cycle >= 0 and filled < values.shape[1]:
        label, length = labels[cycle] + 1, lengths[cycle]
        labels[cycle], turned, run = label, 0, 0
        for other in range(cycle + 1):
            turned += labels[other]
            run += lengths[other] == length and labels[other] == label
        if label == roots:
            cycle -= 1
            continue
        if cycle == last and turned % roots >= residue_limit:
            continue
        for lane in range(LANES):
            weight = _reduced(weights[cycle, lane] * selectors[label, lane], moduli[lane], reciprocals[lane])
            weights[cycle + 1, lane] = _reduced(weight * inverses[run, lane], moduli[lane], reciprocals[lane])
        for index in range(len(row_sums) if cycle == last else products.shape[1]):
            power = row_sums[index] if cycle == last else index
            for shift in range(min(length, power) + 1):
                for place in range(size):
                    total[place] += factors[length, label, shift, place] * products[cycle, power - shift, place]
            kept = 0.0 if cycle < last else 1.0  # the last cycle's powers add up to P
            for place in range(size):
                products[cycle + 1, power, place] = _reduced(total[place], moduli[place], reciprocals[place])
                total[place] = kept * products[cycle + 1, power, place]
        if cycle < last:
            cycle += 1
            labels[cycle] = label - 1 if lengths[cycle] == length else -1
            continue
        for row in range(np.uint64(len(values))):
            for lane in range(np.uint64(LANES)):
                value = total[np.uint64(LANES) * (row - np.uint64(1)) + lane] if row else weights[last + 1, lane]
                values[row, np.uint64(filled) + lane] = value
        for place in range(size):
            total[place] = 0
        filled += LANES
    labels[-1] = cycle
    return filled


@kernel
def cycle_index(residues: Residues, values: np.ndarray, filled: int) -> np.ndarray:
    """Return the weighted sum of Z(height) over the columns, where n Z(n) is the sum of P(a) Z(n - a)."""
    moduli, reciprocals, inverses, _, _ = residues
    indices, index, totals = np.empty((len(values), BLOCK)), np.empty(BLOCK), np.zeros(LANES)
    for start in range(0, filled, BLOCK):
        size, first = np.uint64(min(BLOCK, filled - start)), np.uint64(start)
        for place in range(size):
            indices[0, place] = values[0, first + place]
        for rows in range(1, len(values)):
            for place in range(size):
                index[place] = 0
            for length in range(1, rows + 1):
                for place in range(size):
                    index[place] += values[length, first + place] * indices[rows - length, place]
            for place in range(size):
                reduced = _reduced(index[place], moduli[place], reciprocals[place])
                indices[rows, place] = _reduced(reduced * inverses[rows, place], moduli[place], reciprocals[place])
        for place in range(size):
            totals[place % np.uint64(LANES)] += indices[-1, place]
    return totals
