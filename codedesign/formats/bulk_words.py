"""Lines of words that are all written alike, converted many at a time."""

import re
from typing import NamedTuple

import numpy as np

from codedesign.formats.syntax.rows import Row
from codedesign.formats.tables import unguarded
from codedesign.formats.word_layout import Layout
from codedesign_solvers.core import pack

_BLANK_LINES = re.compile(rb"\n[\n \t,;]*\n")


class Words(NamedTuple):
    packed: np.ndarray
    names: list[str]
    is_regular: bool
    """Whether every line was a word."""


def regular_lines(layout: Layout, model: Row, lines: bytes) -> Words | None:
    """Return the words if every line is blank or laid out as the `model` is. None means: read these row by row."""
    columns = layout.columns
    if columns != list(range(columns[0], columns[-1] + 1)) or model.cells[0].endswith(":"):
        return None
    lines += b"\n" * (not lines.endswith(b"\n"))
    if words := _without_blank_lines(layout, model.delimiter, lines):
        return words
    words = _without_blank_lines(layout, model.delimiter, _BLANK_LINES.sub(b"\n", b"\n" + lines)[1:])
    return words and words._replace(is_regular=False)


def _without_blank_lines(layout: Layout, delimiter: str, lines: bytes) -> Words | None:
    names: list[str] = []
    if len(layout.columns) < layout.width:
        if not (parted := _without_labels(layout, delimiter, lines)):
            return None
        lines, names = parted
    if layout.signed:
        if b"0" in lines:
            return None
        lines = lines.replace(b"-1", b"0").replace(b"+1", b"1")
    bits = _bits(layout, delimiter, lines)
    if bits is None:
        bits = _bits(layout, delimiter, lines.translate(None, b' "' if delimiter else b' "\t'))
    return None if bits is None else Words(pack(bits), names, True)


def _bits(layout: Layout, delimiter: str, lines: bytes) -> np.ndarray | None:
    """Compare all lines with a word of zeros: they may differ from it only in the last bit of each digit."""
    spaced = lines.find(b"\n") == 2 * layout.length - 1 > 1
    if not spaced and delimiter and len(layout.columns) > 1:
        return None
    between = (delimiter if len(layout.columns) > 1 else "") or " "
    zeros = np.frombuffer((between * spaced).join("0" * layout.length).encode() + b"\n", np.uint8)
    if not lines or len(lines) % len(zeros):
        return None
    table = np.frombuffer(lines, np.uint8).reshape(-1, len(zeros)) ^ zeros
    is_alike = table.max() <= 1 and not (table[:, 1::2] if spaced else table[:, -1]).any()
    return table[:, : -1 : 1 + spaced] if is_alike else None


def _without_labels(layout: Layout, delimiter: str, lines: bytes) -> tuple[bytes, list[str]] | None:
    """Take the other cells off both ends of each line. One that a comment or a label could start in is not taken."""
    cell = rf'"[^"\n]*"|[^"#\n\t,;|:{"" if delimiter else " "}]{"*" if delimiter else "+"}'
    mark = re.escape(delimiter) or " +"
    cells = [f"({cell})" if column == layout.name else f"(?:{cell})" for column in range(layout.width)]
    cells[layout.columns[0] : layout.columns[-1] + 1] = ["(.*)"]
    try:
        found = re.findall(rf"^ *(?![%/`]|\"#){mark.join(cells)}$", lines.decode("utf-8-sig"), re.MULTILINE)
    except UnicodeDecodeError:
        return None
    if not found or len(found) != lines.count(b"\n"):
        return None
    if layout.name is None:
        return "\n".join([*found, ""]).encode(), []
    names, words = list(zip(*found, strict=True))[:: 1 if layout.name < layout.columns[0] else -1]
    return "\n".join([*words, ""]).encode(), [unguarded(name.strip('"').strip()) for name in names]
