"""Rows of bits: run together, spaced, +1 and -1, or in a table beside names."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.formats.bulk_words import Words, regular_lines
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source, option
from codedesign.formats.syntax.rows import Row, grouped, plain_rows, without_comments
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.word_claims import SUMMARY, check_claims, refuse_other_matrices, without_parameters
from codedesign.formats.word_layout import Layout, layout_of
from codedesign.support.arguments import bit_rows
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import pack, progress

_CHUNK = 2**18
_SPREADSHEET_DIGITS = 15
_BLANK_LINES = re.compile(r"\n[ \t,;]*\n[\s,;]*")


def read_words(reading: Reading) -> list[Codebook]:
    return [reading.once(listed_words)]


def listed_words(reading: Reading) -> Codebook:
    """Read one word a row, and check them against all that the file states."""
    source, (sheet, *others) = reading.source, reading.sheets
    if others:
        raise source.error(f"it holds {len(others) + 1} lists or designs, and a codebook is one; keep only that")
    refuse_other_matrices(reading, sheet)
    if (summary := SUMMARY.match(source.head[:100] if source.array is None else "")) and summary[1] == "0":
        empty = Codebook.from_words(np.zeros((0, int(summary[2])), np.uint8))
        source.require_count(0, sum(1 for row in sheet.rows if row.cells), "words")
        return empty
    sheet, parameters = without_parameters(sheet)
    book, is_regular = words_in(source, sheet, reading.length)
    if not is_regular and not reading.form and not summary and book.names is None and sheet.heading is None:
        _refuse_several(source, sheet)
    check_claims(source, sheet, book, parameters)
    return book if sheet.labels is None else Codebook.from_words(book, sheet.labels)


def words_in(source: Source, sheet: Sheet, length: int | None) -> tuple[Codebook, bool]:
    """Return a sheet's words, and whether they came without a blank line or comment between them."""
    if sheet.bits is not None:
        return _from_array(source, sheet.bits), True
    layout = layout_of(sheet, length)
    if layout is None:
        raise source.error("it holds no words; write each on a line, as 0 and 1 or as +1 and -1")
    if layout.doubt:
        raise source.error(layout.doubt, sheet.rows[0].line)
    check_size(layout.length)
    if left_out := [name for at, name in enumerate(sheet.heading or ()) if at not in (layout.name, *layout.columns)]:
        source.note(f"left out the column{'s' * (len(left_out) > 1)} {', '.join(map(repr, left_out[:5]))}")
    if layout.lost_zeros:
        parts = [_with_zeros_restored(source, layout, list(_all_rows(source, sheet)), length)]
    elif layout.side_by_side:
        rows = (Row(row.line, [token]) for row in _all_rows(source, sheet) for token in row.tokens)
        parts = [_row_by_row(source, layout, rows)]
    else:
        parts = list(_in_chunks(source, sheet, layout)) if sheet.is_plain else [_row_by_row(source, layout, sheet.rows)]
    names = None if layout.name is None else list(chain.from_iterable(part.names for part in parts))
    is_numbered = names is not None and sheet.rows[0].cells[0].endswith(":") and all(map(str.isdigit, names))
    width = (length if layout.lost_zeros else None) or layout.length
    book = Codebook(np.concatenate([part.packed for part in parts]), width, names=None if is_numbered else names)
    return book, all(part.is_regular for part in parts)


def pack_strings(words: list[str], length: int) -> np.ndarray:
    """Pack strings that are known to hold `length` bits each."""
    return pack(np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), length) - ord("0"))


def _all_rows(source: Source, sheet: Sheet) -> Iterator[Row]:
    rows = plain_rows(source.text, aligned=sheet.aligned) if sheet.is_plain else sheet.rows
    return (row for row in rows if row.line >= sheet.rows[0].line)


def _from_array(source: Source, array: np.ndarray) -> Codebook:
    rows = array.reshape(len(array), int(np.prod(array.shape[1:])))
    check_size(rows.shape[1])
    if rows.dtype.kind in "if" and (rows < 0).any() and (np.abs(rows) == 1).all():
        rows = rows > 0
    try:
        return Codebook.from_words(bit_rows("word", rows))
    except InvalidInput as error:
        raise source.error(str(error)) from None


def _in_chunks(source: Source, sheet: Sheet, layout: Layout) -> Iterator[Words]:
    """Convert regular lines a chunk at a time. Any other chunk goes row by row, which also finds the line at fault."""
    octets, start, line = source.octets, 0, sheet.rows[0].line
    for _ in range(line - 1):
        start = octets.index(b"\n", start) + 1
    counted = start
    with progress("reading words", len(octets)) as advance:
        while start < len(octets):
            stop = octets.find(b"\n", start + _CHUNK) + 1 or len(octets)
            words = regular_lines(layout, sheet.rows[0], octets[start:stop])
            if words is None:
                line, counted = line + octets.count(b"\n", counted, start), start
                words = _row_by_row(
                    source, layout, plain_rows(source.decoded(start, stop), line, aligned=sheet.aligned)
                )
            yield words
            advance(stop - start)
            start = stop


def _row_by_row(source: Source, layout: Layout, rows: Iterable[Row]) -> Words:
    words, names = [], []
    for row in rows:
        words.append(layout.word_in(source, row))
        names.append(layout.name_in(row))
        if len(words[-1]) != layout.length:
            raise source.error(f"this word has {len(words[-1])} bits, not {layout.length}", row.line)
    return Words(pack_strings(words, layout.length), names, False)


def _with_zeros_restored(source: Source, layout: Layout, rows: list[Row], length: int | None) -> Words:
    words = [(row.line, layout.word_in(source, row)) for row in rows]
    longest = max(len(word) for _, word in words)
    is_cut = longest > _SPREADSHEET_DIGITS and not any("1" in word[_SPREADSHEET_DIGITS:] for _, word in words)
    if is_cut:
        raise source.error("a spreadsheet has kept only 15 digits of each word; export them again as text")
    if length is None:
        raise source.error(
            f"this word is shorter than the longest, of {longest} bits, and no word starts with 0; "
            f"if a spreadsheet dropped the leading zeros, give {option('length', 'N')}",
            min(words, key=lambda word: len(word[1]) == longest)[0],
        )
    for line, word in words:
        if len(word) > length or (word[0] == "0" and 1 < len(word) < length):
            raise source.error(f"this word has {len(word)} bits, not {length}", line)
    source.note("restored leading zeros")
    return Words(
        pack_strings([word.zfill(length) for _, word in words], length), list(map(layout.name_in, rows)), False
    )


def _refuse_several(source: Source, sheet: Sheet) -> None:
    """Refuse separate lists, and equal groups of rows between blank lines, which may be separate codes or grids."""
    if sheet.is_plain:
        body = without_comments(source.text.split("\n", sheet.rows[0].line - 1)[-1]).strip(" \t\n,;")
        heights = [part.count("\n") + 1 for part in _BLANK_LINES.split(body)]
    else:
        heights = [len(group) for group in grouped(sheet.rows, [row.gap for row in sheet.rows])]
    is_closed = len({row.gap[0] for row in sheet.rows[1:]}) > 1
    if len(heights) > 1 and (is_closed or len(set(heights)) == 1 < heights[0]):
        raise source.error(
            f"its {len(heights)} groups of rows could be separate codes or matrices; keep one, "
            f"or give {option('form', 'codebook')} to take all the rows as one code"
        )
    if len(heights) > 1 and max(heights) > 1:
        source.note(f"joined {len(heights)} groups of rows")
