"""The integer kernel of small equations, and LLL and BKZ reduction (Schnorr and Euchner).

Vectors are rows of floats that hold integers below `_LARGEST`, so each row operation is exact and keeps the lattice.
Rounding in the Gram-Schmidt numbers can only make a basis less reduced. A kernel that meets a larger entry gives up.
"""

import math
from collections import deque

import numpy as np

from codedesign_solvers.backends import Coset, integer_solutions
from codedesign_solvers.core import Budget, System
from codedesign_solvers.kernels import float_kernel
from codedesign_solvers.listing import tuning

_LARGEST = 2.0**26
_FINISHED, _INTERRUPTED, _FAILED = 0, 1, 2


class Reduction:
    """The integer solutions of an exact system. Their basis is improved by and by, as far as its search deserves."""

    def __init__(self, system: System, budget: Budget) -> None:
        try:
            self._best = _small_solutions(system, budget)
        except OverflowError:
            self._best = integer_solutions(system, budget)
        self._budget, self._spent, self._blocks = budget, 0.0, deque[int]()
        if self._best is not None and len(self._best.basis) > 1 and np.abs(self._best.basis).max() < _LARGEST:
            self._basis = self._best.basis.astype(float)
            self._search_cost = _expected_cost(self._basis)
            self._blocks += tuning.BKZ_BLOCKS

    def within(self, nanoseconds: float) -> Coset | None:
        """Return the best coset once all tours have cost about that much. None proves that there is no word."""
        while self._blocks and self._best is not None:
            basis, block = self._basis, self._blocks[0]
            cost = tuning.BKZ_COST_AN_ENTRY * len(basis) * basis.size * 2 ** (max(0, block - 20) / 4)
            if self._spent + cost > min(nanoseconds, self._search_cost, tuning.BKZ_MOST_COST):
                break
            self._spent += cost
            if not _reduce(basis, self._blocks.popleft(), self._budget):
                self._blocks.clear()
            elif (after := _expected_cost(basis)) < self._search_cost:
                self._best, self._search_cost = _centred(self._best.offset, basis.astype(np.int64)), after
        return self._best


def _small_solutions(system: System, budget: Budget) -> Coset | None:
    """Keep a basis of the (x, t) with Ax = tb, one equation after another. Raise `OverflowError` if it grows long."""
    equations = np.column_stack([system.incidence(), -system.allowed.low]).astype(float)
    if np.abs(equations).sum(axis=1).max() >= _LARGEST:
        raise OverflowError
    vectors = np.eye(system.length + 1)
    for equation in equations:
        budget.check()
        largest = _isolate(vectors, equation)
        vectors = vectors[:-1] if len(vectors) and vectors[-1] @ equation else vectors
        for lovasz in tuning.ROUGH_LOVASZ, tuning.LOVASZ:
            if tuning.LONG_VECTOR < largest < _LARGEST:
                largest = np.abs(vectors).max(initial=0) if _reduce(vectors, 0, budget, lovasz) else _LARGEST
        if largest > tuning.LONG_VECTOR:
            raise OverflowError
    if _isolate(vectors, np.eye(1, system.length + 1, system.length)[0]) >= _LARGEST:
        raise OverflowError
    if not len(vectors) or abs(vectors[-1, -1]) != 1:
        return None
    basis = vectors[:-1, :-1].copy()
    if not _reduce(basis, 0, budget):
        raise OverflowError
    coset = _centred((vectors[-1, :-1] * vectors[-1, -1]).astype(np.int64), basis.astype(np.int64))
    if np.abs(np.vstack(coset)).max() > tuning.SHORT_VECTOR:
        raise OverflowError
    return coset


def _centred(offset: np.ndarray, basis: np.ndarray) -> Coset:
    """Move the offset near the centre of the cube."""
    steps = np.linalg.solve(basis.astype(float) @ basis.T, basis @ (0.5 - offset))
    return Coset(offset + np.rint(steps).astype(np.int64) @ basis, basis)


def _expected_cost(basis: np.ndarray) -> float:
    """The Gaussian heuristic for the cost of the search, in a ball that shrinks as Hölder's test prunes."""
    heights = np.abs(np.linalg.qr(basis.T).R.diagonal())[::-1]
    levels = np.arange(1, len(basis) + 1)
    balls = levels / 2 * math.log(tuning.PRUNED_BALL * math.pi * basis.shape[1] / 4) - [
        math.lgamma(k / 2 + 1) for k in levels
    ]
    return tuning.COST_A_NODE * float(np.exp(np.minimum(balls - np.cumsum(np.log(heights)), 99)).sum())


def _reduce(basis: np.ndarray, block: int, budget: Budget, lovasz: float = tuning.LOVASZ) -> bool:
    """Reduce in place by LLL and, with a `block` size, one tour of BKZ. False means that the basis is spoilt."""
    cursor, coupling = np.zeros(2, np.int64), np.zeros((len(basis), len(basis)))
    for _ in range(tuning.REDUCTION_MOST_SLICES):
        budget.check()
        if (status := _tour(basis, coupling, block, lovasz, cursor, tuning.NANOSECONDS_A_SLICE)) != _INTERRUPTED:
            return status == _FINISHED
    return False


@float_kernel
def _subtract(vectors: np.ndarray, row: int, times: float, other: int) -> float:
    """Subtract a multiple of another row, and return the largest entry. If that is small, nothing was rounded."""
    largest = 0.0
    for column in range(vectors.shape[1]):
        vectors[row, column] -= times * vectors[other, column]
        largest = max(largest, abs(vectors[row, column]))
    return largest


@float_kernel
def _swap(vectors: np.ndarray, row: int, other: int) -> None:
    for column in range(vectors.shape[1]):
        vectors[row, column], vectors[other, column] = vectors[other, column], vectors[row, column]


@float_kernel
def _isolate(vectors: np.ndarray, equation: np.ndarray) -> float:
    """Run Euclid's algorithm until only the last vector can fail the equation. Return the largest entry written."""
    (values, norms), largest = np.zeros((2, len(vectors))), 0.0
    for row in range(len(vectors)):
        value = norm = 0.0
        for column in range(len(equation)):
            value, norm = value + vectors[row, column] * equation[column], norm + abs(vectors[row, column])
        values[row], norms[row] = value, norm
    while largest < _LARGEST:
        pivot, failing = 0, 0
        for row in range(len(vectors)):
            if values[row]:
                if not failing or (abs(values[row]), norms[row]) < (abs(values[pivot]), norms[pivot]):
                    pivot = row
                failing += 1
        if failing == 1:
            _swap(vectors, pivot, len(vectors) - 1)
        if failing <= 1:
            break
        for row in range(len(vectors)):
            if values[row] and row != pivot:
                times = np.rint(values[row] / values[pivot])
                values[row] -= times * values[pivot]
                largest = max(largest, _subtract(vectors, row, times, pivot))
    return largest


@float_kernel
def _tour(basis: np.ndarray, coupling: np.ndarray, block: int, lovasz: float, cursor: np.ndarray, steps: int) -> int:
    """Go on for about `steps` nanoseconds. `cursor` is the number of LLL-reduced rows, and the start of the block.

    For those rows `coupling` holds the Gram-Schmidt coefficients, with the squared heights on its diagonal.
    """
    (size, length), products, shortest = basis.shape, np.empty(len(basis)), np.empty(max(block, 1))
    row, start = cursor
    while steps > 0 and (row < size or (block and start < size - 1)):
        end = min(start + block, size) if block else size
        if row >= end:
            steps -= _shortest(coupling, start, end, shortest)
            for member in range(end - start - 1, 0, -1):  # Euclid again, which brings the new vector to the start
                while shortest[member]:
                    times = np.rint(shortest[member - 1] / shortest[member])
                    if _subtract(basis, start + member, -times, start + member - 1) >= _LARGEST:
                        return _FAILED
                    _swap(basis, start + member, start + member - 1)
                    shortest[member - 1], shortest[member] = (
                        shortest[member],
                        shortest[member - 1] - times * shortest[member],
                    )
                    row = min(row, start)
            start += 1
            continue
        steps -= 50 + row * (length + row) // 4
        for other in range(row + 1):
            product = 0.0
            for column in range(length):
                product += basis[row, column] * basis[other, column]
            for earlier in range(other):
                product -= coupling[other, earlier] * products[earlier]
            products[other], coupling[row, other] = (
                product,
                product / coupling[other, other] if other < row else product,
            )
        imprecise = False
        for other in range(row - 1, -1, -1):
            if abs(coupling[row, other]) > 0.51:
                times = np.rint(coupling[row, other])
                if not _subtract(basis, row, times, other) < _LARGEST:
                    return _FAILED
                for earlier in range(other):
                    coupling[row, earlier] -= times * coupling[other, earlier]
                coupling[row, other] -= times
                imprecise |= abs(times) > 8
        if imprecise:
            continue
        if row and coupling[row, row] < (lovasz - coupling[row, row - 1] ** 2) * coupling[row - 1, row - 1]:
            _swap(basis, row, row - 1)
            row -= 1
        else:
            row += 1
    cursor[0], cursor[1] = row, start
    return _INTERRUPTED if steps <= 0 else _FINISHED


@float_kernel
def _shortest(coupling: np.ndarray, start: int, end: int, best: np.ndarray) -> int:
    """Write the coefficients of a block's vector with a shorter projection than its first, or zeros; return the cost.

    The bound shrinks towards the top of the search tree, which misses a few vectors and saves most of the time.
    """
    size = end - start
    coefficients, centres, zigzag, norms = np.zeros((4, size + 1))
    best[:], coefficients[0], bound, level, top, cost = 0, 1, 0.99 * coupling[start, start], 0, 0, 0
    while level < size and cost < 10**8:
        cost += 20
        norm = norms[level + 1] + (coefficients[level] - centres[level]) ** 2 * coupling[start + level, start + level]
        if norm >= bound * min(1.0, 0.2 + (size - level) / size):
            level += 1
        elif level:
            norms[level], centre = norm, 0.0
            for above in range(level, top + 1):
                centre -= coefficients[above] * coupling[start + above, start + level - 1]
            level -= 1
            centres[level], coefficients[level], zigzag[level] = centre, np.rint(centre), 0
            continue
        else:
            bound = norm
            for member in range(size):
                best[member] = coefficients[member]
        if level >= top:  # a vector and its negative are as short
            top = level
            coefficients[level] += 1
        else:
            zigzag[level] += 1
            coefficients[level] += zigzag[level] if coefficients[level] <= centres[level] else -zigzag[level]
    return cost
