"""Numbering the points of a list of blocks, which a file counts from 0, counts from 1, or names."""

import re
import reprlib
from itertools import chain

from codedesign.codes.code import check_size
from codedesign.formats.incidence import Blocks
from codedesign.formats.number_rows import Numbers, checked_block
from codedesign.formats.reading import Reading
from codedesign.formats.source import option
from codedesign.formats.syntax.rows import INTEGER, Row, commonest
from codedesign.formats.syntax.titles import MISSING, Stated

_NAMES = (re.compile(r"[^\W\d_]'?"), re.compile(r"[^\W\d_][0-9]{1,9}"))


def natural_order(name: str) -> list[tuple[int, str]]:
    """Sort x2 before x10."""
    return [(len(part), part) if part.isdigit() else (0, part) for part in re.split("([0-9]+)", name)]


def numbered_blocks(reading: Reading, rows: list[Row], stated: Stated, points: list[str] | None = None) -> Blocks:
    """Return the blocks on points from 0, checked against what is stated. `points` lists them, if the file does."""
    source, are_points = reading.source, reading.points == "rows"
    source.require_count(
        stated.get("points" if are_points else "blocks", stated.get("count")),
        len(rows),
        "rows" if are_points else "blocks",
    )
    for size in map(stated.get, stated.keys() & {"size", "weight"}):
        for row in rows:
            source.require_count(size, len(row.cells), "points a block", row.line)
    length = stated.get("blocks") if are_points else stated.get("points", stated.get("length"))
    cells = list(chain.from_iterable(row.cells for row in rows))
    if points is not None or 2 * sum(1 for cell in cells[:1000] if INTEGER.fullmatch(cell)) < len(cells[:1000]):
        return _named(reading, rows, points or _names_in(reading, rows, cells), length)
    numbers = [Numbers(row.line, _indices(reading, row)) for row in rows]
    used = set(chain.from_iterable(values for _, values in numbers))
    highest, length = max(used, default=0), reading.length or length
    base = stated.get("base") if reading.base is None else reading.base
    if base is None and 0 not in used and highest != (length or len(used)):
        raise source.error(
            "there is no point 0, and other points are missing too, so the points could count from 0 or from 1; "
            f"give {option('base', 0, 1)}"
        )
    base = int(0 not in used) if base is None else base
    if length is None:
        if not used:
            raise source.error(f"its lists are all empty; give {option('length', 'N')} if that is meant")
        length = highest + 1 - base
        if stated.get("perhaps points", 0) > length and not are_points:
            lengths = option("length", stated["perhaps points"], length)
            raise source.error(f"the text above suggests more points than the blocks use; give {lengths}")
    check_size(length)
    blocks = [checked_block(source, block, base, length) for block in numbers]
    return Blocks(length, blocks, [row.line for row in rows], f"numbered from {base}")


def _indices(reading: Reading, row: Row) -> list[int]:
    joined = "".join(row.cells)
    if joined.isascii() and joined.isdigit() and max(map(len, row.cells)) < 10 and "" not in row.cells:
        return list(map(int, row.cells))
    return [reading.source.index(cell, row.line) for cell in row.cells]


def _names_in(reading: Reading, rows: list[Row], cells: list[str]) -> list[str]:
    """Return the names of the points. Unless the form is given, they must be letters, or letters with a number."""
    names = set(cells)
    kind = max(_NAMES, key=lambda form: sum(1 for name in cells[:1000] if form.fullmatch(name)))
    is_quoted = all(row.text.lstrip()[:1] in ("'", '"') for row in rows) and not reading.sheets[0].is_plain
    unlike = {name for name in names if not kind.fullmatch(name)}
    if reading.form or is_quoted:
        unlike = {name for name in unlike if MISSING.fullmatch(name) and not reading.form}
    elif len({name.lower() for name in names}) < len(names) <= 26:
        unlike |= {name for name in names if name.swapcase() in names and name.islower()}
    if unlike:
        row = next(row for row in rows if unlike.intersection(row.cells))
        raise reading.source.error(
            f"{reprlib.repr(min(unlike.intersection(row.cells)))} is not a number, nor a letter like the other points; "
            f"mend the line, or give {option('form', 'blocks')} if every cell names a point",
            row.line,
        )
    return list(names)


def _named(reading: Reading, rows: list[Row], names: list[str], length: int | None) -> Blocks:
    source, names = reading.source, sorted(names, key=natural_order)
    places = {name: place for place, name in enumerate(names)}
    if len(places) < len(names) or not names:
        raise source.error("the list of points is empty, or has one twice")
    for row in rows:
        if stranger := next((cell for cell in row.cells if cell not in places), None):
            raise source.error(f"{reprlib.repr(stranger)} is not among the points", row.line)
        if len(set(row.cells)) < len(row.cells):
            raise source.error(f"point {commonest(row.cells)} comes twice in this block", row.line)
    length = reading.length or length or len(names)
    source.require_count(length, max(length, len(names)), "points")
    check_size(length)
    blocks = [[places[cell] for cell in row.cells] for row in rows]
    return Blocks(length, blocks, [row.line for row in rows], f"named {names[0]} to {names[-1]}")
