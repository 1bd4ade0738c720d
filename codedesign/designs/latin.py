"""Checks of Latin squares. A failed check names the offending cells, counted from 0."""

import math
import reprlib
from typing import Any

import numpy as np

from codedesign.designs.existence import check_cells
from codedesign.support.arrays import plain_array
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import progress


def check_latin(squares: Any) -> np.ndarray:
    """Return `squares`, one or several, as an array (count, n, n), with each one's symbols renamed 0 to n - 1.

    Each must be Latin. Symbols may be any numbers or strings, and keep their order.

    >>> check_latin([["a", "b"], ["b", "a"]]).tolist()
    [[[0, 1], [1, 0]]]
    """
    given = as_squares(squares)
    order = given.shape[-1]
    check_cells(order, len(given) + 2)
    renamed = np.empty(given.shape, np.int64)
    for index, square in enumerate(given):
        symbols = np.sort(square[0])
        numbered = square.dtype.kind in "iu" and np.array_equal(symbols, np.arange(order))
        renamed[index] = square if numbered else np.searchsorted(symbols, square)
        known = (symbols.take(renamed[index], mode="clip") == square).all()
        if not (known and _rows_are_full(renamed[index]) and _rows_are_full(renamed[index].T)):
            name = "the square" if len(given) == 1 else f"square {index}"
            raise InvalidInput(
                f"{name} is not Latin: {_latin_fault(square)}; every row and column needs the same {order} symbols once"
            )
    return renamed


def check_mols(squares: Any) -> np.ndarray:
    """Like `check_latin`, and also require every two of the `squares` to be orthogonal."""
    checked = check_latin(squares)
    order = checked.shape[-1]
    if clash := find_clash(checked.reshape(len(checked), order**2), order):
        first, second, cell, other = clash
        raise InvalidInput(
            f"squares {first} and {second} are not orthogonal: cells {divmod(cell, order)} and {divmod(other, order)} "
            "hold the same pair of symbols; use one of the two squares, or squares in which every pair occurs once"
        )
    return checked


def is_latin(square: Any) -> bool:
    """Say whether a `square`, or each of several, is Latin. What is no square array of symbols is an error."""
    return _passes(check_latin, square)


def are_orthogonal(squares: Any) -> bool:
    """Say whether `squares` are mutually orthogonal Latin squares. What is no list of square arrays is an error."""
    return _passes(check_mols, squares)


def find_clash(labels: np.ndarray, order: int) -> tuple[int, int, int, int] | None:
    """Return two rows and two columns in which they repeat a pair, if any do. Labels are 0 to `order` - 1."""
    seen = np.empty(order**2, bool)
    pairs = np.empty(order**2, np.int64)
    with progress("checking orthogonality", math.comb(len(labels), 2)) as advance:
        for second in range(1, len(labels)):
            shifted = labels[second] * order
            for first in range(second):
                seen.fill(False)
                seen[np.add(shifted, labels[first], out=pairs)] = True
                if not seen.all():
                    return first, second, *first_repeat(pairs)
            advance(second)
    return None


def first_repeat(values: np.ndarray) -> tuple[int, int]:
    """Return the first two positions that hold one value. Some value must repeat."""
    _, first_at, value_at = np.unique(values, return_index=True, return_inverse=True)
    later = int(np.argmax(first_at[value_at] != np.arange(len(values))))
    return int(first_at[value_at[later]]), later


def integer_array(name: str, wanted: str, value: Any, dimensions: int) -> np.ndarray:
    """Return a user's nested lists as int64, or say that `name` must be what is `wanted`."""
    array = _rectangular(value)
    if array is None or array.ndim != dimensions or array.dtype.kind not in "iu" or not array.size:
        raise InvalidInput(f"{name} must be {wanted}, not {_shown(value, array)}")
    return array.astype(np.int64)


def _rectangular(value: Any) -> np.ndarray | None:
    plain = plain_array(value)
    if isinstance(plain, list | tuple):
        plain = [plain_array(part) for part in plain]
    try:
        return np.asarray(plain)
    except ValueError:
        return None


def _shown(value: Any, array: np.ndarray | None) -> str:
    if array is None:
        return "lists of unequal lengths"
    return f"an array of shape {array.shape} and type {array.dtype}" if array.ndim > 1 else reprlib.repr(value)


def as_squares(squares: Any) -> np.ndarray:
    """Return one square or several as an array (count, n, n), without checking the symbols."""
    array = _rectangular(squares)
    if array is None or array.ndim not in (2, 3) or array.dtype.kind not in "iufUS" or not array.shape[-1]:
        raise InvalidInput(f"give a square as n rows of n symbols, or a list of such, not {_shown(squares, array)}")
    if array.shape[-2] != array.shape[-1]:
        raise InvalidInput(f"a square needs as many rows as columns, not {array.shape[-2]} rows of {array.shape[-1]}")
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise InvalidInput(f"the cell at {np.argwhere(np.isnan(array))[0].tolist()} is NaN; give each cell a symbol")
    return array[None] if array.ndim == 2 else array


def _rows_are_full(square: np.ndarray) -> bool:
    seen = np.zeros(square.size, bool)
    seen[square + np.arange(0, square.size, len(square))[:, None]] = True
    return bool(seen.all())


def _latin_fault(square: np.ndarray) -> str:
    for lines, name, across in ((square, "row", "columns"), (square.T, "column", "rows")):
        for index, line in enumerate(lines):
            if len(np.unique(line)) < len(line):
                first, second = first_repeat(line)
                return f"{name} {index} holds {line[first].item()!r} in {across} {first} and {second}"
    row, column = np.argwhere(~np.isin(square, square[0]))[0]
    return f"cell ({row}, {column}) holds {square[row, column].item()!r}, which is not in row 0"


def _passes(check: Any, squares: Any) -> bool:
    given = as_squares(squares)  # what cannot be read as squares is an error, not a "no"
    try:
        check(given)
    except TooLarge:
        raise
    except InvalidInput:
        return False
    return True
