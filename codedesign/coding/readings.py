"""Pages as they were read back, in batches: from an encoded file, or from a device's array of readings."""

import reprlib
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np

from codedesign.coding.guided import flat_pages
from codedesign.coding.levels import ASK_FOR_LEVELS, look_unsigned
from codedesign.coding.pages import Pages
from codedesign.coding.received import finite_rows, received_values
from codedesign.support.errors import InvalidInput

Batch = tuple[np.ndarray, np.ndarray | None]
"""Hard bits, a row for each page, and the soft values that they came from, if any."""


def stored_readings(file: BinaryIO, pages: Pages, counts: Iterator[int]) -> Iterator[Batch]:
    word_bytes = -(-pages.length // 8)
    for count in counts:
        stored = np.frombuffer(file.read(count * word_bytes), np.uint8).reshape(count, word_bytes)
        yield np.unpackbits(stored, axis=1, count=pages.length), None


def given_readings(readings: Any, levels: Any, pages: Pages, total: int, counts: Iterator[int]) -> Iterator[Batch]:
    """Only one batch at a time is converted, so the readings may be mapped from a file larger than memory."""
    rows = flat_pages(readings, pages.shape)
    if isinstance(rows, np.ndarray) and rows.ndim == 1 and rows.dtype.kind in "biuf" and not rows.size % pages.length:
        rows = rows.reshape(-1, pages.length)
    if isinstance(rows, str | bytes) or not hasattr(rows, "__len__") or not getattr(rows, "ndim", 1):
        raise InvalidInput(f"pages must be an array of readings, not {reprlib.repr(readings)}")
    if len(rows) != total:
        raise InvalidInput(
            f"the file has {total:,} pages of {pages.length:,} points, and these readings have {len(rows):,} rows; "
            "give soft zeros in the place of a page that is missing"
        )
    first = 0
    for count in counts:
        part = rows[first : first + count]
        hard = levels is None and isinstance(part, np.ndarray) and ((part == 0) | (part == 1)).all() and part.any()
        values = finite_rows(received_values(part, pages.length, True if hard else None, levels), first)
        if not first and levels is None and look_unsigned(values):
            raise InvalidInput(f"these readings are not negative for a 0; {ASK_FOR_LEVELS}")
        yield (values > 0).view(np.uint8), values
        first += count
