"""Files that hold several designs, and records that run over several lines."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, chain
from math import isqrt
from typing import TypeVar

from codedesign.formats.source import Source, option
from codedesign.formats.syntax.rows import Row, grouped
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import Stated, stated_in
from codedesign.support.arguments import integer

Design = TypeVar("Design")
Members = Callable[[Row], Collection[str]]


def picked(source: Source, designs: Sequence[Design], pick: int | None) -> Design:
    """Return the design numbered `pick`, from 1, or the only one."""
    if pick is None and len(designs) > 1:
        raise source.error(
            f"it holds {len(designs)} designs; choose with {option('pick', f'1 to {len(designs)}')}, or take each with "
            "--pick all (read_codes). Squares are one design only if they are orthogonal, and --form blocks or "
            "--form matrix joins rows that blank lines part"
        )
    return designs[0 if pick is None else integer("pick", pick, 1, len(designs)) - 1]


def without_titles(source: Source, sheet: Sheet, *, anywhere: bool = False) -> tuple[list[Row], dict[int, Stated]]:
    """Drop the titles that follow a blank line, or all. Return what each states, by the line of the row below it."""
    rows: list[Row] = []
    stated = {sheet.rows[0].line: sheet.stated} if sheet.rows else {}
    above: Stated | None = None
    for row in sheet.rows:
        if (anywhere or row.gap[1] or above is not None) and sheet.is_title(row):
            source.note(f"skipped line {row.line} as a title")
            sheet.captions.append(row.text)
            above = (above or {}) | stated_in(row.text)
        elif above is not None:
            rows.append(row._replace(gap=(row.gap[0] + 1, row.gap[1])))
            stated[row.line], above = above, None
        else:
            rows.append(row)
    if above and stated:
        stated[max(stated)] = stated[max(stated)] | above
    return rows, stated


def separate_designs(source: Source, rows: list[Row], members: Members, *, at_blank_lines: bool) -> list[list[Row]]:
    """Split rows where a list closes or a title stands, or at blank lines between whole designs.

    Groups in none of which two blocks meet are parallel classes, and stay together.
    """
    groups = grouped(rows, [(row.gap[0], 0) for row in rows])
    is_closed = len(groups) > 1
    if not is_closed:
        groups = grouped(rows, [row.gap for row in rows])
    if len(groups) == 1:
        return groups
    uses = [Counter(chain.from_iterable(map(members, group))) for group in groups]
    overlap = any(max(counts.values(), default=0) > 1 for counts in uses)
    if overlap and (is_closed or (at_blank_lines and _are_whole_designs(groups, uses))):
        return groups
    source.note(f"joined {len(groups)} groups of rows")
    return [rows]


def _are_whole_designs(groups: list[list[Row]], uses: list[Counter[str]]) -> bool:
    """Say whether the groups are equally high, or each uses the first points without a gap.

    They are parts of one design if only together they put every point in equally many blocks.
    """
    together: Counter[str] = Counter()
    for counts in uses:
        together.update(counts)
    if min(map(len, groups)) < 2 or (is_regular(together) and not any(map(is_regular, uses))):
        return False
    points = sorted(together, key=lambda point: (len(point), point))
    return len(set(map(len, groups))) == 1 or all(counts.keys() == set(points[: len(counts)]) for counts in uses)


def is_regular(uses: Counter[str]) -> bool:
    return len(set(uses.values())) == 1


def unwrapped(source: Source, rows: list[Row]) -> list[Row]:
    """Join each indented line to the record above it, if that makes the records more alike in size than the lines.

    Right-aligned numbers indent lines too, but those lines are already alike.
    """
    if "[" in source.head or not any(row.text[:1].isspace() for row in rows[:1000]):
        return rows
    joined: list[Row] = []
    for row in rows:
        if joined and row.text[:1].isspace() and not any(row.gap):
            joined[-1].cells.extend(row.cells)
        else:
            joined.append(row._replace(cells=list(row.cells)))
    wrapped = len(joined) > 1 and 3 * len(joined) <= 2 * len(rows)
    if not wrapped or _share_alike(joined) <= max(_share_alike(rows), 0.75):
        return rows
    source.note("joined indented lines to the record above")
    return joined


def _share_alike(rows: list[Row]) -> float:
    return max(Counter(len(row.cells) for row in rows).values()) / len(rows)


def as_plane_records(source: Source, rows: list[Row]) -> list[Row]:
    """Rejoin a plane whose records are wrapped without an indent: it has just the right count of each number."""
    cells = list(chain.from_iterable(row.cells for row in rows))
    uses = Counter(cells)
    size = (1 + isqrt(max(0, 4 * len(uses) - 3))) // 2
    if len(rows) <= len(uses) or len(uses) != size * size - size + 1 or set(uses.values()) != {size} or size < 6:
        return rows
    starting = dict(zip(accumulate((len(row.cells) for row in rows), initial=0), rows, strict=False))
    if any(start not in starting for start in range(0, len(cells), size)):
        return rows
    source.note(f"joined lines into records of {size}")
    return [starting[start]._replace(cells=cells[start : start + size]) for start in range(0, len(cells), size)]
