"""MacKay's alist form of a sparse matrix. Its columns are the points, and its rows the constraints."""

import contextlib
import re
from collections.abc import Iterator
from itertools import islice

from codedesign.codes.code import ConstraintCode, check_size
from codedesign.codes.sums import K, checked_k
from codedesign.formats.incidence import PARITY_CHECKS, Blocks
from codedesign.formats.number_rows import below_titles, number_rows
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import plain_rows
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import sums_text

_PAIR = re.compile(r"""^[ \t"]*[0-9]+[ \t,;"]+[0-9]+(?![ \t,;"]*[0-9])""", re.MULTILINE)
_BOUNDS_NOTE = re.compile(r"^[ \t]*# ones in each row:(.*)", re.MULTILINE | re.IGNORECASE)


def is_alist(reading: Reading) -> bool:
    """Know the form by two pairs of numbers above the degrees that they announce."""
    if reading.source.array is not None or not _PAIR.search(reading.source.head, 0, 2**16):
        return False
    rows = [row.tokens for row in below_titles(islice(plain_rows(reading.source.head), 20))[:4]]
    if len(rows) < 4 or len(rows[0]) != 2 or len(rows[1]) != 2:
        return False
    announced = [rows[0][side] == str(len(rows[2 + side])) and rows[1][side] in rows[2 + side] for side in (0, 1)]
    return any(announced) and (len(rows[2]) != 2 or len(rows[3]) != 2 or rows[0] == ["2", "2"])


def read_alist(reading: Reading) -> list[Blocks]:
    """Return the rows, checked against the columns, with their bounds if the file notes them."""
    source = reading.source
    source.require_design_size()
    lines = number_rows(source, below_titles(plain_rows(source.text), source))
    numbers = ((line, value) for line, values in lines for value in values)
    line = 1

    def take(count: int, highest: int, what: str, *, padded: bool = False) -> list[int]:
        nonlocal line
        taken = list(islice((number for number in numbers if number[1]) if padded else numbers, count))
        if len(taken) < count:
            raise source.error(f"the alist ends before {what}", taken[-1][0] if taken else line)
        for line, value in taken:
            if value > highest:
                raise source.error(f"expected at most {highest} in {what}, not {value}", line)
        return [value for _, value in taken]

    columns, rows, column_limit, row_limit = take(4, 10**9, "its sizes")
    check_size(columns, rows)
    column_sizes = take(columns, column_limit, "the degrees of the columns")
    row_sizes = take(rows, row_limit, "the degrees of the rows")
    check_size(columns, sum(column_sizes))
    if not columns or sum(column_sizes) != sum(row_sizes):
        raise source.error("the degrees of the columns and of the rows must add up alike, over 1 column or more", line)
    by_column = [[row - 1 for row in take(size, rows, "the list of a column", padded=True)] for size in column_sizes]
    matrix = Blocks(rows, by_column).dual()
    for index, (size, expected) in enumerate(zip(row_sizes, matrix.blocks, strict=True), 1):
        listed = {column - 1 for column in take(size, columns, "the list of a row", padded=True)}
        if sorted(listed) != expected:
            raise source.error(f"the list of row {index} disagrees with the lists of the columns", line)
    if extra := next((number for number in numbers if number[1]), None):
        raise source.error("numbers go on after the last row of the alist", extra[0])
    matrix = matrix._replace(
        numbering="which are the columns", bounds=_noted_bounds(source, rows), needs_k=PARITY_CHECKS
    )
    return [matrix.with_points_as(reading.points)]


def _noted_bounds(source: Source, rows: int) -> list[K] | None:
    notes = list(_BOUNDS_NOTE.finditer(source.text))
    if not notes:
        return None
    cells = [cell.rstrip(",") for cell in re.findall(r"[^\s,;][^\s;]*", notes[0][1])]
    cells = cells[0].split(",") if len(cells) == 1 < rows else cells  # elsewhere commas make a set
    with contextlib.suppress(InvalidInput):
        if len(notes) == 1 and len(cells) == rows:
            return list(map(checked_k, cells))
    wanted = f"one line with a k such as 2, 0..2 or 0mod2 for each of the {rows} rows"
    raise source.error(f"expected {wanted}", source.line_at(notes[-1].start()))


def alist_lines(code: ConstraintCode) -> Iterator[str]:
    """Yield the padded alist. The form has no bounds, so they follow in a comment."""
    if code.system.weighted:
        raise InvalidInput("an alist holds no weights, and this code has some other than 1; write OPB instead")
    sides = code.system.through, tuple(constraint.points for constraint in code.constraints)
    widths = [max(map(len, side), default=0) for side in sides]
    check_size(code.length, sum(len(side) * width for side, width in zip(sides, widths, strict=True)) // 8)
    yield f"{code.length} {len(code.constraints)}"
    yield f"{widths[0]} {widths[1]}"
    for side in sides:
        yield " ".join(str(len(members)) for members in side)
    for side, width in zip(sides, widths, strict=True):
        for members in side:
            yield " ".join([str(member + 1) for member in members] + ["0"] * (width - len(members)))
    yield f"# ones in each row: {' '.join(map(sums_text, code.constraints))}"
