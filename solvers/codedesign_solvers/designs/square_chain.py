"""Jacobson and Matthews' Markov chain on Latin squares."""

import numpy as np

from codedesign_solvers.core import progress
from codedesign_solvers.designs.tuning import CHAIN_STEPS_A_SLICE
from codedesign_solvers.kernels import inline, kernel


def shuffle_square(square: np.ndarray, moves: int, random: np.random.Generator) -> None:
    """Make so many moves, in place, on an int64 square on 0 to n - 1."""
    column_of, row_of = np.argsort(square, axis=1), np.argsort(square.T, axis=1).copy()
    moves_a_slice = CHAIN_STEPS_A_SLICE // len(square)  # a move takes about n steps
    with progress("shuffling the square", moves) as advance:
        for done in range(0, moves, moves_a_slice):
            _walk(square, column_of, row_of, min(moves_a_slice, moves - done), random)
            advance(moves_a_slice)


@inline
def _either_way(first: int, second: int, swap: int) -> tuple[int, int]:
    return (second, first) if swap else (first, second)


@kernel
def _walk(
    symbol_at: np.ndarray, column_of: np.ndarray, row_of: np.ndarray, moves: int, random: np.random.Generator
) -> None:
    """Move from Latin square to Latin square. Counting only those, not the steps between, keeps the limit uniform.

    The tables are one square, indexed by [row, column], [row, symbol] and [column, symbol]. A step adds the triple
    (row, column, symbol) and repairs the sums around a 2 × 2 × 2 box, which may leave its far corner at -1. Each line
    through that corner then holds two entries: the next step removes one of them at random and keeps the other.
    The largest integer is n³, which is far below the 2⁵³ values of a random float.
    """
    order = len(symbol_at)
    for _ in range(moves):
        triple = int(random.random() * order**3)
        row, column, symbol = triple // order**2, triple // order % order, triple % order
        far_row, far_column, far_symbol = row_of[column, symbol], column_of[row, symbol], symbol_at[row, column]
        kept_row, kept_column, kept_symbol = row, column, symbol
        while far_symbol != symbol:
            symbol_at[row, column], column_of[row, symbol], row_of[column, symbol] = kept_symbol, kept_column, kept_row
            symbol_at[row, far_column] = symbol_at[far_row, column] = far_symbol
            column_of[row, far_symbol] = column_of[far_row, symbol] = far_column
            row_of[column, far_symbol] = row_of[far_column, symbol] = far_row
            if symbol_at[far_row, far_column] == far_symbol:
                symbol_at[far_row, far_column] = symbol
                column_of[far_row, far_symbol] = column
                row_of[far_column, far_symbol] = row
                break
            coins = int(random.random() * 8)
            next_row, kept_row = _either_way(row_of[far_column, far_symbol], row, coins & 1)
            next_column, kept_column = _either_way(column_of[far_row, far_symbol], column, coins & 2)
            next_symbol, kept_symbol = _either_way(symbol_at[far_row, far_column], symbol, coins & 4)
            row, column, symbol = far_row, far_column, far_symbol
            far_row, far_column, far_symbol = next_row, next_column, next_symbol
