"""The calls that a program may make. Any other is refused by name, since it may change what its lists mean."""

import re
from collections.abc import Callable
from typing import NamedTuple

from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row
from codedesign.formats.syntax.values import Field, Value, sheets_of
from codedesign.support.errors import InvalidInput

STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
RINGS = ("GF(2)", "ZZ", "QQ")


class Call(NamedTuple):
    source: Source
    name: str
    arguments: list[Value]
    keywords: dict[str, Value]
    line: int
    base: int | None
    """The number of the first point in this call's language, if that shows."""

    def refused(self, usage: str) -> InvalidInput:
        return self.source.error(f"{self.name} is read only as {self.name}{usage}, and this call differs", self.line)

    def count(self, value: Value) -> int:
        return self.source.index(value if isinstance(value, str) else "a list", self.line)


def unquoted(atom: str) -> str:
    return re.sub(r"\\(.)", r"\1", atom[1:-1]) if atom[:1] in "\"'" else atom


def listed(items: list[Value], line: int) -> Value:
    """Return a list of atoms as a row, and any other as it is."""
    if not all(isinstance(item, str) for item in items):
        return items
    atoms = list(map(str, items))
    return Row(line, list(map(unquoted, atoms)), (0, 0), ",", ",".join(atoms))


def _same(call: Call) -> Value:
    arguments = [argument for argument in call.arguments if argument not in RINGS]
    if len(arguments) != 1 or call.keywords:
        raise call.refused("(list)")
    return arguments[0]


def _list(call: Call) -> Value:
    """R's list and rbind, whose items may have names, and Python's list of one list."""
    if call.name == "list" and len(call.arguments) == 1 and not call.keywords:
        return call.arguments[0]
    if not call.keywords:
        return list(call.arguments)
    fields = [Field(None, value, call.line) for value in call.arguments]
    return list(
        sheets_of(call.source, fields + [Field(*pair, call.line) for pair in call.keywords.items()], record=True)
    )


def _vector(call: Call) -> Value:
    if call.keywords or not all(isinstance(part, str | Row) for part in call.arguments):
        raise call.refused("(numbers)")
    parts = [part.cells if isinstance(part, Row) else [part] for part in call.arguments]
    return listed([atom for part in parts for atom in part], call.line)


def _matrix(call: Call) -> Value:
    """A list of rows; SageMath's and Magma's sizes before entries by rows; or R's entries by columns before sizes."""
    arguments, keywords = [argument for argument in call.arguments if argument not in RINGS], dict(call.keywords)
    if len(arguments) == 1 and not keywords:
        return arguments[0]
    in_r = bool(arguments) and not isinstance(arguments[0], str)
    entries = arguments.pop(0 if in_r else -1) if arguments else None
    by_rows = not in_r or keywords.pop("byrow", None) in ("TRUE", "T")
    if isinstance(dimensions := keywords.pop("dim", keywords.pop(".Dim", None)), Row):
        arguments += dimensions.cells
    sizes = dict(zip(("nrow", "ncol"), arguments, strict=False)) | keywords
    if not sizes or len(arguments) > 2 or not sizes.keys() <= {"nrow", "ncol"} or not isinstance(entries, Row | list):
        raise call.refused("(rows), or with its sizes and entries")
    height, width = (call.count(sizes[side]) if side in sizes else 0 for side in ("nrow", "ncol"))
    if isinstance(entries, list):
        call.source.require_count(height or None, len(entries), "rows", call.line)
        for row in entries:
            call.source.require_count(
                width or None, len(row.cells) if isinstance(row, Row) else 0, "columns", call.line
            )
        return entries
    cells = entries.cells
    height, width = height or len(cells) // max(1, width), width or len(cells) // max(1, height)
    call.source.require_count(height * width, len(cells), "entries", call.line)
    rows = (cells[i * width : (i + 1) * width] if by_rows else cells[i::height] for i in range(height if cells else 0))
    return [entries._replace(cells=row, verbatim=()) for row in rows]


def _design(call: Call) -> Value:
    """The points, as a number or a list, and the blocks. SageMath also takes the blocks alone, or a matrix."""
    arguments = [*call.arguments, *(call.keywords[name] for name in ("points", "blocks") if name in call.keywords)]
    if not 1 <= len(arguments) <= 2 or not call.keywords.keys() <= {"points", "blocks"}:
        raise call.refused("(points, blocks)")
    names = ("points", "blocks")[-len(arguments) :]
    if len(arguments) == 2 and not isinstance(arguments[0], str | Row):
        raise call.refused("(points, blocks)")
    fields = [Field(name, value, call.line) for name, value in zip(names, arguments, strict=True)]
    sheet = sheets_of(call.source, fields, record=True)[0]
    if len(arguments) == 1 and all(cell in ("0", "1") for row in sheet.rows for cell in row.cells):
        sheet.holds = "points by blocks" if any(len(row.cells) > 2 for row in sheet.rows) else sheet.holds
    elif len(arguments) == 1:
        sheet.labels = list({cell for row in sheet.rows for cell in row.cells})
        for row in sheet.rows:
            for cell in re.sub(STRING, "0", row.text).replace(",", " ").split():
                call.source.index(cell, row.line)  # a point is a number or a string
    if call.base is not None:
        sheet.stated["base"] = call.base
    return sheet


def _magma_design(call: Call) -> Value:
    """Magma's Design<t, v | blocks>, whose t follows from the blocks."""
    return _design(call._replace(arguments=call.arguments[-2:])) if len(call.arguments) <= 3 else _design(call)


def _words(call: Call) -> Value:
    lists = [argument for argument in call.arguments if not isinstance(argument, str)]
    if len(lists) != 1 or call.keywords or call.arguments[-1] != "GF(2)":
        raise call.refused("(words, GF(2))")
    return sheets_of(call.source, [Field("words", lists[0], call.line)])[0]


def _record(call: Call) -> Value:
    if call.arguments:
        raise call.refused("(name := value, ...)")
    fields = [Field(name, value, call.line) for name, value in call.keywords.items()]
    sheets = sheets_of(call.source, fields, record=True)
    for sheet in sheets if call.name == "rec" else ():
        sheet.stated["base"] = 1
    return list(sheets)


CALLS: dict[str, Callable[[Call], Value]] = {
    **dict.fromkeys(("array", "asarray", "tuple", "set", "frozenset", "Set", "vector", "Vector", "Codeword"), _same),
    **dict.fromkeys(("logical", "sparse", "uint8", "int8", "int32", "int64", "Immutable", "tensor"), _same),
    **dict.fromkeys(("list", "rbind"), _list),
    **dict.fromkeys(("matrix", "Matrix", "structure"), _matrix),
    **dict.fromkeys(("BlockDesign", "IncidenceStructure", "NearLinearSpace", "LinearSpace"), _design),
    **dict.fromkeys(
        ("FiniteProjectivePlane", "FiniteAffinePlane", "Hypergraph", "BalancedIncompleteBlockDesign"), _design
    ),
    **dict.fromkeys(("rec", "dict"), _record),
    "Design": _magma_design,
    "ElementsCode": _words,
    "c": _vector,
}
