"""Text as rows of cells, however it was typed or saved. The readers say what the rows mean."""

import csv
import functools
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value", bound=Hashable)

INTEGER = re.compile(r"[+-]?[0-9]+")
NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]*)?(?:e[+-]?[0-9]+)?|0x[0-9a-f]+|true|false", re.IGNORECASE)

_HASH = r"#(?![0-9]*[,;]|N/A|[A-Z/0]+[!?])"  # not a table's cell: #, #1 or an error such as #VALUE!
_COMMENT = re.compile(rf'^[ \t]*(?:{_HASH}|%|//|```|"#(?=[^"\n]*"[,;]*$)).*|[ \t]{_HASH}[^"\n]*$', re.MULTILINE)
_LABEL = re.compile(r"\s*(?:(\w[\w .+-]{0,40}?) ?:|([0-9]+)[.)](?=\s[^.]*$))\s+(?=\S)")
_RULE = re.compile(r"[-=_+|: ]*(?:---|===)[-=_+|: ]*[,;\t]*|sep=.")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{0,30})?(?:[eE]\+0[0-9])?")
_WRAPPING = re.compile(r"0[bB](?=[01]+$)|(?!\([0-9]+\))[\[{(](?=[-+0-9,. ]+[\]})]$)")  # (2) may be a multiplicity
_PLAIN = re.compile(r"[0-9 ]*+|[0-9]++([,\t])[0-9]++(?:\1[0-9]++)*+")  # the commonest lines, which need no care
_NAME_AND_WORD = re.compile(r"(?:[^\W\d][^,;]*;)+[^\W\d][^,;]*,[01]{4,}")  # the name may hold a semicolon
_ONLY_DIGITS = re.compile(r"[-+0-9,; \t]*")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Without quotes or padding, and with 1.0 as 1. A label such as `B1:` or `1.` is a cell that ends in a colon."""
    gap: tuple[int, int] = (0, 0)
    """What stands between this row and the one before: closed lists or titles, and blank lines."""
    delimiter: str = ""
    """Empty where only spaces part the cells."""
    text: str = ""
    verbatim: Sequence[str] = ()
    """The cells as they are written, which is what a name needs."""

    @property
    def tokens(self) -> list[str]:
        """The cells that are not empty, split at any spaces or commas within them."""
        if "".join(self.cells).isalnum() and all(self.cells):
            return self.cells
        return " ".join(self.cells).replace(",", " ").split()


def split_row(text: str, line: int = 0, *, aligned: bool = False) -> Row:
    """Split one line. Where tabs are `aligned`, several in a row count as one.

    >>> split_row('"a, b";1.0;0;;').cells
    ['a, b', '1', '0']
    """
    if plain := _PLAIN.fullmatch(text):
        cells = text.split(plain[1])
        return Row(line, cells, (0, 0), plain[1] or "", text, cells)
    label = _LABEL.match(text)
    rest = text[label.end() if label else 0 :].strip(" ").strip("|").rstrip(",; \t")
    unquoted = re.sub('"[^"]*"', "_", rest) if '"' in rest else rest
    tabbed = "\t" in unquoted.lstrip() and not re.search(r"[,;] *\t|\t *[,;]", unquoted)
    delimiter = "\t" if tabbed else max(";,|", key=unquoted.count)
    if delimiter == ";" and _NAME_AND_WORD.fullmatch(unquoted):
        delimiter = ","
    delimiter = delimiter if delimiter in unquoted else ""
    if '"' in rest and len(rest) < csv.field_size_limit():
        verbatim = next(csv.reader([rest], delimiter=delimiter or " ", skipinitialspace=True))
    else:
        verbatim = rest.split(delimiter or None)
    if delimiter and (" " in rest or "\t" in rest or not rest.isascii()):
        verbatim = [cell.strip() for cell in verbatim]
    if aligned and tabbed:
        verbatim = [cell for cell in verbatim if cell]
    while verbatim and not verbatim[-1]:
        verbatim.pop()
    cells = verbatim if _ONLY_DIGITS.fullmatch(rest) else list(map(plain_cell, verbatim))
    if label:
        cells, verbatim = [f"{label[1] or label[2]}:", *cells], [label[1] or label[2], *verbatim]
    return Row(line, cells, (0, 0), delimiter, text, verbatim)


@functools.lru_cache(256)
def plain_cell(cell: str) -> str:
    """Unwrap ="01", '01, 0b01 and [0, 1]. Turn 1.0 into 1, but not 1.1E+05, which a spreadsheet has rounded."""
    if cell.isdigit():
        return cell
    cell = cell.replace("−", "-").removeprefix("=").strip("\"'")
    if wrapping := _WRAPPING.match(cell):
        return " ".join(map(plain_cell, cell[wrapping.end() :].rstrip("]})").replace(",", " ").split()))
    if not _DECIMAL.fullmatch(cell) or INTEGER.fullmatch(cell):
        return cell
    number = Decimal(cell)
    is_whole = number == int(number) and (number < 100 or int(number.as_tuple().exponent) <= 0)
    return str(int(number)) if is_whole else cell


def without_comments(text: str) -> str:
    """Empty the comments, and keep their lines. The pattern is slow, so it stops at the last line that may have one."""
    last_mark = max(map(text.rfind, "#%/`"))
    if last_mark < 0:
        return text
    end = text.find("\n", last_mark) + 1 or len(text)
    return _COMMENT.sub("", text[:end]) + text[end:]


def plain_rows(text: str, first_line: int = 1, *, aligned: bool = False) -> Iterator[Row]:
    """Yield a row for each line that is not blank, a rule or a comment."""
    blanks = 0
    for number, line in enumerate(without_comments(text).split("\n"), first_line):
        row = split_row(line, number, aligned=aligned)
        if row.cells and not (len(line) < 1000 and not line[0].isdigit() and _RULE.fullmatch(line.strip())):
            yield row._replace(gap=(0, blanks)) if blanks else row
            blanks = 0
        else:
            blanks += 1


def commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def grouped(items: Sequence[Item], gaps: Sequence[tuple[int, int]]) -> list[list[Item]]:
    """Split items wherever the gap before one is wider than the narrowest."""
    narrowest = min(gaps[1:], default=(0, 0))
    groups = [[items[0]]]
    for item, gap in zip(items[1:], gaps[1:], strict=True):
        if gap > narrowest:
            groups.append([])
        groups[-1].append(item)
    return groups
