"""Which columns of a table hold the words, and which their names. Files and data frames share these rules."""

import operator
import re
from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

WORD_HEADING = re.compile(r"(?:binary[ _.]?)?(?:(?:code[ _.]?)?words?|barcodes?|code)|bits|bit[ _.]?string", re.I)
NAME_HEADING = re.compile(r"(?:gene|target|probe)s?(?:[ _.]?(?:name|symbol))?|names?", re.I)
LABEL_HEADING = re.compile(
    r"|#|unnamed: 0|\.\.\.1|(?:\w+[ _.])?(?:id|idx|index|name|label|no\.?|nr|number)|block|line|row|plots?|run"
    rf"|weight|size|{NAME_HEADING.pattern}",
    re.I,
)
_FLAG_HEADING = re.compile(
    r"(?:is|has|in)[ _.].*|.*(?:blank|control|flag|used|valid|keep|active|express|select).*", re.I
)
_SUMMARY_HEADING = re.compile(r"sum|total|count|weight|distance|note|remark|comment", re.I)
_KINDS = {
    "bit": re.compile(r"[\[({ ]*[-+]?[01](?:\.0*)?[\])} ]*"),
    "boolean": re.compile(r"true|false", re.I),
    "word": re.compile(r"[01 ]+|[-+1 ]*1|1[.,]?[01]*e\+[0-9]+", re.I),
    "number": re.compile(r"[-+]?[0-9][-+0-9.,e]*", re.I),
}


class Columns(NamedTuple):
    bits: list[int]
    name: int | None
    doubtful: list[int]
    """Those of `bits` that may be something else, such as a flag."""


def column_kind(cells: Sequence[str]) -> str:
    """Say what most cells hold: a "bit", a "boolean", a "word" of several bits, another "number", or "text"."""
    if cells and set(cells) <= {"0", "1", "-1", "+1"}:
        return "bit"
    kinds = Counter(next((kind for kind, form in _KINDS.items() if form.fullmatch(cell)), "text") for cell in cells)
    if 2 * kinds["text"] > len(cells):
        return "text"
    if 2 * (kinds["number"] + kinds["text"]) > len(cells):
        return "number"
    return max(("word", "bit", "boolean"), key=kinds.__getitem__)


def is_counting(cells: Sequence[str]) -> bool:
    """Say whether the cells count up from 0 or from 1."""
    return any(all(map(operator.eq, cells, map(str, count(first)))) for first in (0, 1))


def stem(name: str) -> str:
    """Return a name without its numbers, so that b1 and b12 are alike."""
    return re.sub(r"[0-9]+", "0", name.lower())


def choose_columns(heading: Sequence[str] | None, columns: Sequence[Sequence[str]]) -> Columns:
    """Choose by the first cells of each column. A damaged column of bits is kept, for the reader to refuse."""
    kinds = [column_kind(column) for column in columns]
    holding = [index for index, kind in enumerate(kinds) if kind not in ("text", "number")]
    doubtful: list[int] = []
    if heading is None:
        numbered = len(columns) > 1 and is_counting(columns[0]) and "2" in columns[0]
        bits = _span([index for index, kind in enumerate(kinds) if kind != "text"][numbered:])
        doubtful = _beside_a_word(bits, columns)
    elif headed := [index for index in holding if WORD_HEADING.fullmatch(heading[index])]:
        bits, doubtful = headed, headed[1:]
    else:
        unlabelled = [index for index, name in enumerate(heading) if not LABEL_HEADING.fullmatch(name)]
        stems = {stem(heading[index]) for index in holding if index in unlabelled}
        alike = _span([index for index in unlabelled if stem(heading[index]) in stems])
        numbers = [index for index in unlabelled if kinds[index] == "number"]
        if len(numbers) >= len(alike) and "word" not in kinds:  # too many to be measurements beside the bits
            alike = _span(sorted(alike + numbers))
        if len(stems) == len(alike) > 1:  # headings of no pattern, so only the contents tell where the bits end
            beside = [index for index in (alike[0] - 1, alike[-1] + 1) if index in unlabelled]
            alike = _span(
                sorted(alike + [index for index in beside if _may_be_damaged(heading[index], columns[index])])
            )
        bits = [index for index in alike if index in unlabelled or not heading[index]]
        doubtful = _odd_ones(bits, heading, kinds)
        before = bits[0] - 1 if bits else -1
        if before >= 0 and kinds[before] == "bit" and _is_no_label(heading[before], columns[before]):
            bits, doubtful = [before, *bits], [before, *doubtful]
    return Columns(bits, _name_column(heading, columns, kinds, bits), doubtful)


def _may_be_damaged(name: str, cells: Sequence[str]) -> bool:
    return not _SUMMARY_HEADING.search(name) and all(re.fullmatch(r"[0-9]?|nan?|<na>", cell, re.I) for cell in cells)


def _is_no_label(name: str, bits: Sequence[str]) -> bool:
    """Bits that vary and repeat are no index or names, whatever a slip in the headings says."""
    return (not name or NAME_HEADING.fullmatch(name) is not None) and 1 < len(set(bits)) < len(bits)


def _span(indices: list[int]) -> list[int]:
    return list(range(indices[0], indices[-1] + 1)) if indices else []


def _beside_a_word(bits: list[int], columns: Sequence[Sequence[str]]) -> list[int]:
    """Of two runs of bits, a shorter first one may be a message or a number, and a lone last bit a flag."""
    sizes = [len(columns[index][0]) for index in bits if columns[index]]
    if len(sizes) != 2 or max(sizes) < 4:
        return []
    return bits[:1] if sizes[0] < sizes[1] else bits[1:] if sizes[1] == 1 else []


def _odd_ones(bits: list[int], heading: Sequence[str], kinds: list[str]) -> list[int]:
    """Return the columns that stand out from the rest, by their contents or by their headings."""
    if len(words := [index for index in bits if kinds[index] == "word"]) == 1:
        return [index for index in bits if index not in words]
    stems = Counter(stem(heading[index]) for index in bits)
    traits = (
        lambda index: kinds[index] == "boolean",
        lambda index: _FLAG_HEADING.fullmatch(heading[index]) is not None,
        lambda index: "0" not in stem(heading[index]),
        lambda index: len(heading[index]) > 1 and not heading[index][-1].isdigit(),
        lambda index: len(stems) == 2 and stems[stem(heading[index])] == 1,
    )
    groups = ([index for index in bits if has(index)] for has in traits)
    return sorted({index for group in groups if 2 * len(group) < len(bits) for index in group})


def _name_column(
    heading: Sequence[str] | None, columns: Sequence[Sequence[str]], kinds: list[str], bits: list[int]
) -> int | None:
    others = sorted(set(range(len(columns))).difference(bits))
    headed = [index for index in others if heading and NAME_HEADING.fullmatch(heading[index])]
    texts = [index for index in others if kinds[index] == "text" and any(columns[index])]
    ids = [index for index in others if heading and re.search(r"(?:id|label)$", heading[index], re.I)]
    return next(iter(headed + texts + ids), None)
