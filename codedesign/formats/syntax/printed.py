"""Matrices and lists as R, MATLAB, Octave and GAP print them. Wide matrices come in bands of columns."""

import re

from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, plain_rows, split_row
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import is_prose

_R_BAND = re.compile(r"^[ \t]*(?:\[,[0-9]{1,9}\][ \t]*)+$", re.MULTILINE)
_MATLAB_BAND = re.compile(r"^[ \t]*Columns? ([0-9]{1,9})(?: (?:through|and) ([0-9]{1,9}))?:?[ \t]*$", re.M | re.I)
_R_ROW = re.compile(r"^[ \t]*\[([0-9]{1,9}),\][ \t]", re.MULTILINE)
_R_ITEM = re.compile(r"^(?:\[\[[0-9]+\]\]|\$[\w.`]+|, , [0-9]+)[ \t]*$", re.MULTILINE)
_R_VECTOR = re.compile(r"^[ \t]*\[([0-9]{1,9})\][ \t]+(?=[\w\"])", re.MULTILINE)
_DOTTED = re.compile(r"^(?=.*1)(?=.*\.)(?:(?:[ \t]*[.1](?!\S)){2,}|[ \t]*[.1]{5,})[ \t]*$", re.MULTILINE)


def is_printed(source: Source) -> bool:
    head = source.head[: 2**17]
    listed = "[1]" in head and _R_VECTOR.search(head) and (_R_ITEM.search(head) or '[1] "' in head)
    marks = [("[,", _R_BAND), (",]", _R_ROW), ("olumn", _MATLAB_BAND), ("OLUMN", _MATLAB_BAND)]
    marks += [(dots, _DOTTED) for dots in (" .", ".1.", "1..")]
    return bool(listed) or any(mark in head and form.search(head) for mark, form in marks)


def printed_sheets(source: Source) -> list[Sheet]:
    """Return the rows of every matrix or vector, with their bands joined."""
    source.require_design_size()
    sheet = Sheet()
    dotted = _DOTTED.search(source.head) is not None
    bands: list[tuple[range | None, list[Row]]] = [(None, [])]
    for row in plain_rows(source.text):
        if columns := _columns_announced(source, row):
            bands.append((columns, []))
        elif _R_ITEM.match(row.text):
            bands.append((None, []))
        elif vector := _R_VECTOR.match(row.text):
            _extend_vector(source, bands[-1][1], int(vector[1]), split_row(row.text[vector.end() :], row.line))
        elif is_prose(row.text) and (row.text.rstrip().endswith("=") or not (bands[-1][0] or bands[-1][1])):
            sheet.add_title(source, row)
            bands.append((None, []))
        else:
            text = row.text.replace(".", "0") if dotted and not row.text.strip(" \t.1") else row.text
            bands[-1][1].append(split_row(_R_ROW.sub(r"\1: ", text), row.line)._replace(gap=row.gap))
    matrix: list[Row] = []
    width = 0
    for columns, rows in bands:
        if columns and columns[0] > 1:
            _join_band(source, matrix, rows, columns, width)
        elif rows:
            _check_band(source, rows, columns)
            matrix = [rows[0]._replace(gap=(int(bool(columns) or len(rows) > 1), 0)), *rows[1:]]
            sheet.rows += matrix
        width = columns[-1] if columns else 0
    if len(sheet.rows) == 1 and '[1] "' in source.head:
        sheet.rows = [Row(sheet.rows[0].line, [cell]) for cell in sheet.rows[0].cells]
    return [sheet]


def _columns_announced(source: Source, row: Row) -> range | None:
    if band := _MATLAB_BAND.match(row.text):
        numbers = range(int(band[1]), int(band[2] or band[1]) + 1)
    elif _R_BAND.match(row.text):
        listed = list(map(int, re.findall("[0-9]+", row.text)))
        numbers = range(
            listed[0], listed[0] + len(listed) * (listed == list(range(listed[0], listed[0] + len(listed))))
        )
    else:
        return None
    if not numbers:
        raise source.error("these columns do not count up", row.line)
    return numbers


def _extend_vector(source: Source, rows: list[Row], place: int, row: Row) -> None:
    """R starts each line of a vector with the place of its first item."""
    if not row.cells or row.text.count('"') % 2:
        raise source.error("this line is cut short", row.line)
    if place == 1:
        rows.append(row)
    elif rows and len(rows[-1].cells) == place - 1:
        rows[-1].cells.extend(row.cells)
    else:
        raise source.error(f"this line starts at item {place}, which does not follow from the line above", row.line)


def _check_band(source: Source, rows: list[Row], columns: range | None) -> int:
    """Check the width of each row and R's row numbers, and return how many cells of a row are its label."""
    labels = int(bool(rows) and not rows[0].cells[0].lstrip("-").isdigit() and len(rows[0].cells) > len(columns or ()))
    for number, row in enumerate(rows if columns else (), 1):
        if len(row.cells) - labels != len(columns or ()):
            raise source.error(f"this row has {len(row.cells) - labels} columns, not {len(columns or ())}", row.line)
        if re.fullmatch("[0-9]+:", row.cells[0]) and row.cells[0] != f"{number}:":
            raise source.error(f"expected row {number} here", row.line)
    return labels


def _join_band(source: Source, matrix: list[Row], rows: list[Row], columns: range, width: int) -> None:
    line = rows[0].line if rows else None
    if columns[0] != width + 1 or len(rows) != len(matrix):
        raise source.error(f"the columns from {columns[0]} do not continue the {len(matrix)} rows above", line)
    labels = _check_band(source, rows, columns)
    for whole, row in zip(matrix, rows, strict=True):
        whole.cells.extend(row.cells[labels:])
