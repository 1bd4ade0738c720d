"""CSV that a spreadsheet cannot turn into something else."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

_EXACT_IN_A_SPREADSHEET = 10**15
_NOT_LEFT_AS_TEXT = re.compile(r"[\t\r\n']|\s*[=+\-@]|[\s\d.,:/%eE+\-]*$")


def table_cell(value: Any) -> Any:
    """Put an apostrophe before text that would become a formula, number or date, and before numbers that would round.

    >>> [table_cell(value) for value in ("=A1", "0011", "net:7:4", -3, 10**20)]
    ["'=A1", "'0011", 'net:7:4', -3, "'100000000000000000000"]
    """
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < _EXACT_IN_A_SPREADSHEET):
        return value
    text = str(value)
    return f"'{text}" if text and _NOT_LEFT_AS_TEXT.match(text) else text


def unguarded(cell: str) -> str:
    """Undo `table_cell`."""
    return cell[1:] if cell[:1] == "'" and _NOT_LEFT_AS_TEXT.match(cell, 1) else cell


def table_text(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """Return rows as CSV. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(table_cell, row) for row in chain([headings], rows))
    return text.getvalue()
