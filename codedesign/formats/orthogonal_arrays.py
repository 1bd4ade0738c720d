"""Orthogonal arrays of strength 2 and index 1, as Latin squares. Triples of row, column and symbol are one."""

import re
from collections import Counter

import numpy as np

from codedesign.designs.latin import find_clash
from codedesign.formats.labels import REMARKS, without_labels
from codedesign.formats.points import natural_order
from codedesign.formats.reading import Reading
from codedesign.formats.sections import without_titles
from codedesign.formats.syntax.rows import Row, commonest
from codedesign.support.word_columns import LABEL_HEADING

_GRID_HEADINGS = (re.compile(r"rows?|r", re.IGNORECASE), re.compile(r"col(?:umn)?s?|c", re.IGNORECASE))


def _rows(reading: Reading) -> tuple[list[Row], bool]:
    """Return the rows without labels, and whether headings name the row and the column, which then come first."""
    sheet = reading.design_sheets[0]
    heading, rows = sheet.heading or [], without_titles(reading.source, sheet)[0]
    grid = [at for form in _GRID_HEADINGS for at, name in enumerate(heading) if form.fullmatch(name)]
    if len(grid) == 2 < len(heading) and commonest([len(row.cells) for row in rows] or [0]) == len(heading):
        if uneven := next((row for row in rows if len(row.cells) != len(heading)), None):
            raise reading.source.error(f"this row has {len(uneven.cells)} cells, not {len(heading)}", uneven.line)
        unlabelled = [
            at for at, name in enumerate(heading) if not (LABEL_HEADING.fullmatch(name) or REMARKS.match(name))
        ]
        others = [at for at in unlabelled if at not in grid]
        return [row._replace(cells=[row.cells[at] for at in grid + others]) for row in rows], True
    rows = without_labels(reading.source, sheet.heading, rows)[0] if rows else []
    is_run_together = all(len(row.cells) == 1 for row in rows)
    return [row._replace(cells=list(row.cells[0])) for row in rows] if is_run_together else rows, False


def is_array(reading: Reading) -> bool:
    """Know the form by its mark or headings, or by two factors that hold most pairs, in what no blocks could be."""
    if reading.source.head.startswith("# orthogonal array") or reading.sheets[0].holds == "array":
        return True
    if reading.sheets[0].holds or len(reading.sheets[0].rows) < 3:
        return False
    firsts = [row.tokens for row in reading.sheets[0].rows[:1000]]
    if not reading.sheets[0].heading and all(1 < len(tokens) == len(set(tokens)) for tokens in firsts):
        return False  # a later row that repeats a symbol is refused as a block
    rows, is_headed = reading.once(_rows)
    if is_headed:
        return True
    if commonest(len(row.cells) for row in rows) < 3 or all(len(set(row.cells)) == len(row.cells) for row in rows):
        return False
    factors = _factors(rows)
    order = commonest(len(set(factor)) for factor in factors)
    if order < 2 or len(set(zip(*factors[:2], strict=False))) < order**2 - (order > 2):
        return False
    return len(rows) > len(factors) or any(len(set(row.cells[:order])) < order for row in rows)  # not a square a line


def _factors(rows: list[Row]) -> list[list[str]]:
    """An array has more runs than factors, so the longer side is that of the runs."""
    width = commonest(len(row.cells) for row in rows)
    cells = [row.cells for row in rows]
    return (
        cells
        if width > len(rows)
        else [list(column) for column in zip(*(c for c in cells if len(c) == width), strict=True)]
    )


def read_array(reading: Reading) -> list[np.ndarray]:
    """The first two factors are the row and the column of a cell, and each other is a square."""
    source, (rows, _) = reading.source, reading.once(_rows)
    if len(reading.sheets) > 1 or not rows:
        raise source.error("it does not hold one orthogonal array")
    width = commonest(len(row.cells) for row in rows)
    if uneven := next((row for row in rows if len(row.cells) != width), None):
        raise source.error(f"this row has {len(uneven.cells)} symbols, and most have {width}", uneven.line)
    factors = _factors(rows)
    runs, order = commonest(map(len, factors or [[]])), commonest(len(set(factor)) for factor in factors or [[]])
    if order**2 != runs or len(factors) < 3:
        raise source.error(
            "an orthogonal array is read if it has strength 2, index 1 and 3 factors or more, so n² runs on n symbols; "
            f"this has {runs} runs of {len(factors)} factors on {order} symbols"
        )
    labels = np.empty((len(factors), runs), np.int64)
    for index, factor in enumerate(factors):
        counts = Counter(factor)
        if set(counts.values()) != {order}:
            symbol = max(counts, key=lambda symbol: abs(counts[symbol] - order))
            line = rows[index if width > len(rows) else factor.index(symbol)].line
            raise source.error(f"factor {index + 1} has {symbol!r} {counts[symbol]} times, not {order}", line)
        rank = {symbol: place for place, symbol in enumerate(sorted(counts, key=natural_order))}
        labels[index] = [rank[symbol] for symbol in factor]
    if clash := find_clash(labels, order):
        line = rows[clash[1] if width > len(rows) else clash[3]].line
        raise source.error(
            f"factors {clash[0] + 1} and {clash[1] + 1} repeat a pair, so the array is not orthogonal", line
        )
    source.note("took the rows as an orthogonal array")
    return [labels[2:, np.argsort(labels[0] * order + labels[1])].reshape(-1, order, order)]
