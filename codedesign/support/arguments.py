"""Checks of users' arguments. Each returns the plain value, or raises `InvalidInput` showing the bad one."""

import contextlib
import math
import numbers
import operator
import reprlib
from collections.abc import Collection
from typing import Any

import numpy as np

from codedesign.support.arrays import plain_array, without_names
from codedesign.support.errors import InvalidInput


def integer(name: str, value: Any, low: int | None = 0, high: int | None = None) -> int:
    """Accept a Python or numpy integer from `low` to `high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise InvalidInput(f"{name} must be a whole number, not {reprlib.repr(value)}") from None
    if (low is not None and number < low) or (high is not None and number > high):
        wanted = f"at least {low}" if high is None else f"at most {high}" if low is None else f"from {low} to {high}"
        raise InvalidInput(f"{name} must be {wanted}, not {number}")
    return number


def real(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """Accept a finite number from `low` to `high`."""
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InvalidInput(f"{name} must be a finite number, not {reprlib.repr(value)}")
    if not low <= float(value) <= high:
        wanted = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise InvalidInput(f"{name} must be {wanted}, not {value}")
    return float(value)


def choice(name: str, value: Any, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise InvalidInput(f"{name} must be one of {', '.join(options)}, not {reprlib.repr(value)}")
    return value


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InvalidInput(f"{name} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(integer("seed", seed))


def bit_rows(name: str, rows: Any, width: int | None = None) -> np.ndarray:
    """Accept one row or several of 0 and 1, as numbers or as strings, and return them as 2-D uint8.

    `name` is what one row is called, such as "word". Data frames, series and sparse arrays are taken too.
    """
    rows = _spelled_out(plain_array(without_names(rows, width)[0]), width)
    try:
        array = np.asarray(rows)
    except ValueError:
        sizes = [np.size(row) for row in rows]
        expected = sizes[0] if width is None else width
        row = next((index for index, size in enumerate(sizes) if size != expected), 0)
        raise InvalidInput(f"the {name} in row {row} has {sizes[row]} bits, not {expected}") from None
    if array.shape == (0,) and width != 0:
        array = array.reshape(0, width or 0)
    if array.ndim not in (1, 2) or array.dtype.kind not in "biuf":
        raise InvalidInput(f"give a {name} as a row of 0 and 1, or several as rows, not {reprlib.repr(rows)}")
    array = np.atleast_2d(array)
    if width is not None and array.shape[1] != width:
        raise InvalidInput(f"the {name} in row 0 has {array.shape[1]} bits, not {width}")
    if array.size and not (array.dtype.kind in "bu" and array.max() <= 1):
        wrong = np.argwhere((array != 0) & (array != 1))
        if len(wrong):
            raise InvalidInput(f"the {name} in row {wrong[0, 0]} is not 0 or 1 at position {wrong[0, 1]}")
    return np.ascontiguousarray(array, np.uint8)


def _spelled_out(rows: Any, width: int | None) -> Any:
    """Turn strings into rows of numbers, with -1 for whatever is not a bit."""
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "US":
        is_column = rows.shape[1:] == (1,) and rows.size and len(rows.flat[0]) > 1
        rows = (rows[:, 0] if is_column else rows).astype(str).tolist()
    if isinstance(rows, str):
        rows = [rows]
    if not isinstance(rows, list | tuple) or not rows:
        return rows
    if all(isinstance(row, list | tuple) and row and all(bit in ("0", "1") for bit in map(_text, row)) for row in rows):
        rows = ["".join(row) for row in rows]
    if not all(isinstance(row, str) for row in rows):
        return rows
    if len(rows) == width and all(len(row) == 1 for row in rows):
        rows = ["".join(rows)]
    return [[int(bit) if bit in "01" else -1 for bit in "".join(row.split())] for row in rows]


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) else None


def one_word(word: Any, shape: tuple[int, ...]) -> np.ndarray:
    """Accept one word, flat or laid out in `shape`, as a single row."""
    word = plain_array(without_names(word)[0])
    with contextlib.suppress(ValueError):  # `bit_rows` says which of several rows is uneven
        word = np.ravel(word) if len(shape) > 1 and np.shape(word) == shape else word
    rows = bit_rows("word", word)
    if rows.shape in (shape, (math.prod(shape), 1)):
        rows = rows.reshape(1, -1)
    if len(rows) != 1:
        raise InvalidInput(f"`in` takes one word, not {len(rows)} rows; a code's `contains` takes several")
    return rows
