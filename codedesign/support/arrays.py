"""Users' arrays in other libraries' types. None of those libraries is imported here."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.word_columns import choose_columns

MAX_SPARSE_CELLS = 2**30

Names = tuple[str, ...] | None


def plain_array(value: Any) -> Any:
    """Turn a sparse, masked, pandas or object array into a plain one. Anything else is returned as it is."""
    if hasattr(value, "toarray"):
        if value.shape[0] * value.shape[-1] > MAX_SPARSE_CELLS:
            raise TooLarge(f"a sparse array may have {MAX_SPARSE_CELLS:,} cells, and this one has shape {value.shape}")
        return value.toarray()
    if isinstance(value, list | tuple) and value and any(map(np.ma.isMaskedArray, value)):
        return [plain_array(row) for row in value]
    if np.ma.isMaskedArray(value) or hasattr(value, "isna"):
        missing = np.argwhere(np.atleast_1d(value.isna() if hasattr(value, "isna") else np.ma.getmaskarray(value)))
        if len(missing):
            raise InvalidInput(f"the value at {missing[0].tolist()} is masked or missing; fill it, or drop its row")
        value = np.asarray(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "OT":
        return value.tolist()
    return value


def without_names(table: Any, width: int | None = None) -> tuple[Any, Names]:
    """Part the words of a DataFrame, Series or dict from their names, which are a column, the index or the keys."""
    if isinstance(table, Mapping) and len(table) and all(isinstance(word, str) for word in table.values()):
        return list(table.values()), tuple(map(str, table))
    if not hasattr(table, "iloc"):
        return table, None
    names = table.index if len(table) and all(isinstance(label, str) for label in table.index) else None
    if table.ndim == 1:
        holds_words = len(table) and (isinstance(table.iloc[0], str) or np.ndim(table.iloc[0]))
        return table, tuple(names) if names is not None and holds_words else None
    heading = [str(name) for name in table.columns]
    sample = [[_cell_text(cell) for cell in table.iloc[:200, index]] for index in range(len(heading))]
    bits, name, doubtful = choose_columns(heading, sample)
    if doubtful and width != len(bits):
        raise InvalidInput(
            f"the column {heading[doubtful[0]]!r} may or may not be a bit; drop it, or give the bits as an array"
        )
    if name is not None:
        names = table.iloc[:, name].astype("string").fillna("")
    words = table.iloc[:, bits] if bits else table
    if len(bits) == 1 and len(table) and len(sample[bits[0]][0]) > 1:
        if words.dtypes.iloc[0].kind == "O":
            words = words.iloc[:, 0]
        elif words.iloc[:, 0].max() > 1:
            raise InvalidInput(f"the words in {heading[bits[0]]!r} have become numbers; read the table with dtype=str")
    return words, None if names is None else tuple(names)


def _cell_text(cell: Any) -> str:
    return " ".join(map(str, cell)) if isinstance(cell, list | tuple | np.ndarray) else str(cell)
