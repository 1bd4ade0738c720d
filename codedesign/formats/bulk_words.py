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
    if columns != list(range(columns[0], columns[-1] + 1)):
        return None
    lines += b"\n" * (not lines.endswith(b"\n"))
    if words := _without_blank_lines(layout, model, lines):
        return words
    words = _without_blank_lines(layout, model, _BLANK_LINES.sub(b"\n", b"\n" + lines)[1:])
    return words and words._replace(is_regular=False)


def _without_blank_lines(layout: Layout, model: Row, lines: bytes) -> Words | None:
    names: list[str] = []
    delimiter = model.delimiter
    if len(layout.columns) < layout.width:
        if not (parted := _without_labels(layout, model, lines)):
            return None
        lines, names = parted
    if layout.signed:
        characters = np.frombuffer(lines, np.uint8).copy()
        after_minus, after_plus = (characters[:-1] == ord(sign) for sign in "-+")
        if b"0" in lines or ((after_minus | after_plus) & (characters[1:] != ord("1"))).any():
            return None
        characters[1:] -= after_minus
        lines = characters.tobytes().translate(None, b"-+")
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
    if spaced:
        pairs = table.view("<u2")  # of a digit and the separator after it
        return pairs.astype(np.uint8) if pairs.max() <= 1 else None
    return table[:, :-1] if table.max() <= 1 and not table[:, -1].any() else None


def _without_labels(layout: Layout, model: Row, lines: bytes) -> tuple[bytes, list[str]] | None:
    """Take the other cells off both ends of each line. One that a comment or a label could start in is not taken."""
    delimiter = model.delimiter
    cell = rf'"[^"\n]*+"|[^"#\n\t,;|:{"" if delimiter else " "}]{"*+" if delimiter else "++"}'
    cells = [f"({cell})" if column == layout.name else f"(?:{cell})" for column in range(layout.width)]
    cells[layout.columns[0] : layout.columns[-1] + 1] = ["(.*)"]
    label = ""
    if model.cells[0].endswith(":"):
        del cells[0]
        label = r"(\w{1,40}+): +" if layout.name == 0 else r"\w{1,40}+: +"
    form = re.compile(rf"^ *(?![%/`]|\"#){label}{(re.escape(delimiter) or ' +').join(cells)}$\n", re.MULTILINE)
    try:
        parts = form.split(lines.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return None
    if any(parts[:: form.groups + 1]):  # what stands between the matches
        return None
    name_first = layout.name is not None and layout.name < layout.columns[0]
    words = "\n".join([*parts[1 + name_first :: form.groups + 1], ""]).encode()
    names = [] if layout.name is None else parts[2 - name_first :: 3]
    together = "".join(names)
    is_bare = not any(mark in together for mark in "\"' \t")
    return words, names if is_bare else [unguarded(name.strip('"').strip()) for name in names]
