"""Lists of blocks: one a row, or a row for each point of each."""

from collections.abc import Callable
from itertools import dropwhile

from codedesign.codes.code import check_size
from codedesign.formats.block_doubts import Listing, refuse_other_readings
from codedesign.formats.block_headers import starts_with_counts
from codedesign.formats.incidence import Blocks
from codedesign.formats.labels import gathered, without_labels
from codedesign.formats.points import numbered_blocks
from codedesign.formats.reading import Reading
from codedesign.formats.sections import as_plane_records, separate_designs, unwrapped, without_titles
from codedesign.formats.source import Source, option
from codedesign.formats.syntax.rows import Row
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import STARTERS

Spelling = Callable[[Source, list[Row]], list[Row]]


def read_blocks(reading: Reading) -> list[Blocks]:
    return _read(reading, lambda _, rows: rows)


def read_compact(reading: Reading) -> list[Blocks]:
    """Each cell is a block, and each of its characters a point: 012 034 056."""
    return _read(reading, lambda _, rows: [row._replace(cells=list(c)) for row in rows for c in row.cells or [""]])


def read_numbered(reading: Reading) -> list[Blocks]:
    """Each row starts with the number of its block."""
    return _read(reading, lambda _, rows: [row._replace(cells=row.cells[1:]) for row in rows])


def read_sized(reading: Reading) -> list[Blocks]:
    """Each row starts with the size of its block."""

    def without_sizes(source: Source, rows: list[Row]) -> list[Row]:
        for row in rows:
            source.require_count(source.index("".join(row.cells[:1]), row.line), len(row.cells) - 1, "points", row.line)
        return [row._replace(cells=row.cells[1:]) for row in rows]

    return _read(reading, without_sizes)


def is_compact(reading: Reading) -> bool:
    """Know the form by distinct cells of three or more rising digits, some from 0, which as numbers none would be."""
    cells = [token for row in reading.sheets[0].rows for token in row.tokens]
    rising = all(len(cell) > 2 and cell.isdigit() and list(cell) == sorted(set(cell)) for cell in cells)
    return rising and len(set(cells)) == len(cells) > 1 and any(cell[0] == "0" for cell in cells)


def _read(reading: Reading, spelling: Spelling) -> list[Blocks]:
    designs = [design for sheet in reading.design_sheets for design in _designs(reading, sheet, spelling)]
    return [design.with_points_as(reading.points) for design in designs]


def _designs(reading: Reading, sheet: Sheet, spelling: Spelling) -> list[Blocks]:
    source = reading.source
    written, stated = without_titles(source, sheet)
    if not written:
        raise source.error("it holds no squares, blocks, matrix or constraints in a form that is known here")
    if not reading.form and (caption := next(filter(STARTERS.search, sheet.captions), None)):
        raise source.error(
            f"{caption.strip()[:60]!r} suggests base blocks, which are not developed here; list all the blocks, "
            f"or give {option('form', 'blocks')} if these are all"
        )
    is_text = reading.sheets[0].is_plain
    rows, labels = without_labels(source, sheet.heading, written)
    check_size(1, sum(len(row.cells) for row in rows))
    if labels and len(set(labels)) < len(labels) and sheet.heading:
        rows, labels = gathered(source, sheet.heading, rows, labels)
    elif is_text:
        rows = as_plane_records(source, unwrapped(source, rows))
    designs = []
    for group in separate_designs(
        source, spelling(source, rows), lambda row: row.cells, at_blank_lines=not reading.form
    ):
        facts = dict(stated.get(group[0].line, {}))
        if is_text and not reading.form and not labels and starts_with_counts(source, group, facts):
            group = group[1:]
        if reading.base == 1 and is_text and any(row.cells[-1:] == ["0"] for row in group):
            group = _without_last_zeros(source, group)
        if reading.format.name == "blocks" and not reading.form and sheet.holds != "blocks":
            refuse_other_readings(reading, Listing(group, written, sheet.heading, labels, is_text, ")(" in source.head))
        design = numbered_blocks(reading, group, facts, sheet.labels)
        if "k" in facts and set(map(len, design.blocks)).isdisjoint({facts["k"]}):
            design = design._replace(needs_k=f"its title has k = {facts['k']}, which is not the size of a block")
        designs.append(design.captioned(sheet.captions))
    return designs


def _without_last_zeros(source: Source, rows: list[Row]) -> list[Row]:
    """Where points count from 1, zeros may end every line as in DIMACS, or pad the lines to one width."""
    if len({len(row.cells) for row in rows}) > 1 and not all(row.cells[-1:] == ["0"] for row in rows):
        return rows
    source.note("took the last zeros of a line as its end")
    return [row._replace(cells=list(dropwhile("0".__eq__, row.cells[::-1]))[::-1]) for row in rows]
