"""Rows of bits as text: run together, spaced, +1 and -1, or in a table beside names."""

import re
import reprlib
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.formats.brackets import bracket_rows, is_bracketed
from codedesign.formats.bulk_words import packed_lines, packed_list
from codedesign.formats.rows import Row, plain_rows
from codedesign.formats.source import Source, option
from codedesign.formats.word_columns import WordColumns, find_columns
from codedesign.support.arguments import bit_rows
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import pack, progress, unpack

_CHUNK = 2**18
_SPREADSHEET_DIGITS = 15
_NO_WORDS = re.compile(r"# 0 words of length ([1-9][0-9]{0,5})\b")


def word_columns(source: Source, length: int | None = None) -> WordColumns | None:
    """Return where the words stand in a text, judged from its first rows, or None if those hold no bits."""
    rows = bracket_rows(source) if is_bracketed(source) else plain_rows(source.head)
    return find_columns(list(islice(rows, 200)), length)


def read_words(source: Source, length: int | None = None) -> Codebook:
    """Read one word a row. `length` settles what the text leaves open, such as lost leading zeros."""
    if source.array is not None:
        return _from_array(source, source.array)
    columns = word_columns(source, length)
    if columns is None:
        if stated := _NO_WORDS.match(source.head):
            return Codebook.from_words(np.zeros((0, int(stated[1])), np.uint8))
        raise source.error("it holds no words; write each on a line, as 0 and 1 or as +1 and -1")
    if columns.doubt:
        raise source.error(columns.doubt, columns.line)
    check_size(columns.length)
    if columns.lost_zeros:
        return _with_zeros_restored(source, columns, length)
    if columns.side_by_side:
        rows = (row._replace(cells=[token]) for row in _word_rows(source, columns) for token in row.tokens)
        packed = _packed(source, columns, rows)
    elif not is_bracketed(source):
        packed = np.concatenate(list(_packed_chunks(source, columns)))
    elif (at_once := packed_list(source, columns)) is not None:
        packed = at_once
    else:
        packed = _packed(source, columns, bracket_rows(source))
    if list(columns.points) != sorted(columns.points):
        packed = pack(unpack(packed, columns.length)[:, np.argsort(columns.points)])
    return Codebook(packed, columns.length)


def _word_rows(source: Source, columns: WordColumns) -> Iterator[Row]:
    rows = bracket_rows(source) if is_bracketed(source) else plain_rows(source.text)
    return (row for row in rows if row.line >= columns.line)


def _from_array(source: Source, array: np.ndarray) -> Codebook:
    rows = array.reshape(len(array), int(np.prod(array.shape[1:])))
    check_size(rows.shape[1])
    if rows.dtype.kind in "if" and (rows < 0).any() and (np.abs(rows) == 1).all():
        rows = rows > 0
    try:
        return Codebook.from_words(bit_rows("word", rows))
    except InvalidInput as error:
        raise source.error(str(error)) from None


def _packed_chunks(source: Source, columns: WordColumns) -> Iterator[np.ndarray]:
    """Convert regular lines a chunk at a time. Any other chunk goes row by row, which also finds the line at fault."""
    octets, start = source.octets, 0
    for _ in range(columns.line - 1):
        start = octets.index(b"\n", start) + 1
    line, counted = columns.line, start
    with progress("reading words", len(octets)) as advance:
        while start < len(octets):
            stop = octets.find(b"\n", start + _CHUNK) + 1 or len(octets)
            packed = packed_lines(columns, octets[start:stop] + b"\n" * (not octets.endswith(b"\n", start, stop)))
            if packed is None:
                line, counted = line + octets.count(b"\n", counted, start), start
                packed = _packed(source, columns, plain_rows(source.decoded(start, stop), line))
            yield packed
            advance(stop - start)
            start = stop


def _packed(source: Source, columns: WordColumns, rows: Iterable[Row]) -> np.ndarray:
    words = []
    for row in rows:
        words.append(_bits(source, columns, row))
        if len(words[-1]) != columns.length:
            raise source.error(f"this word has {len(words[-1])} bits, not {columns.length}", row.line)
    return pack_strings(words, columns.length)


def pack_strings(words: list[str], length: int) -> np.ndarray:
    """Pack strings that are known to hold `length` bits each."""
    return pack(np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), length) - ord("0"))


def _bits(source: Source, columns: WordColumns, row: Row) -> str:
    bits = columns.bits(row)
    if bits.strip("01"):
        cell = next(cell for cell in row.cells[columns.start :] if columns.cell_bits(cell).strip("01"))
        if re.fullmatch(r"1[.,]?[0-9]*[eE]\+[0-9]+", cell):
            fault = f"a spreadsheet has rounded this word to {cell}; export it again with the column set to text"
        else:
            wanted = "+1 or -1" if columns.signed else "0 or 1"
            fault = f"{reprlib.repr(cell)} is not {wanted}; mend it, or put # before a line that is no word"
        raise source.error(fault, row.line)
    if columns.stop is not None and len(row.cells) > columns.width:
        raise source.error(f"this row has {len(row.cells)} cells, not {columns.width}", row.line)
    if columns.one_bit_a_cell and len(bits) != len(row.cells[columns.start : columns.stop]):
        advice = "fill the blank cell" if "" in row.cells[columns.start :] else "head a column of whole words 'word'"
        raise source.error(f"each column of a word must hold one bit; {advice}", row.line)
    return bits


def _with_zeros_restored(source: Source, columns: WordColumns, length: int | None) -> Codebook:
    words = [(row.line, _bits(source, columns, row)) for row in _word_rows(source, columns)]
    longest = max(len(word) for _, word in words)
    if longest > _SPREADSHEET_DIGITS and not any("1" in word[_SPREADSHEET_DIGITS:] for _, word in words):
        raise source.error("a spreadsheet has kept only 15 digits of each word; export them again as text")
    if length is None:
        raise source.error(
            f"this word is shorter than the longest, of {longest} bits, and no word starts with 0; "
            f"if a spreadsheet dropped the leading zeros, give {option('length', 'N')}",
            min(words, key=lambda word: len(word[1]) == longest)[0],
        )
    check_size(length)
    for line, word in words:
        if len(word) > length or not word or (word[0] == "0" and 1 < len(word) < length):
            raise source.error(f"this word has {len(word)} bits, not {length}", line)
    return Codebook(pack_strings([word.zfill(length) for _, word in words], length), length)
