"""Quasi-cyclic matrices: columns, rows and a size Z, then a shift for each Z × Z circulant, or -1 for zeros."""

from itertools import islice

from codedesign.codes.code import check_size
from codedesign.formats.incidence import PARITY_CHECKS, Blocks
from codedesign.formats.number_rows import are_integers, below_titles, number_rows
from codedesign.formats.reading import Reading
from codedesign.formats.syntax.rows import plain_rows


def holds_shifts(reading: Reading) -> bool:
    """Know the form by a -1 among larger numbers, which no block and no word has."""
    if reading.source.array is not None or "-1" not in reading.source.head or not reading.sheets[0].is_plain:
        return False
    rows = below_titles(islice(plain_rows(reading.source.head), 20))
    shifts = {token for row in rows[1:] for token in row.tokens}
    if not are_integers(rows) or "-1" not in shifts or len(shifts - {"-1", "+1", "1", "0"}) < 2:
        return False
    return any(set(row.tokens) != shifts or len(row.tokens) > len(shifts) for row in rows)  # else it is a square


def read_shifts(reading: Reading) -> list[Blocks]:
    """Row i of a circulant with shift s has its one in column i + s, modulo Z."""
    source = reading.source
    source.require_design_size()
    rows = number_rows(source, below_titles(plain_rows(source.text), source), lowest=-1)
    if not rows or len(rows[0].values) != 3 or min(rows[0].values) < 1:
        raise source.error(
            "above shifts, expected the columns, the rows and a circulant's size", rows[0].line if rows else 1
        )
    (line, (width, height, size)), *rows = rows
    if len(rows) == height + 1 and len(rows[-1].values) == width and set(rows[-1].values) in ({1}, {0, 1}):
        pattern = rows.pop()  # of the columns that are sent
        if 0 in pattern.values:
            raise source.error("a puncturing pattern is not read; remove this line to keep every point", pattern.line)
    source.require_count(height, len(rows), "rows of shifts", line)
    for line, shifts in rows:
        if len(shifts) != width or max(shifts) >= size:
            raise source.error(f"expected {width} shifts from -1 to {size - 1}", line)
    check_size(width * size, size * sum(max(1, width - shifts.count(-1)) for _, shifts in rows))
    blocks = [
        [column * size + (offset + shift) % size for column, shift in enumerate(shifts) if shift >= 0]
        for _, shifts in rows
        for offset in range(size)
    ]
    return [
        Blocks(width * size, blocks, numbering="which are the columns", needs_k=PARITY_CHECKS).with_points_as(
            reading.points
        )
    ]
