"""The grammar of plain text: titles, at most one line of headings, and then data to the end."""

import re
from itertools import groupby, islice, takewhile

from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import NUMBER, Row, commonest, plain_rows, split_row
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import MISSING, NOTATION, is_prose
from codedesign.support.word_columns import LABEL_HEADING, WORD_HEADING, is_counting, stem

SAMPLE_ROWS = 200

_SYMBOLS = (re.compile(r"[^\W\d_]'?"), re.compile(r"[^\W\d_][0-9]*'?"))
_BITS = {"0", "1", "true", "false"}
_SUBJECT = re.compile(r"design|square|system|plane|table|block|list|class|matrix|code|order|example|formula", re.I)
_OTHER_HEADINGS = re.compile(r"points?|col(?:umn)?|symbol|value|entry|treatments?|blocks|members|elements", re.I)


def plain_sheets(source: Source) -> list[Sheet]:
    """Return the first rows of data. Tabs part cells, blank ones too, under headings; elsewhere they only align."""
    aligned = False
    rows = list(islice(plain_rows(source.head), SAMPLE_ROWS))
    shape = _Shape(rows)
    if shape.heading_at is None and any(row.delimiter == "\t" and "" in row.cells for row in rows):
        aligned, rows = True, list(islice(plain_rows(source.head, aligned=True), SAMPLE_ROWS))
        shape = _Shape(rows)
    sheet = Sheet(rows, is_plain=True, aligned=aligned, is_title=shape.is_title)
    titles = list(takewhile(shape.is_title, rows)) if shape.heading_at is None else rows[: shape.heading_at]
    for title in titles:
        sheet.add_title(source, title)
    if shape.heading_at is not None:
        sheet.heading = shape.headings_in(rows[shape.heading_at])
        source.note(f"took line {rows[shape.heading_at].line} as headings")
    sheet.rows = rows[len(titles) + (sheet.heading is not None) :]
    return [sheet]


def _is_known(heading: str) -> bool:
    return bool(heading) and any(form.fullmatch(heading) for form in (LABEL_HEADING, WORD_HEADING, _OTHER_HEADINGS))


def _is_no_word(cell: str) -> bool:
    """Say whether a cell is a missing or damaged value, since it can be no part of a title or heading."""
    return MISSING.fullmatch(cell) is not None or re.fullmatch(r"[01][01?/*.Ol -]*|[\[({]+", cell) is not None


def _are_mostly_bits(rows: list[Row]) -> bool:
    """A block has at most one 0 and one 1, and a third of a square's symbols are larger. Any labels are left out."""
    numbers = [[token.lower() for token in row.tokens[:100] if NUMBER.fullmatch(token)] for row in rows]
    bits = [sum(map(_BITS.__contains__, row)) for row in numbers]
    others = sum(len(row) - count - (row[0] not in _BITS) for row, count in zip(numbers, bits, strict=True) if row)
    is_ternary = {token for row in numbers for token in row} == {"0", "1", "2"} and any(
        "2" in row[1:] for row in numbers
    )
    return max(bits, default=0) > 2 and sum(bits) > others and not is_ternary


class _Shape:
    """What a row of data looks like, judged from the later rows, which are seldom titles."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows, later = rows, rows[len(rows) // 2 :]
        tokens = [token for row in later for token in row.tokens[:100]]
        in_use = (form for form in _SYMBOLS if 2 * sum(1 for token in tokens if form.fullmatch(token)) > len(tokens))
        self.symbol = next(in_use, NUMBER)
        self.data = [row for row in later if any(map(self.is_value, row.cells))]
        if 2 * len(self.data) < len(later) and later[-1] not in self.data:
            self.data = []  # all is text, so nothing can be told from a title
        places = (tuple(map(self.is_value, row.cells)) for row in reversed(self.data))
        self.holds_value = commonest(places) if self.data else ()
        self.has_names = not all(self.holds_value)
        usual = (row for row in reversed(self.data) if tuple(map(self.is_value, row.cells)) == self.holds_value)
        self.model = next(usual, Row(0, [""]))
        self.has_labels = self.model.cells[0].endswith(":")
        self.widths = {len(row.cells) for row in self.data if not is_prose(row.text)} | {len(self.holds_value)}
        self.delimiter = self.model.delimiter
        values = [token for token in tokens if token.isdigit()]
        self.of_bits = _are_mostly_bits(self.data)
        runs = [token for token in values if len(token) > 2 and (sum(self.holds_value) == 1 or not token.strip("01"))]
        self.run_lengths, self.run_digits = set(map(len, runs)), set("".join(runs) + "OoIl")
        self.heading_at = self._find_heading() if self.data else None

    def is_value(self, cell: str) -> bool:
        if cell.isascii() and cell.isdigit():
            return True
        tokens = cell.replace(",", " ").split(maxsplit=3)[:3]
        return bool(tokens) and all(NUMBER.fullmatch(token) or self.symbol.fullmatch(token) for token in tokens)

    def _in_place(self, cells: list[str]) -> list[str]:
        """Return the cells that stand where the data has its values."""
        last = len(self.holds_value) - 1
        return [cell for index, cell in enumerate(cells) if self.holds_value[min(index, last)]]

    def _holds_a_word(self, row: Row) -> bool:
        """Say whether a short line has something like the data's runs of digits, even a damaged one."""
        return len(row.tokens) <= len(self.holds_value) + 2 and any(
            any(abs(len(token) - length) <= 1 + length // 2 * (len(token) > 4) for length in self.run_lengths)
            and (self._is_mostly_digits(token) or len(set(token)) < 3 < len(token))
            for token in row.tokens
        )

    def _is_mostly_digits(self, token: str) -> bool:
        return 3 * sum(map(self.run_digits.__contains__, token)) >= 2 * len(token) > 4 and not token.isalpha()

    def _holds_a_row(self, row: Row) -> bool:
        """Say whether a line has as many values in a row as the data has, or one of its words, whatever else it has."""
        usual = [token for token in self.model.tokens if self.is_value(token)]
        runs = (list(run) for are_values, run in groupby(row.tokens, self.is_value) if are_values)
        if len(usual) > 1:
            return any(len(run) >= len(usual) for run in runs)
        return any(len(token) in self.run_lengths and not token.strip("01") for run in runs for token in run)

    def is_title(self, row: Row) -> bool:
        """Say whether a line is prose, and not shaped like the data."""
        if not self.data or not is_prose(row.text) or self._holds_a_word(row) or self._holds_a_row(row):
            return False
        row = split_row(NOTATION.sub("formula", row.text), aligned=True)
        if self.has_names and len(row.tokens) == 1:
            return False  # it may be a name that has lost its data
        if self.has_labels and len(row.cells) == len(self.holds_value) and row.cells[0].endswith(":"):
            return False
        if len(row.cells) not in self.widths or row.delimiter != self.delimiter:
            return True
        alike = [self.is_value(cell) or _is_no_word(cell) for cell in self._in_place(row.cells)]
        if self.has_names or self.delimiter or not any(alike):
            return not any(alike)
        return 2 * sum(alike) <= len(alike) if _SUBJECT.search(row.text) else 2 * sum(alike) < len(alike) > 4

    def _find_heading(self) -> int | None:
        """Return the first line that can head the columns. A familiar heading, or a blank line, makes titles above."""
        prose = takewhile(lambda row: is_prose(row.text) and not self._holds_a_word(row), self.rows[:20])
        above = self.rows[: min(len(list(prose)) + 1, len(self.rows) - 1)]
        found = [index for index, row in enumerate(above) if self.headings_in(row)]
        familiar = {index: sum(map(_is_known, above[index].cells)) for index in found}
        found = [index for index in found if familiar[index] == max(familiar.values())]
        narrowest = min(row.gap for row in self.data)
        return next((i for i in found if all(row.gap <= narrowest for row in above[i + 1 : found[-1] + 1])), None)

    def headings_in(self, row: Row) -> list[str] | None:
        """Return a line's cells if they can head the columns, with a blank one above row names that have none."""
        cells, width = row.cells, len(self.holds_value)
        if row.delimiter != self.delimiter and (len(cells) > 1 or not _is_known(cells[0])):
            return None
        if cells[0].endswith(":") and self.has_labels:
            return None
        if len(cells) == width - 1 and self._lacks_corner(row):
            cells = ["", *cells]
        elif (not self.delimiter and not self.has_names and any(is_prose(c) and not _is_known(c) for c in cells)) or (
            len(cells) not in self.widths and not self._fits_ragged_rows(cells)
        ):
            return None
        has_label = not self.holds_value[0] or (width > 1 and LABEL_HEADING.fullmatch(cells[0]))
        over = [
            cell for cell in self._in_place(cells)[bool(has_label and self.holds_value[0]) :] if not _is_known(cell)
        ]
        if self._holds_a_word(row) or any(_is_no_word(c) and not self.is_value(c) for c in over):
            return None
        if len(over) > 1 == len(set(over)):
            return None
        numbers = [cell for cell in over if self.is_value(cell)]
        if not numbers:
            return cells if width > 1 or re.fullmatch(r"[^\W\d][\w .]*", cells[0]) else None
        return cells if self._are_numbered(cells, numbers, len(over), bool(has_label)) else None

    def _are_numbered(self, cells: list[str], numbers: list[str], count: int, has_label: bool) -> bool:
        """Say whether numbers head the columns: they count them, or are such as wavelengths above bits."""
        corner = has_label and (not cells[0] or _is_known(cells[0])) and self._has_distinct_first_column()
        if self.of_bits and len(set(numbers)) == len(numbers) > 5 and set("".join(numbers)) - set("01"):
            return True
        if self.of_bits and len(numbers) > 1 and all(number.isdigit() and number.strip("01") for number in numbers):
            return min(map(len, numbers)) > 1 or (corner and len(numbers) == count)
        if corner and not cells[0] and self.symbol is not NUMBER:
            return True
        counts = is_counting(numbers) and (len(numbers) == count or (self.of_bits and "2" in numbers))
        if counts and corner:
            return not cells[0] or not self.of_bits or "2" in numbers
        return counts and self.of_bits and "2" in numbers

    def _has_distinct_first_column(self) -> bool:
        firsts = [row.cells[0] for row in self.data]
        return len(set(firsts)) == len(firsts) or not self.holds_value[0]

    def _lacks_corner(self, row: Row) -> bool:
        """Say whether this line heads all columns but the first, as R writes and pandas prints them."""
        indented = row.text[:1] == " " and not self.model.text.startswith("  ")
        numbered = len({stem(cell) for cell in row.cells}) == 1 and not any(map(self.is_value, row.cells))
        numbered = numbered and row.cells[0][-1:].isdigit()
        marked = indented or numbered or (row.text.startswith('"') and self.model.text.startswith('"'))
        firsts = [row.cells[0] for row in self.data]
        is_plain = all(re.fullmatch(r"[\w.]+", cell) for cell in row.cells)
        return is_plain and (marked or (self.has_names and bool(self.delimiter))) and len(set(firsts)) == len(firsts)

    def _fits_ragged_rows(self, cells: list[str]) -> bool:
        """Say whether headings of another width are plainly such, as where the last cells of rows are blank."""
        if all(map(_is_known, cells)):
            return True
        is_wider = bool(self.delimiter) and len(cells) > len(self.holds_value)
        return is_wider and (any(map(_is_known, cells)) or stem(cells[-1]) == stem(cells[-2]))
