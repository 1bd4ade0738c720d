"""Cheap numbers that equivalent Latin squares and nets share."""

import numpy as np

from codedesign_solvers.kernels import inline, kernel


@inline
def _scrambled(value: int) -> int:
    value = (value + 1) * 0x2545F4914F6CDD1D
    return (value ^ (value >> 29)) * 0x5851F42D4C957F2D


@kernel
def cycle_invariants(squares: np.ndarray) -> np.ndarray:
    """Hash the short cycles between every two rows, columns and symbols of uint8 squares. Sums ignore their order.

    The sums wrap modulo 2⁶⁴ by design: they stay invariant, and a clash only leaves more to the canonical forms.
    """
    order = squares.shape[1]
    invariants = np.zeros(len(squares), np.int64)
    forward = np.empty((3, order, order), np.uint8)
    backward = np.empty((3, order, order), np.uint8)
    by_line = np.empty(order, np.int64)
    for index in range(len(squares)):
        for row in range(order):
            for column in range(order):
                symbol = squares[index, row, column]
                forward[0, row, column] = backward[1, column, row] = symbol
                forward[1, column, symbol] = backward[2, symbol, column] = row
                forward[2, symbol, row] = backward[0, row, symbol] = column
        for role in range(3):
            by_line[:] = 0
            for second in range(order):
                for first in range(second):
                    cycle_type = 0  # the points in 2-cycles and in 3-cycles
                    for start in range(order):
                        once = backward[role, second, forward[role, first, start]]
                        twice = backward[role, second, forward[role, first, once]]
                        thrice = backward[role, second, forward[role, first, twice]]
                        cycle_type += (twice == start) + 256 * (thrice == start)
                    by_line[first] += _scrambled(cycle_type)
                    by_line[second] += _scrambled(cycle_type)
            total = 0
            for line in range(order):
                total += _scrambled(by_line[line])
            invariants[index] += _scrambled(total)
    return invariants


@kernel
def intercalates(labels: np.ndarray, order: int) -> np.ndarray:
    """For each class, count the 2 × 2 subsquares in the Latin squares that it forms with any two other classes.

    The labels are uint8, so n is at most 256, and a total is below n⁵.
    """
    totals = np.zeros(len(labels), np.int64)
    square = np.empty((order, order), np.uint8)
    column_of = np.empty((order, order), np.uint8)
    for symbols in range(len(labels)):
        for columns in range(symbols):
            for rows in range(columns):
                for point in range(order * order):
                    square[labels[rows, point], labels[columns, point]] = labels[symbols, point]
                    column_of[labels[rows, point], labels[symbols, point]] = labels[columns, point]
                found = 0
                for lower in range(order):
                    for upper in range(lower):
                        for column in range(order):
                            found += square[upper, column_of[lower, square[upper, column]]] == square[lower, column]
                for member in (rows, columns, symbols):
                    totals[member] += found // 2
    return totals
