"""Lists, records and calls as Python, NumPy, SageMath, GAP, Magma, R and MATLAB write them. They are never run."""

import re

from codedesign.codes.code import MAX_INCIDENCES, check_size
from codedesign.formats.source import Source
from codedesign.formats.syntax.bulk_lists import regular_list
from codedesign.formats.syntax.calls import CALLS, STRING, Call, listed, unquoted
from codedesign.formats.syntax.rows import Row, plain_cell
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.values import REMARKS, Field, Value, sheets_of
from codedesign.support.errors import InvalidInput

_MAX_DEPTH = 20
_CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}
_SPACE = re.compile(r"\s*")
_FLAT = re.compile(r"\[([^\[\]{}():=]*)\]|\{([^\[\]{}():=]*)\}|\(([^\[\]{}():=]*)\)")
_PLAIN_ITEM = re.compile(r"\[( ?[0-9]++(?:, ?[0-9]++)*+ ?)\], *+(\n *+)?(?=\[)")  # the commonest, read in one step
_CELL = re.compile(rf"{STRING}|[^\s,|]+")
_RANGE = re.compile(r"\s*([0-9]{1,6})\s*(?:,\s*([0-9]{1,6})\s*)?\.\.\s*([0-9]{1,6})\s*")
_SPAN = re.compile(r"([0-9]{1,6}):([0-9]{1,6})\b|(?:\w+\.)?a?range\((?:([0-9]{1,6}), *)?([0-9]{1,6})\)")
_CALL = re.compile(r"(?:\w+\.)*([A-Za-z]\w*) *([(<])")
_ATOM = re.compile(rf"{STRING}|GF\(2\)|[-+]?\w[\w.+]*")
_KEY = re.compile(rf"({STRING}|[\w.]+)\s*(?::=|=|:(?![0-9])|(?<=[\"']):)\s*")
_SKIPPED = re.compile(rf"{STRING}|[\[\]{{}}(),]")


class Expressions:
    """A cursor in a program's text, with the variables that are set so far."""

    def __init__(self, source: Source, text: str) -> None:
        self.source, self.text = source, text
        self.position, self.line = 0, 1
        self.variables: dict[str, Value] = {}
        self.used: set[str] = set()
        """The variables that the current statement has taken."""
        self._spelled_out, self._bulk_from = 0, 0

    def take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        match = form.match(self.text, self.position)
        if match:
            self.move_to(match.end())
        return match

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def blank_lines(self) -> int:
        """Pass over spaces, and count the line ends among them."""
        before = self.line
        self.take(_SPACE)
        return self.line - before

    def damage(self) -> InvalidInput:
        stray = self.text[self.position : self.position + 20].split()
        fault = f"{stray[0]!r} is out of place, or a bracket is not closed" if stray else "a bracket is not closed"
        return self.source.error(f"the list is damaged: {fault}", self.line)

    def value(self, depth: int = 0) -> Value:
        line, opener = self.line, self.text[self.position : self.position + 1]
        if depth > _MAX_DEPTH:
            raise self.damage()
        if opener in ("[", "{", "("):
            simple = self._bulk() or self._flat(depth)
            return self._nested(opener, depth) if simple is None else simple
        if span := self.take(_SPAN):
            first, last = (int(span[1]), int(span[2])) if span[1] else (int(span[3] or 0), int(span[4]) - 1)
            return self._range(first, last, 1, line)
        if not self.text.startswith("GF(2)", self.position) and (call := self.take(_CALL)):
            return self._call(call[1], call[2], depth)
        if atom := self.take(_ATOM):
            return self._variable(atom[0]) if atom[0] in self.variables else atom[0]
        raise self.damage()

    def _variable(self, name: str) -> Value:
        self.used.add(name)
        return self.variables[name]

    def _bulk(self) -> Sheet | None:
        if self.position < self._bulk_from:
            return None
        bits, self._bulk_from = regular_list(self.text, self.position)
        if bits is None:
            return None
        self.move_to(self._bulk_from)
        return Sheet(bits=bits)

    def _range(self, first: int, last: int, step: int, line: int) -> Row:
        numbers = range(first, last + (1 if step > 0 else -1), step or 1)
        self._spelled_out += len(numbers)
        check_size(1, min(self._spelled_out, MAX_INCIDENCES + 1))
        return Row(line, list(map(str, numbers)), (0, 0), ",")

    def _flat(self, depth: int) -> Value | None:
        """Read a list with no list inside. MATLAB parts its rows by semicolons, or by line ends alone."""
        line, flat = self.line, self.take(_FLAT)
        if flat is None:
            return None
        inside = flat[flat.lastindex or 0]
        if ".." in inside and (ends := _RANGE.fullmatch(inside)):
            return self._range(int(ends[1]), int(ends[3]), int(ends[2]) - int(ends[1]) if ends[2] else 1, line)
        if '"' in inside or "'" in inside:
            if re.search(r"""(?<!\w)["']""", re.sub(STRING, "0", inside)):
                raise self.source.error("the list is damaged: a quote is not closed", line)
            return self._row(inside, line)
        if ";" in inside and not re.search(r"\S[\s,]+\S", inside.partition(";")[0]):
            inside = inside.replace(";", ",")
        if ";" not in inside and (depth or "\n" not in inside.strip() or _is_wrapped(inside)):
            return self._row(inside, line)
        lines = enumerate(inside.split("\n"), line)
        return [self._row(part, number) for number, text in lines for part in text.split(";") if part.strip()]

    def _row(self, inside: str, line: int) -> Value:
        if re.search(r"(?:^|,)\s*,", inside):
            raise self.source.error("the list is damaged: an item is missing between commas", line)
        cells = inside.replace(",", " ").split()
        if all(map(str.isdigit, cells)):
            return Row(line, cells, (0, 0), ",", inside)
        atoms = _CELL.findall(inside)
        if all(atom in self.variables for atom in atoms):
            return listed(list(map(self._variable, atoms)), line)
        return Row(line, list(map(plain_cell, atoms)), (0, 0), ",", inside, list(map(unquoted, atoms)))

    def _nested(self, opener: str, depth: int) -> Value:
        line = self.line
        self.move_to(self.position + 1)
        fields = self._items(_CLOSERS[opener], depth)
        if any(field.name for field in fields):
            return list(sheets_of(self.source, fields, record=True))
        values = [field.value for field in fields]
        spanned = len(values) == 1 and isinstance(values[0], Row) and not values[0].text and opener == "["
        return values[0] if spanned else listed(values, line)

    def _items(self, closer: str, depth: int) -> list[Field]:
        """Read values, each with any key, up to the closing bracket. Magma's bar is an item too."""
        fields: list[Field] = []
        blanks = self.blank_lines()
        while not self.text.startswith(closer, self.position):
            if blanks < 2 and (plain := _PLAIN_ITEM.match(self.text, self.position)):
                fields.append(
                    Field(None, Row(self.line, plain[1].replace(",", " ").split(), (0, 0), ",", plain[1]), self.line)
                )
                self.position, self.line, blanks = plain.end(), self.line + bool(plain[2]), 0
                continue
            line, key = self.line, self.take(_KEY)
            name = key and unquoted(key[1])
            if name and REMARKS.fullmatch(name) and not (closer == "}" and len(name) == 1):
                self._skip_value()
            elif closer == ">" and self.text.startswith("|", self.position):
                self.move_to(self.position + 1)
                blocks = [field.value for field in self._items(closer, depth)]
                is_one_list = len(blocks) == 1 and not isinstance(blocks[0], Row)
                return [*fields, Field(None, blocks[0] if is_one_list else blocks, line)]
            else:
                fields.append(Field(name, with_gap(self.value(depth + 1), blanks), line))
            blanks = self.blank_lines()
            if self.text.startswith((",", ";"), self.position):
                self.move_to(self.position + 1)
                blanks += self.blank_lines()
        self.move_to(self.position + 1)
        return fields

    def _skip_value(self) -> None:
        depth = 0
        for mark in _SKIPPED.finditer(self.text, self.position):
            depth += (mark[0] in "[{(") - (mark[0] in "]})")
            if depth < 0 or (not depth and mark[0] == ","):
                if re.search(r"\b(?:v|blocks)\s*:=", self.text[self.position : mark.start()]):
                    break
                return self.move_to(mark.start())
        raise self.damage()

    def _call(self, name: str, opener: str, depth: int) -> Value:
        line = self.line
        if name not in CALLS:
            raise self.source.error(
                f"{name}{opener}...{_CLOSERS[opener]} is not read, since its meaning is not known here; "
                "save the list of all the words or blocks that it stands for",
                line,
            )
        fields = self._items(_CLOSERS[opener], depth)
        keywords = {field.name: field.value for field in fields if field.name}
        if len(keywords) < sum(1 for field in fields if field.name):
            raise self.source.error(f"{name} has a field twice", line)
        from_one = opener == "<" or self.source.ending in (".g", ".gap") or ":=" in self.source.head
        from_zero = name != "BlockDesign" or self.source.ending in (".sage", ".py")
        arguments = [field.value for field in fields if not field.name]
        return CALLS[name](
            Call(self.source, name, arguments, keywords, line, 1 if from_one else 0 if from_zero else None)
        )


def with_gap(value: Value, line_ends: int) -> Value:
    return value._replace(gap=(0, line_ends - 1)) if isinstance(value, Row) and line_ends > 1 else value


def _is_wrapped(inside: str) -> bool:
    """Say whether the lines of a list are one row, as where commas part all its items."""
    return re.search(r",\s*\n", inside) is not None and not re.search(r"\w[ \t]+[-+]?\w", inside)
