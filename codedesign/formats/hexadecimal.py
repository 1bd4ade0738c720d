"""Words in hexadecimal. The highest bit is the first point."""

import re
import reprlib
from itertools import dropwhile, takewhile

from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source, option
from codedesign.formats.syntax.rows import Row, plain_rows
from codedesign.formats.word_claims import check_claims
from codedesign.formats.words import pack_strings

Run = tuple[int, str]

_TITLE = re.compile("hex|word|code", re.IGNORECASE)
_DIGITS = re.compile(r"(?:0x)?([0-9a-f]+)", re.IGNORECASE)


def _is_prefixed(rows: list[Row]) -> bool:
    return 2 * sum(1 for row in rows if any(token[:2] in ("0x", "0X") for token in row.tokens)) > len(rows)


def _bare_rows(text: str) -> list[Row]:
    """Without 0x a word such as FACE looks like a title, so only a line that speaks of words can be one."""
    rows = (row._replace(cells=list(row.verbatim)) for row in plain_rows(text))
    return list(dropwhile(lambda row: _TITLE.search(row.text) and not _DIGITS.fullmatch(row.cells[-1]), rows))


def _are_named(rows: list[Row], prefix: str) -> bool:
    firsts = (row.cells[0].lower() for row in rows if row.cells)
    are_words = [first.startswith(prefix) and _DIGITS.fullmatch(first) is not None for first in firsts]
    return all(len(row.cells) == 2 for row in rows) and 2 * sum(are_words) < len(rows)


def is_hexadecimal(reading: Reading) -> bool:
    """Know the form by 0x, or where words of a given length are needed, by cells of just their digits."""
    if _is_prefixed(reading.sheets[0].rows):
        return True
    if reading.wanted != "words" or reading.length is None or not reading.sheets[0].is_plain:
        return False
    rows, digits = _bare_rows(reading.source.head), -(-reading.length // 4)
    is_named = _are_named(rows, "")
    cells = [token for row in rows for token in row.tokens[-is_named:]]
    has_letters = not "".join(["0", *cells]).isdigit()
    return has_letters and all(_DIGITS.fullmatch(cell) and len(cell) == digits for cell in cells)


def read_hexadecimal(reading: Reading) -> list[Codebook]:
    """Read words that stand alone, several to a row, or each after a name."""
    source, (sheet, *others) = reading.source, reading.design_sheets
    rows, prefix = sheet.rows, "0x" * _is_prefixed(sheet.rows)
    if reading.sheets[0].is_plain and not prefix:
        rows = _bare_rows(source.text)
        source.notes.clear()
        for title in takewhile(lambda row: rows and row.line < rows[0].line, plain_rows(source.head)):
            source.note(f"skipped line {title.line} as a title")
    if others or not rows or not all(row.cells for row in rows):
        raise source.error("it does not hold one list of words")
    is_named = _are_named(rows, prefix)
    runs = [(row.line, token) for row in rows for token in (row.cells[1:] if is_named else row.tokens)]
    for line, run in runs:
        if not _DIGITS.fullmatch(run) or not run.lower().startswith(prefix):
            raise source.error(f"expected hexadecimal digits{prefix and ' after 0x'}, not {reprlib.repr(run)}", line)
    runs = [(line, run.lower().removeprefix("0x")) for line, run in runs]
    words = hexadecimal_words(source, runs, reading.length or sheet.stated.get("length"), may_run_together=False)
    names = [row.cells[0].removesuffix(":") for row in rows] if is_named else []
    book = Codebook(
        pack_strings(words, len(words[0])), len(words[0]), names=None if all(map(str.isdigit, names)) else names
    )
    check_claims(source, sheet, book)
    source.note("took the words as hexadecimal")
    return [book]


def hexadecimal_words(source: Source, runs: list[Run], length: int | None, *, may_run_together: bool) -> list[str]:
    """Return the bits of runs of digits, each given with its line."""
    length = length or _evident_length(source, [run for _, run in runs])
    check_size(length, len(runs) * length // 128)
    digits, words = -(-length // 4), []
    run_together = may_run_together and any(len(run) >= 2 * digits for _, run in runs)
    for line, run in runs:
        if run_together and len(run) % digits:
            raise source.error(f"these {len(run)} digits are not whole words of {digits} digits", line)
        for piece in [run[start : start + digits] for start in range(0, len(run), digits)] if run_together else [run]:
            words.append(f"{int(piece, 16):0{length}b}")
            if len(words[-1]) > length:
                raise source.error(f"the word {piece.upper()} has more than {length} bits", line)
    return words


def _evident_length(source: Source, words: list[str]) -> int:
    """Return the highest bit in use, if it fills the last digit or is the n of a name such as a13.4.5.123H."""
    highest = max(int(word, 16) for word in words).bit_length()
    filled = highest == 4 * len(words[0]) and len(set(map(len, words))) == 1 and highest <= 64
    if not (filled or re.search(rf"a{highest}\.\d+\.\d+", source.path.name, re.IGNORECASE)) or not highest:
        raise source.error(
            f"hexadecimal words do not show their leading zeros ({highest} bits are in use); "
            f"give {option('length', 'N')}"
        )
    return highest
