"""A cheap number that Latin squares of one main class share."""

import numpy as np

from codedesign_solvers.kernels import inline, kernel


@inline
def _scrambled(value: int) -> int:
    value = (value + 1) * 0x2545F4914F6CDD1D
    return (value ^ (value >> 29)) * 0x5851F42D4C957F2D


@kernel
def cycle_invariants(squares: np.ndarray) -> np.ndarray:
    """Hash the short cycles between every two rows, columns and symbols of uint8 squares. Sums ignore their order."""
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
