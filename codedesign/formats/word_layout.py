"""Where the bits and the names stand in each row of a sheet."""

import re
import reprlib
from typing import NamedTuple

from codedesign.formats.source import Source, option
from codedesign.formats.syntax.plain import SAMPLE_ROWS
from codedesign.formats.syntax.rows import Row, commonest
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.tables import unguarded
from codedesign.support.word_columns import WORD_HEADING, choose_columns


class Layout(NamedTuple):
    columns: list[int]
    """The columns of the bits, in the order of the points."""
    width: int
    signed: bool = False
    name: int | None = None
    length: int = 0
    open_ended: bool = False
    """Whether the bits go on to the end of a row, however spaces group them."""
    side_by_side: bool = False
    """Whether a row holds several words."""
    lost_zeros: bool = False
    """Whether the words differ in length and none starts with 0."""
    doubt: str | None = None
    """What the table leaves open, and what would settle it."""

    def cells(self, row: Row) -> list[str]:
        if self.open_ended:
            return row.cells[self.columns[0] :]
        return [row.cells[column] for column in self.columns if column < len(row.cells)]

    def bits(self, cells: list[str]) -> str:
        """Return the bits in some cells. Whatever is not a bit stays in, or turns into a question mark."""
        text = " ".join(cells)
        if self.signed:
            text = text.replace("0", "?").replace("-1", "0").replace("+1", "1")
        return text.lower().replace("true", "1").replace("false", "0").replace(" ", "")

    def word_in(self, source: Source, row: Row) -> str:
        """Return a row's bits, however many, having checked its cells."""
        cells = self.cells(row)
        bits = self.bits(cells)
        if bits.strip("01"):
            raise source.error(self._fault(next(cell for cell in cells if self.bits([cell]).strip("01"))), row.line)
        if not bits:
            raise source.error("this row has no word; fill it in, or put # before it", row.line)
        if not self.open_ended and len(row.cells) > self.width:
            raise source.error(f"this row has {len(row.cells)} cells, not {self.width}", row.line)
        if not self.open_ended and len(self.columns) == self.length > 1 and ("" in cells or len(bits) != len(cells)):
            advice = "fill the blank cell" if "" in cells else "head a column of whole words 'word'"
            raise source.error(f"each column of a word must hold one bit; {advice}", row.line)
        return bits

    def name_in(self, row: Row) -> str:
        cells = row.verbatim or row.cells
        return unguarded(cells[self.name]) if self.name is not None and self.name < len(cells) else ""

    def _fault(self, cell: str) -> str:
        if re.fullmatch(r"1[.,]?[0-9]*[eE]\+[0-9]+", cell):
            return f"a spreadsheet has rounded this word to {cell}; export it again with the column set to text"
        wanted = "+1 or -1" if self.signed else "0 or 1"
        return f"{reprlib.repr(cell)} is not {wanted}; mend it, or put # before a line that is no word"


def layout_of(sheet: Sheet, length: int | None) -> Layout | None:
    """Judge a sheet by its first rows. Return None unless most of them hold bits."""
    rows = sheet.rows[:SAMPLE_ROWS]
    if not rows:
        return None
    width = commonest(len(row.cells) for row in reversed(rows))
    heading = sheet.heading if sheet.heading and len(sheet.heading) >= width else None
    width = len(heading) if heading else width
    typical = [row for row in rows if len(row.cells) == width or (heading and len(row.cells) < width)]
    by_column = list(zip(*(row.cells + [""] * (width - len(row.cells)) for row in typical), strict=True))
    columns, name, doubtful = choose_columns(heading, by_column)
    if not columns:
        return None
    signed = any("-1" in cell for column in columns for cell in by_column[column])
    spaced = typical[0].delimiter in ("", "\t") if sheet.aligned else not typical[0].delimiter
    layout = Layout(columns, width, signed, name, open_ended=spaced and columns == list(range(columns[0], width)))
    if doubtful:
        layout = _settled(layout, typical[0], heading, doubtful, length)
    words = [layout.bits(layout.cells(row)) for row in rows]
    clean = [word for word in words if word and not word.strip("01")]
    if 2 * len(clean) < len(words) + (len(words[-1]) < 3) and not any("e+" in word for word in words):
        return None
    if not heading and (several := _several_to_a_row(rows, length)):
        return several
    return _measured(layout, typical, heading, clean or words)


def _settled(layout: Layout, row: Row, heading: list[str] | None, doubtful: list[int], length: int | None) -> Layout:
    """Keep the doubtful columns, or leave them out, as the length says."""
    narrow = layout._replace(columns=[column for column in layout.columns if column not in doubtful], open_ended=False)
    lengths = [len(each.bits(each.cells(row))) for each in (layout, narrow)]
    if length in lengths:
        return layout if length == lengths[0] else narrow
    name = f"the column {heading[doubtful[0]]!r}" if heading else f"column {doubtful[0] + 1}"
    return layout._replace(doubt=f"{name} may or may not be part of a word; give {option('length', *lengths)}")


def _measured(layout: Layout, rows: list[Row], heading: list[str] | None, words: list[str]) -> Layout:
    lengths = [len(word) for word in words]
    columns = layout.columns
    is_one_run = len(columns) == 1 and not layout.signed and not any(" " in "".join(layout.cells(row)) for row in rows)
    lost_zeros = is_one_run and len(set(lengths)) > 1 and all(word == "0" or word[0] == "1" for word in words)
    length = commonest(lengths)
    if len(columns) > 1 and not layout.open_ended and not (heading and WORD_HEADING.fullmatch(heading[columns[0]])):
        length = len(columns) if not heading or length <= len(columns) else length
    if heading and {heading[column] for column in columns} == {f"bit{point}" for point in range(length)}:
        columns = sorted(columns, key=lambda column: int(heading[column][3:]))
    doubt = layout.doubt
    is_full = heading is not None and all(len(row.cells) == len(heading) and all(layout.cells(row)) for row in rows)
    if len(words) > 1 < length and rows[0].delimiter and not (layout.signed or is_full or "0" in "".join(words)):
        doubt = "these rows hold only ones; if a blank cell stands for 0, write the 0"
    open_ended = layout.open_ended and columns == layout.columns
    return layout._replace(columns=columns, length=length, lost_zeros=lost_zeros, doubt=doubt, open_ended=open_ended)


def _several_to_a_row(rows: list[Row], length: int | None) -> Layout | None:
    """Groups of bits of one size are words if `length` says so, and may be if no group comes twice."""
    groups = [token for row in rows for token in row.tokens]
    size = len(groups[0])
    if size == 1 or len(groups) == len(rows) or any(len(group) != size or group.strip("01") for group in groups):
        return None
    layout = Layout([0], 1, length=size, side_by_side=True)
    if length is not None or len(set(groups)) < len(groups):
        return layout if length == size else None
    choices = option("length", *dict.fromkeys([size * len(rows[0].tokens), size]))
    return layout._replace(doubt=f"a row could be one word in groups of {size} bits, or several; give {choices}")
