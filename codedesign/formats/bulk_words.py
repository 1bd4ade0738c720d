"""Regular text of words, converted many at a time. Each function returns None where rows must be read one by one."""

import re

import numpy as np

from codedesign.formats.brackets import LIST_START
from codedesign.formats.rows import is_numeric, plain_rows
from codedesign.formats.source import Source
from codedesign.formats.word_columns import WordColumns
from codedesign_solvers.core import limb_count, pack

_SEPARATORS = b" \t,;\"'"
_BLANK_LINES = re.compile(rb"\n[\n \t,;]*\n")
_FIRST_CELL = re.compile(rb"""\n(?:"[^"\n]*"|[\w'][^,;\t\n]*)[,;\t]""")
_FIRST_TOKEN = re.compile(rb"\n *\w+ ")
_LIST_OF_BITS = re.compile(r"""[-+01\[\]()"', \n]*[\])]""")
_ENDS_TO_LINES = bytes.maketrans(b"[]()\"'", b"\n" * 6)


def packed_lines(columns: WordColumns, lines: bytes) -> np.ndarray | None:
    """Return the words if, without a name at either end, every line that is not blank is just a word's bits."""
    if columns.start > 1 or columns.stop not in (None, columns.width - 1):
        return None
    packed = _packed_full_lines(columns, lines)
    if packed is None:
        packed = _packed_full_lines(columns, _BLANK_LINES.sub(b"\n", b"\n" + lines)[1:])
    return packed


def packed_list(source: Source, columns: WordColumns) -> np.ndarray | None:
    """Return the words of a text that holds one list, of strings or of lists of bits, and no other numbers."""
    text = source.text
    start = LIST_START.search(text)
    body = start and _LIST_OF_BITS.match(text, start.end())
    if not body or columns.start or columns.stop is not None:
        return None
    octets, rest = body[0].encode().translate(None, b", \n"), text[body.end() :]
    is_closed = octets.count(b"[") + octets.count(b"(") == octets.count(b"]") + octets.count(b")")
    if not is_closed or LIST_START.search(rest) or any(is_numeric(row.tokens) for row in plain_rows(rest)):
        return None
    return _packed_full_lines(columns, b"\n".join(octets.translate(_ENDS_TO_LINES).split()) + b"\n")


def _packed_full_lines(columns: WordColumns, lines: bytes) -> np.ndarray | None:
    separator = next((mark for mark in (b"\t", b";", b",") if mark in lines[:1000]), b" ")
    if columns.start:
        lines = (_FIRST_TOKEN if separator == b" " else _FIRST_CELL).sub(b"\n", b"\n" + lines)[1:]
    if columns.stop is not None:
        lines = b"\n".join([line.rpartition(separator)[0] for line in lines.split(b"\n")])
    if columns.signed:
        if b"0" in lines:
            return None
        lines = lines.replace(b"-1", b"0").replace(b"+1", b"1")
    if lines.find(b"\n") != columns.length:
        lines = lines.translate(None, _SEPARATORS)
    if not lines or len(lines) % (columns.length + 1):
        return None
    table = np.frombuffer(lines, np.uint8).reshape(-1, columns.length + 1) ^ ord("0")
    all_end_here = bool((table[:, -1] == ord("\n") ^ ord("0")).all())
    table[:, -1] = 0
    return pack(table)[:, : limb_count(columns.length)] if all_end_here and table.max() <= 1 else None
