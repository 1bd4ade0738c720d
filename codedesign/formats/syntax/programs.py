"""The grammar of a program or a session: titles, imports, prompts, and values that may be given to variables."""

import re

from codedesign.formats.source import Source
from codedesign.formats.syntax.expressions import Expressions, with_gap
from codedesign.formats.syntax.rows import INTEGER, Row, split_row, without_comments
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.syntax.titles import is_prose
from codedesign.formats.syntax.values import Field, Title, sheets_of

_SPELLINGS = (
    ("\\\n", r"\\\n", ""),  # GAP breaks long lines anywhere
    ("Z(2)", r"0 ?\* ?Z\(2\)", "0"),
    ("Z(2)", r"(?<=\]) ?\* ?Z\(2\)(?:\^0)?", ""),
    ("Z(2)", r"Z\(2\)(?:\^0)?", "1"),
    ("One(", r"(?<=\]) ?\* ?One\(GF\(2\)\)", ""),
    ("np.", r"np\.u?int\d+\((\d+)\)", r"\1"),
    ("L", r"L(?<=[0-9]L)(?=[,)])", ""),
    ("@", r"(?<=\{)@|@(?=\})", ""),
    ("...", r"(?<![,\s]) +\.\.\.[ \t]*\n", " "),
    ("/*", r"(?m)^[ \t]*/\*(?s:(?!/\*).)*?\*/", lambda comment: "\n" * comment[0].count("\n")),
    ("--", r"(?m)^[ \t]*\[[-+]*--[-+]*\][ \t]*\n", ""),  # SageMath's subdivisions
)
_PROMPT = r"(?:gap>|sage:|>>>?|>|In ?\[[0-9]+\]:|Out\[[0-9]+\]:)[ \t]*"
_TARGET = r"([A-Za-z_][\w.]*(?: [0-9]+)?|[0-9]+)[ \t]*(?:(?::=|=|<-)\s*|:[ \t]*|\.[ \t]+)"
_LIST = r"""(?:[\[{(]@?\s*)+(?:[-+0-9"'\]]|[A-Za-z][ ,\]})]|[\w.]+ ?[(:]|True|False|true|false|[A-Z]\w*[0-9],)"""
_CALL = r"[\w.]+ ?(?:\((?=[^\n]*(?:[\[{]|:=|\bc\(|[0-9]:[0-9])|[ \t]*\n)|<(?=[^\n]*\|))"
_TITLE_IN_BRACKETS = r"[\[(][0-9, ]{1,20}[\])][ \t]*-?[A-Za-z]{3}"
_DATA = re.compile(rf"[ \t]*(?:{_PROMPT}|return )?(?:{_TARGET})?(?!{_TITLE_IN_BRACKETS})(?:{_LIST}|{_CALL})")
_STATEMENT = re.compile(rf"(?:{_PROMPT}|return )?(?:{_TARGET})?")
_SCALAR = re.compile(
    rf"""(?:{_PROMPT})?\w+[ \t]*(?::=|=|<-)[ \t]*(?:\w+|"[^"\n]*"|a?range\([0-9, ]+\))[ \t]*(?:;|\n|$)"""
)
_INERT = re.compile(
    rf"(?:{_PROMPT})?(?:(?:import|from|library)\b[ (][\w .,*)]+$|LoadPackage\([^\n()]*\)"
    r"|codewords = matrix\(GF\(2\), len\(words\), [0-9]+, \[int\(b\) for w in words for b in w\]\))",
    re.MULTILINE,
)
_ASSIGNED_CALL = re.compile(rf"(?:{_PROMPT})?\w+[ \t]*(?::=|=|<-)[ \t]*[\w.]+ ?[(<]")
_ECHO = re.compile(rf"{_PROMPT}[^\n]*")
_INSTRUCTION = re.compile(r"[\w.]+(?:\(.*[^0-9,]\)|\[| *[-+*]?:?= *[^0-9\s])|(?:for|if|while|del) ")
_HOLDS_A_LIST = re.compile(
    r":=|[\[{]{2}|range\(|[0-9]\) ?\([0-9]"
    r"|^\s*[\[{(](?!.*[\])][ -]*[A-Za-z]{3}).*[0-9][\]})][ ,;]*$"  # it opens and closes as a list does
    r"|[\[{](?=[^\]}]*[0-9][, ][^\]}]*[0-9])[^\]}]*[\]}][ ,;]*$"  # it ends in a list of numbers
)
_LINE = re.compile(r"[^\n]*")
_RULE = re.compile(r"(?:---|===)[-= ]*$", re.MULTILINE)
_ENDS = re.compile(r"[ \t]*[,;]*")


def is_program(source: Source) -> bool:
    """Say whether a list opens before any plain row of data."""
    head, position = without_comments(source.head[: 2**16]), 0
    for line in head.split("\n", 50)[:50]:
        if _DATA.match(head, position) or line.lstrip().startswith("/*"):
            return True
        if line.strip(" \t-=,;") and not (is_prose(line) or _SCALAR.match(line.strip()) or _ECHO.match(line)):
            return False
        position += len(line) + 1
    return False


def program_sheets(source: Source) -> list[Sheet]:
    text = without_comments(source.text)
    for sign, spelling, plain in _SPELLINGS:
        text = re.sub(spelling, plain, text) if sign[0] in text and sign in text else text
    cursor = Expressions(source, text)
    fields: list[Field] = []
    while (line_ends := cursor.blank_lines()) >= 0 and cursor.position < len(text):
        field = _statement(cursor, line_ends, fields)
        while cursor.used:  # a variable that is part of another value is no design of its own
            taken = cursor.used.pop()
            fields = [earlier for earlier in fields if earlier.name != taken]
        fields += [field] if field else []
        cursor.take(_ENDS)
    sheets = sheets_of(source, fields)
    for sheet in sheets:
        sheet.captions += cursor.variables
        if "blocks :=" in source.head:
            sheet.stated.setdefault("base", 1)
    return sheets


def _statement(cursor: Expressions, line_ends: int, before: list[Field]) -> Field | None:
    source, line, text, position = cursor.source, cursor.line, cursor.text, cursor.position
    if cursor.take(_INERT) or cursor.take(_RULE):
        return None
    echo = _ECHO.match(text, position)
    builds_on_data = (
        echo is not None and "(" in echo[0] and not cursor.variables.keys().isdisjoint(re.findall(r"\w+", echo[0]))
    )
    is_echo = echo is not None and not builds_on_data  # a command whose output follows
    if (
        _DATA.match(text, position)
        or _SCALAR.match(text, position)
        or builds_on_data
        or (not is_echo and _ASSIGNED_CALL.match(text, position))
    ):
        target = cursor.take(_STATEMENT)
        name, value = target and target[1], with_gap(cursor.value(), line_ends)
        if name:
            cursor.variables[name] = value
        return Field(name, value, line)
    rest = _LINE.match(text, position)
    row = split_row(rest[0] if rest else "", line)
    follows_a_row = bool(before) and isinstance(before[-1].value, Row) and before[-1].name is None
    is_titled_alike = bool(before) and isinstance(top := before[0].value, Title) and top.row.cells[:1] == row.cells[:1]
    if before and not line_ends and not isinstance(before[-1].value, str):
        raise cursor.damage()
    if before and _INSTRUCTION.match(row.text):
        raise source.error("this statement is not read; keep only the data, or put # before it", line)
    is_prose_alone = len(row.text) < 500 and is_prose(row.text) and not _HOLDS_A_LIST.search(row.text)
    if is_echo or (is_prose_alone and (not follows_a_row or line_ends > 1 or is_titled_alike)):
        cursor.take(_LINE)
        return Field(None, Title(row), line)
    if any(INTEGER.fullmatch(token) for token in row.tokens):
        raise source.error("these numbers stand outside the brackets; mend the line, or put # first", line)
    raise cursor.damage()
