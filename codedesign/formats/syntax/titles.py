"""Titles: the only lines that a reader may skip, besides comments and blank lines. Their counts are checked."""

import re

from codedesign.formats.syntax.rows import NUMBER

Stated = dict[str, int]
"""What a file says of itself: its points, blocks, their size and base, its words and their length, rows, columns."""

MISSING = re.compile(r"|na|n/a|nan|<na>|null|none|missing|[-?.*]+|#.+|oo|inf(?:inity|ty)?|∞", re.IGNORECASE)
NOTATION = re.compile(
    r"\w\( *[0-9:]+(?:[,;] *[0-9:]+)*\)(?: =)?|\b\w+ *[<>]?= *[0-9]*"  # A(12,4,6), L(:,:,1) = and v=7
    r"|\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b|^(?:gap)?>+ *[A-Za-z]\w*"  # a date, and a name after a prompt
)

_WORD = re.compile(r"[^\W\d_]{3,}|[\u2e80-\ud7ff]")
_COUNT = r"(?<![\w.,-])([0-9]{1,9}) "
_NOT_EACH = r"\b(?! (?:per|on each|in each|each|an?|through)\b)"
_STATEMENTS = {
    "points": rf"(?<!ks of )(?<!es of )(?<!s with )(?<!each of ){_COUNT}points{_NOT_EACH}"
    r"|\bv *[=:] *([0-9]{1,9})\b|\b[0-9]-\(([0-9]{1,9}),|^ *points *: *([0-9]{1,9}) *$",
    "blocks": rf"{_COUNT}(?:blocks|lines){_NOT_EACH}|\bb *= *([0-9]{{1,9}})\b",
    "words": rf"{_COUNT}(?:(?:code ?)?words|barcodes){_NOT_EACH}",
    "length": r"\blength *[=:]? *([0-9]{1,9})\b",
    "rows": r"\b([0-9]{1,9}) ?[x×] ?[0-9]+ (?:\w+ )?(?:matrix|array)",
    "columns": r"\b[0-9]+ ?[x×] ?([0-9]{1,9}) (?:\w+ )?(?:matrix|array)",
}
_SAGE, _MAGMA = "Incidence structure with ", "Incidence Structure on "


def is_prose(text: str) -> bool:
    """Say whether a line has a word or a formula, and is no more than half numbers.

    >>> [is_prose(text) for text in ("Square 1", "PG(2,3)", "0 oo", "p hs 6 3", "Fano 1 2 3")]
    [True, True, False, False, False]
    """
    tokens = re.findall(r"[^\s,;|\"]+", NOTATION.sub("formula", text[:1000]))
    others = [token for token in tokens if not NUMBER.fullmatch(token.replace("0b", ""))]
    has_word = any(_WORD.search(token) and not MISSING.fullmatch(token) for token in others)
    return has_word and 2 * len(others) >= len(tokens)


def stated_in(title: str) -> Stated:
    """Return the counts in a title.

    >>> stated_in("12 blocks of 3 points, on 9 points")
    {'points': 9, 'blocks': 12}
    """
    matches = {name: re.search(pattern, title[:1000], re.IGNORECASE) for name, pattern in _STATEMENTS.items()}
    stated = {name: int(match[match.lastindex or 0]) for name, match in matches.items() if match}
    return stated | ({"base": 0} if _SAGE in title else {"base": 1} if _MAGMA in title else {})
