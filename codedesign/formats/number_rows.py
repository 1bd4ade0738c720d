"""Formats that are whole numbers from the first line of data to the last."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from codedesign.codes.code import check_size
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import INTEGER, Row, commonest
from codedesign.formats.syntax.titles import is_prose


class Numbers(NamedTuple):
    line: int
    values: list[int]


def below_titles(rows: Iterable[Row], source: Source | None = None) -> list[Row]:
    """Return the rows from the first that is not prose. The titles are noted in `source`."""
    rows = list(rows)
    start = next((index for index, row in enumerate(rows) if not is_prose(row.text)), len(rows))
    for title in rows[:start]:
        if source:
            source.note(f"skipped line {title.line} as a title")
    return rows[start:]


def number_rows(source: Source, rows: list[Row], *, lowest: int = 0) -> list[Numbers]:
    """Return the numbers on each line. With `lowest=-1`, that too is allowed."""
    check_size(1, sum(len(row.cells) for row in rows) // 2)
    return [
        Numbers(row.line, [lowest if token == str(lowest) else source.index(token, row.line) for token in row.tokens])
        for row in rows
    ]


def are_integers(rows: list[Row]) -> bool:
    tokens = set(chain.from_iterable(row.tokens for row in rows))
    return all(INTEGER.fullmatch(token) and len(token) < 10 for token in tokens)


def checked_block(source: Source, numbers: Numbers, base: int, length: int) -> list[int]:
    """Return a line's points, counted from 0."""
    line, block = numbers
    if len(set(block)) < len(block):
        raise source.error(f"point {commonest(block)} comes twice in this block", line)
    if block and not base <= min(block) <= max(block) < length + base:
        raise source.error(f"this block has a point outside {base} to {length + base - 1}", line)
    return [point - 1 for point in block] if base else block
