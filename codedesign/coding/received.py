"""Checks of what a decoder is given."""

import reprlib
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.levels import ASK_FOR_LEVELS, checked_levels, refuse_unsigned
from codedesign.support.arguments import bit_rows
from codedesign.support.arrays import plain_array, without_names
from codedesign.support.errors import InvalidInput

_SAY_WHICH = "pass hard=True for bits, or hard=False for soft values in which 0 is an erasure"


def checked_readings(y: Any, code: ConstraintCode | Codebook, hard: bool | None, levels: Any) -> np.ndarray:
    """Like `received_values`, and refuse what looks like intensities that came without their `levels`."""
    values = received_values(y, code.length, hard, levels)
    if levels is None:
        refuse_unsigned(values, code)
    return values


def received_values(y: Any, length: int, hard: bool | None, levels: Any = None) -> np.ndarray:
    """Return one word or several as numbers that are positive for 1, negative for 0 and zero for an erasure."""
    if hard is not None and not isinstance(hard, int | np.bool_):
        raise InvalidInput(f"hard must be True, False or None, not {reprlib.repr(hard)}")
    plain, masked = (y, None) if type(y) is np.ndarray and y.dtype.kind in "biuf" else unmasked(_columns(y, length))
    try:
        values = np.asarray(plain)
    except ValueError:
        raise InvalidInput(f"the received words differ in length; each needs {length} values") from None
    if values.dtype.kind in "US":
        rows = bit_rows("received word", values, length)
        values, hard = rows[0] if len(rows) == 1 and values.shape != (1,) and values.ndim < 2 else rows, True
    if values.shape == (0,):
        values = values.reshape(0, length)
    if values.ndim not in (1, 2) or values.dtype.kind not in "biuf":
        raise InvalidInput(f"give a received word as a row of {length} numbers, or several as rows, not {_shown(y)}")
    if values.shape[-1] != length:
        raise InvalidInput(f"a received word needs {length} values, not {values.shape[-1]}")
    if masked is not None and masked.shape != values.shape:
        raise InvalidInput("a whole word is masked or missing; drop it, or give the words as rows of numbers")
    if levels is not None:
        if hard:
            raise InvalidInput("hard bits have no levels; give the readings as numbers, or leave the levels out")
        middle, half_gap = checked_levels(levels, length)
        values = values - middle
        values /= half_gap
    elif hard is None:
        hard = _reads_as_bits(np.atleast_2d(values), None if masked is None else np.atleast_2d(masked), plain)
    if hard:
        values = 2 * bit_rows("received word", values, length).astype(np.int8).reshape(values.shape) - 1
    return values if masked is None else np.where(masked, 0, values)


def unmasked(given: Any) -> tuple[Any, np.ndarray | None]:
    """Return an array with 0 for each masked value, and where those were. pandas' NA is masked, and NaN is not."""
    if isinstance(given, list | tuple) and any(map(np.ma.isMaskedArray, given)):
        rows = [(0, True) if row is np.ma.masked else (np.ma.filled(row, 0), np.ma.getmaskarray(row)) for row in given]
        if len({np.shape(row) for row, _ in rows}) == 1:
            return [row for row, _ in rows], np.array([mask for _, mask in rows])
    elif np.ma.isMaskedArray(given):
        return plain_array(given.filled(0)), np.ma.getmaskarray(given)
    elif hasattr(given, "isna") and np.asarray(given.isna()).any():
        cells = np.array(given.astype(object))
        masked = np.vectorize(lambda cell: type(cell).__name__ == "NAType", otypes=[bool])(cells)
        return np.where(masked, 0, cells).tolist(), masked
    return plain_array(given), None


def finite_rows(rows: np.ndarray, first_row: int = 0) -> np.ndarray:
    """Return rows as the kernels take them."""
    rows = np.require(rows, np.float64, ["C", "A", "W"])
    if not np.isfinite(rows).all():
        row, position = np.argwhere(~np.isfinite(rows))[0]
        raise InvalidInput(
            f"the received word in row {first_row + row} has {rows[row, position]} at position {position}; "
            "give 0 or a masked value for an erasure, and a large finite value for a certain bit"
        )
    return rows


def _columns(y: Any, length: int) -> Any:
    """Leave out a data frame's column of names."""
    if not hasattr(y, "select_dtypes") or y.shape[1] == length:
        return y
    numbers = y.select_dtypes(["number", "bool"])
    return numbers if numbers.shape[1] == length else without_names(y, length)[0]


def _reads_as_bits(rows: np.ndarray, masked: np.ndarray | None, given: Any) -> bool:
    """Say whether all rows are hard bits, and refuse where a row alone would be read in another way."""
    floats = rows.dtype.kind == "f"
    if rows.dtype.kind in "bu" and rows.max(initial=0) > 1:
        raise InvalidInput(f"unsigned values cannot be soft without their middle level; {ASK_FOR_LEVELS}")
    listed = isinstance(given, list | tuple) and len(rows) > 1  # such rows each have a type of their own
    if floats and not listed and not ((rows[:1] == 0) | (rows[:1] == 1)).all():
        return False
    zeros = rows == 0
    like_bits = (zeros | (rows == 1)).all(axis=1)
    if like_bits.all() and not floats:
        return True
    open_rows = np.flatnonzero(like_bits & (zeros if masked is None else zeros & ~masked).any(axis=1))
    if like_bits.all() and len(open_rows) and rows.any():
        raise InvalidInput(f"floats that are all 0 or 1 could be hard bits or soft values; {_SAY_WHICH}")
    for row in open_rows if listed or not floats else []:
        if not floats or np.asarray(given[row]).dtype.kind != "f":
            raise InvalidInput(f"row {row} holds only 0 and 1, like hard bits, but other rows do not; {_SAY_WHICH}")
    return False


def _shown(y: Any) -> str:
    return f"an array of shape {y.shape} and type {y.dtype}" if isinstance(y, np.ndarray) else reprlib.repr(y)
