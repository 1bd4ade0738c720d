"""The rows of a file of squares, as single symbols: without titles, borders and labels, and with pairs parted."""

import re
from dataclasses import replace
from itertools import chain, groupby

from codedesign.formats.labels import without_labels
from codedesign.formats.reading import Reading
from codedesign.formats.sections import unwrapped, without_titles
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, commonest
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import is_prose

_SAMPLE_ROWS = 2000
_OPERATION = re.compile(r"[*+×·∘⊕⊗]")


def symbol_rows(reading: Reading) -> list[Row]:
    return _symbol_rows(reading.source, reading.design_sheets)


def first_symbol_rows(reading: Reading) -> list[Row]:
    """Return enough of them to recognise squares."""
    first = reading.design_sheets[0]
    if len(first.rows) <= _SAMPLE_ROWS:
        return reading.once(symbol_rows)[:_SAMPLE_ROWS]
    return _symbol_rows(reading.source, [replace(first, rows=first.rows[:_SAMPLE_ROWS])])


def _symbol_rows(source: Source, sheets: list[Sheet]) -> list[Row]:
    rows = []
    for sheet in sheets:
        written = _without_border(without_titles(source, sheet, anywhere=True)[0])
        if written:
            first, *others = unwrapped(source, without_labels(source, sheet.heading, written)[0])
            rows += [first._replace(gap=(1, 0)), *others]
    rows = [row for row in rows if row.cells]
    if not rows:
        return rows
    rows = _abreast(source, _by_lines(rows))
    if layers := _layers(rows):
        source.note("took each cell as a symbol of each square")
        return layers
    if 2 * sum(_is_run_together(row.cells) for row in rows) > len(rows):
        rows = [row._replace(cells=list("".join(row.cells))) for row in rows]
    is_lower = all("".join(row.cells).isdigit() for row in rows)
    if not is_lower and len(set(rows[-1].cells)) <= 26:  # a larger alphabet needs both cases
        rows = [row._replace(cells=" ".join(row.cells).lower().split()) for row in rows]
    return rows


def alphabet_of(rows: list[Row]) -> frozenset[str]:
    """Return the set of symbols that most rows have. Titles come first, so ties go to the later rows."""
    return commonest(frozenset(row.cells) for row in reversed(rows[:1000]))


def is_spelled_in(row: Row, alphabet: frozenset[str]) -> bool:
    return 3 * sum(cell in alphabet for cell in row.cells) >= 2 * len(row.cells)


def without_prose(source: Source, rows: list[Row], alphabet: frozenset[str]) -> list[Row]:
    """Drop the titles among squares of words or run-together letters, which only the symbols can tell from rows."""
    kept: list[Row] = []
    titles, is_lettered = 0, len(alphabet) > 1 and "".join(alphabet).isalpha()
    for row in rows:
        is_shaped = len(row.cells) in (len(alphabet), len(alphabet) ** 2) and len(row.text.split()) == 1
        is_inside = kept and len(kept[-1].cells) == len(alphabet) and len(kept) % len(alphabet)
        if is_inside or is_shaped or is_spelled_in(row, alphabet) or not (is_lettered and is_prose(row.text)):
            kept.append(row._replace(gap=(row.gap[0] + bool(titles), row.gap[1])))
            titles = 0
        else:
            source.note(f"skipped line {row.line} as a title")
            titles += 1
    return kept


def _without_border(rows: list[Row]) -> list[Row]:
    """A Cayley table has its operation in the corner, and its elements above and before the square."""
    if len(rows) < 2 or not (_OPERATION.fullmatch("".join(rows[0].tokens[:1])) or _has_blank_corner(*rows[:2])):
        return rows
    return [row._replace(cells=row.tokens[1:]) for row in rows[1:]]


def _has_blank_corner(first: Row, second: Row) -> bool:
    return (
        first.text.lstrip().startswith("|") and len(second.cells) == 2 and len(second.tokens) == len(first.tokens) + 1
    )


def _by_lines(rows: list[Row]) -> list[Row]:
    """Join the tuples of each line, where n lines have n each and some repeat a symbol, as no block does."""
    lines = [list(same) for _, same in groupby(rows[:10_000], lambda row: row.line)]
    is_grid = len(lines) > 2 and all(len(line) == len(lines) for line in lines)
    if not is_grid or all(len(set(row.cells)) == len(row.cells) for row in rows):
        return rows
    return [line[0]._replace(cells=[cell for row in line for cell in row.cells]) for line in lines]


def _abreast(source: Source, rows: list[Row]) -> list[Row]:
    """Part squares that share their n lines, side by side or cell by cell, if just one of the two readings fits."""
    order, width = len(rows), len(rows[0].cells)
    depth = width // order
    if not 1 < depth < order or width % order or any(len(row.cells) != width for row in rows):
        return rows
    ways = {
        "took the squares side by side": [slice(layer * order, (layer + 1) * order) for layer in range(depth)],
        "took each cell as a symbol of each square": [slice(layer, None, depth) for layer in range(depth)],
    }
    fitting = [
        (remark, cuts)
        for remark, cuts in ways.items()
        if all(set(row.cells[cut]) == set(rows[0].cells[cut]) for cut in cuts for row in rows)
        and all(len(set(rows[0].cells[cut])) == order for cut in cuts)
    ]
    if len(fitting) != 1:
        return rows
    source.note(fitting[0][0])
    return [row._replace(cells=row.cells[cut]) for cut in fitting[0][1] for row in rows]


def _is_run_together(cells: list[str]) -> bool:
    """One string of symbols, or the n rows of a square as n strings."""
    if len(cells) == 1:
        return True
    return len(cells) > 2 and all(len(cell) == len(cells) == len(set(cell)) for cell in cells)


def _layers(rows: list[Row]) -> list[Row]:
    """Part a Graeco-Latin square, whose n² cells have a symbol of each of its squares, into those squares."""
    cells = list(chain.from_iterable(row.cells for row in rows[:100]))
    order, depth = len(rows), commonest(map(len, cells))
    if not 1 < depth < order == commonest(len(row.cells) for row in rows) or len(set(cells)) < order**2 - order:
        return []
    if any(len({cell[layer : layer + 1] for cell in cells}) not in (order, order + 1) for layer in range(depth)):
        return []
    return [
        row._replace(cells=[cell[layer] if len(cell) == depth else cell for cell in row.cells])
        for layer in range(depth)
        for row in rows
    ]
