"""The values in a program, and the sheets that its variables or a record's fields make."""

import re
from typing import NamedTuple

from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, grouped
from codedesign.formats.syntax.sheet import Sheet
from codedesign.support.word_columns import WORD_HEADING, stem


class Title(NamedTuple):
    row: Row


Value = str | Row | Sheet | Title | list["Value"]
"""An atom, with any quotes; a list of atoms; a design; a line of prose; or a list of lists."""


class Field(NamedTuple):
    name: str | None
    value: Value
    line: int


# What these fields say follows from the data, or is only a remark. The last are those of GAP's DESIGN package.
REMARKS = re.compile(
    r"name|title|description|comment|source|construction|order|q|t|r|lambda_?|check|copy|dtype|sparse|is[A-Z]\w+"
    r"|aut(?:Group|Subgroup)|pointNames|tSubsetStructure|allTDesignLambdas|resolutions"
)

_COUNTS = {"v": "points", "points": "points", "n": "length", "length": "length"}
_COUNTS |= {"b": "blocks", "num_blocks": "blocks", "k": "size", "count": "count", "size": "count"}
_COUNTS |= {"w": "weight", "weight": "weight", "d": "distance", "distance": "distance", "min_distance": "distance"}
_COUNTS |= {count + things: "points" for count in ("n", "n_", "num_") for things in ("points", "vertices")}
_LABELS = ("points", "ground_set", "names", "genes", "nodes", "vertices")
_TITLE = "title"


def sheets_of(source: Source, fields: list[Field], *, record: bool = False) -> list[Sheet]:
    """Return the designs among the fields, or else one sheet of their lists, with what the other fields state."""
    sheet = Sheet(is_title=lambda row: row.delimiter == _TITLE)
    designs: list[Sheet] = []
    lists: list[Field] = []
    for field in _with_points_named(fields):
        name, value, line = field
        if isinstance(value, Title) and not (
            lists and any(not isinstance(f.value, Title) for f in fields if f.line > line)
        ):
            sheet.add_title(source, value.row)
        elif name and _is_description(source, sheet, field):
            continue
        elif found := _designs_in(value):
            designs += found
            sheet.captions += [name] if name else []
        else:
            lists.append(field)
    if designs and any(not isinstance(field.value, Title) for field in lists):
        raise source.error("this list stands beside a design, and is no part of it", lists[0].line)
    if designs:
        for design in designs:
            design.captions += sheet.captions
            design.labels = design.labels or sheet.labels
            design.stated = (sheet.stated if len(designs) == 1 else {}) | design.stated
            design.holds = design.holds or _held(sheet.captions, record)
        return designs
    _fill(source, sheet, lists)
    sheet.holds = _held(sheet.captions, record) or ("blocks" if "points" in sheet.stated and record else None)
    return [sheet]


def _with_points_named(fields: list[Field]) -> list[Field]:
    """A set called V, X or P, before one list of lists, holds the points."""
    data = [field for field in fields if isinstance(field.value, Row | list)]
    if len(data) != 2 or data[0].name not in ("V", "X", "P") or not isinstance(data[1].value, list):
        return fields
    return [
        field._replace(name="points") if field is data[0] and isinstance(field.value, Row) else field
        for field in fields
    ]


def _held(names: list[str], record: bool) -> str | None:
    if any(map(WORD_HEADING.fullmatch, names)):
        return "words"
    return next((name for name in names if record and name in ("blocks", "array", "squares")), None)


def _designs_in(value: Value) -> list[Sheet]:
    if isinstance(value, Sheet):
        return [value]
    found = [_designs_in(item) for item in value] if isinstance(value, list) else []
    return [design for designs in found for design in designs] if all(found) else []


def _is_description(source: Source, sheet: Sheet, field: Field) -> bool:
    """Take a field that describes the data. Refuse any other that holds no list and no word."""
    name, value, line = str(field.name), field.value, field.line
    if isinstance(value, Row) and name.lower() in _LABELS and sheet.labels is None:
        sheet.labels = list(value.verbatim or value.cells)
        if any(map(str.isdigit, value.cells)) and not re.search("[\"']", value.text):
            sheet.labels = [str(source.index(cell, line)) for cell in value.cells]
    elif isinstance(value, Row) and name in ("blockNumbers", "blockSizes"):
        counts = [source.index(cell, line) for cell in value.cells]
        if name == "blockNumbers" or len(counts) == 1:
            sheet.stated["blocks" if name == "blockNumbers" else "size"] = sum(counts)
    elif not isinstance(value, str) or re.fullmatch(r"""["'][01]{2,}["']""", value):
        return False
    elif name.lower() in _COUNTS:
        count = source.index(value, line)
        if sheet.stated.setdefault(_COUNTS[name.lower()], count) != count:
            raise source.error(f"{name} is given twice; keep each design in a record or a file of its own", line)
    elif not REMARKS.fullmatch(name) and value != "fail":
        raise source.error(f"the field or variable {name!r} is not understood; remove it, or put # before it", line)
    return True


def _fill(source: Source, sheet: Sheet, fields: list[Field]) -> None:
    """Give the sheet a row for each innermost list. A list that is a variable of its own has that name as its label."""
    depths, nested = set(), []
    for name, value, line in fields:
        if isinstance(value, Title):
            sheet.rows.append(value.row._replace(delimiter=_TITLE, gap=(1, 1)))
            continue
        if isinstance(value, str) and name:
            value = Row(line, [value.strip("\"'")])
        if isinstance(value, Row) and len(fields) == 1 and value.text.lstrip()[:1] in ('"', "'"):
            value = _one_a_row(value)
        if isinstance(value, Row) and name and len(fields) > 1:
            value = value._replace(cells=[f"{name}:", *value.cells], verbatim=[name])
        elif name:
            sheet.captions.append(name)
            nested.append((name, line))
        start = len(sheet.rows)
        depths |= _flatten(source, value, sheet.rows, line)
        if len(depths) > 1 and (0 in depths or len(fields) == 1):
            raise source.error("the list is damaged: its items are not all nested alike", line)
        if start and start < len(sheet.rows) and not isinstance(value, Row):
            sheet.rows[start] = sheet.rows[start]._replace(gap=(max(depths), 0))
    if len(nested) > 1 and any(name.lower() in ("blocks", "lines", "words") for name, _ in nested):
        name, line = max(nested, key=lambda entry: entry[0].lower() not in ("blocks", "lines", "words"))
        if len({stem(name) for name, _ in nested}) > 1:
            raise source.error(f"the field or variable {name!r} is not understood; remove it", line)
    if re.search(r"^[ \t]*\[[^\[\],]*\]  +\[", source.head, re.MULTILINE) and sheet.rows:
        sheet.rows = _one_below_another(source, sheet.rows)


def _flatten(source: Source, value: Value, rows: list[Row], line: int) -> set[int]:
    """Append the innermost lists, and return how deep they lie."""
    if isinstance(value, Row):
        rows.append(value)
        return {0}
    if not isinstance(value, list):
        raise source.error("the list is damaged: expected a list here", rows[-1].line if rows else line)
    depths: set[int] = set()
    for item in value:
        start = len(rows)
        inner = _flatten(source, item, rows, line)
        if isinstance(item, list) and start < len(rows):
            rows[start] = rows[start]._replace(gap=(max(inner), 0))
        depths |= inner
    return {depth + 1 for depth in depths}


def _one_a_row(strings: Row) -> list[Value]:
    """A lone list of strings has a word, or a square, in each."""
    first = strings.line + strings.text.count("\n", 0, len(strings.text) - len(strings.text.lstrip()))
    step = strings.text.strip().count("\n") + 1 == len(strings.cells)
    return [Row(first + index * step, [cell]) for index, cell in enumerate(strings.cells)]


def _one_below_another(source: Source, rows: list[Row]) -> list[Row]:
    """Reorder matrices that SageMath displays side by side, in bands that blank lines part."""
    by_line: dict[int, list[Row]] = {}
    for row in rows:
        by_line.setdefault(row.line, []).append(row)
    lines, ordered = list(by_line.values()), []
    for band in grouped(lines, [line[0].gap for line in lines]):
        if uneven := next((line for line in band if len(line) != len(band[0])), None):
            raise source.error("matrices that stand side by side must be equally high", uneven[0].line)
        for matrix in zip(*band, strict=True):
            ordered += [row._replace(gap=(int(not index), 0)) for index, row in enumerate(matrix)]
    return ordered
