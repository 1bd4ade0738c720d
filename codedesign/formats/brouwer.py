"""The files of A. E. Brouwer's tables: hexadecimal words, and seeds whose orbits make the code."""

import contextlib
import re
import reprlib
from collections.abc import Iterator

import numpy as np

from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_lines
from codedesign.codes.orbits import orbit_union
from codedesign.designs.groups.permutations import cycle_text
from codedesign.formats.hexadecimal import hexadecimal_words
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import without_comments
from codedesign.formats.syntax.titles import is_prose
from codedesign.formats.words import pack_strings
from codedesign.support.errors import InvalidInput, TooLarge

MAX_GENERATORS = 100

_DIRECTIVE = re.compile(r"^[ \t]*\$(?:BASE|N|EXEC)\b", re.MULTILINE | re.IGNORECASE)
_SETTING = re.compile(r"\$(base|n) ?= ?([1-9][0-9]{0,8})")
_ACTION = re.compile(r"\$exec (orbit|cycle(?: [1-9][0-9]{0,8})*)")
_CYCLE = re.compile(r" ?\(([^()]*)\)")

Line = tuple[int, str]


def is_brouwer(reading: Reading) -> bool:
    return reading.source.shows(_DIRECTIVE, "$")


def read_brouwer(reading: Reading) -> list[Codebook]:
    return [_expanded(reading.source, reading.length)]


def brouwer_parts(book: Codebook) -> Iterator[bytes]:
    """Write the generators and seeds of the book's recipe if the reader can expand them, and otherwise every word."""
    if not len(book):
        raise InvalidInput("Brouwer's form cannot hold a code with no words")
    recipe, header = getattr(book, "recipe", None), "$BASE=2\n"
    if recipe is not None and len(recipe.seeds) < len(book) and len(recipe.group.generators) <= MAX_GENERATORS:
        with contextlib.suppress(TooLarge):
            if orbit_union(recipe.seeds, [np.argsort(row) for row in recipe.group.generators]) == book:
                cycles = [cycle_text((book.length - 1 - row)[::-1]) for row in recipe.group.generators]
                book, header = recipe.seeds, "\n".join(["$EXEC orbit", *(c for c in cycles if c != "()"), "..\n"])
    yield header.encode()
    yield from (bit_lines(batch).encode() for batch in book.batches())


def _expanded(source: Source, length: int | None) -> Codebook:
    source.require_design_size()
    settings: dict[str, int] = {}
    action: Line = (0, "")
    cycles: list[Line] = []
    seeds: list[Line] = []
    for number, text in _lines(source):
        if (setting := _SETTING.fullmatch(text)) and settings.get(setting[1], int(setting[2])) == int(setting[2]):
            settings[setting[1]] = int(setting[2])
        elif (match := _ACTION.fullmatch(text)) and not action[1] and not seeds:
            action = number, match[1]
        elif text.startswith("$"):
            known = "one $BASE=, one $N=, and before the words one $EXEC orbit or $EXEC cycle"
            raise source.error(f"{reprlib.repr(text)} is not understood; a file may have {known}", number)
        elif text.startswith("(") and action[1] == "orbit" and not seeds:
            cycles.append((number, text))
        elif text != "..":
            seeds.append((number, text))
    if settings.setdefault("base", 2) not in (2, 16):
        raise source.error(f"$BASE must be 2 or 16, not {settings['base']}")
    if not seeds:
        raise source.error("it holds no words")
    read = _hexadecimal if settings["base"] == 16 else _binary
    words = read(source, seeds, settings.get("n", length if settings["base"] == 16 else None))
    length = len(words[0])
    book = Codebook(pack_strings(words, length), length)
    if not action[1]:
        return book
    if len(cycles) > MAX_GENERATORS:
        raise source.error(f"a group may have at most {MAX_GENERATORS} generators", cycles[MAX_GENERATORS][0])
    source.note(f"took the orbits of {len(book):,} of them")
    if action[1] == "orbit":
        return orbit_union(book, [_permutation(source, line, length) for line in cycles])
    return orbit_union(book, [_rotation(source, action, length)])


def _lines(source: Source) -> Iterator[Line]:
    """Yield the lines from the first directive on, in lower case, with single spaces for separators."""
    started = False
    for number, line in enumerate(without_comments(source.text).lower().split("\n"), 1):
        text = " ".join(line.replace(",", " ").replace(";", " ").split())
        started = started or text.startswith("$")
        if text and started:
            yield number, text
        elif is_prose(text) and text.strip("0123456789abcdef "):
            source.note(f"skipped line {number} as a title")
        elif text.strip("-="):
            raise source.error("this stands above the first $ line, and is no title; move it below", number)


def _binary(source: Source, seeds: list[Line], length: int | None) -> list[str]:
    words = [text.replace(" ", "") for _, text in seeds]
    length = length or len(words[0])
    check_size(length)
    for (number, _), word in zip(seeds, words, strict=True):
        if word.strip("01") or len(word) != length:
            raise source.error(f"expected a word of {length} bits, not {reprlib.repr(word)}", number)
    return words


def _hexadecimal(source: Source, seeds: list[Line], length: int | None) -> list[str]:
    for number, text in seeds:
        if text.strip("0123456789abcdef "):
            raise source.error(f"expected hexadecimal digits, not {reprlib.repr(text)}", number)
    runs = [(number, run) for number, text in seeds for run in text.split()]
    return hexadecimal_words(source, runs, length, may_run_together=True)


def _permutation(source: Source, line: Line, length: int) -> np.ndarray:
    """Read disjoint cycles. Coordinate 0 is the rightmost bit."""
    number, text = line
    if _CYCLE.sub("", text):
        raise source.error("expected a permutation in cycles, such as (0,1,2)(3,4)", number)
    cycles = [[source.index(cell, number) for cell in cycle.split()] for cycle in _CYCLE.findall(text)]
    moved = [coordinate for cycle in cycles for coordinate in cycle]
    if len(set(moved)) < len(moved) or max(moved, default=0) >= length:
        raise source.error(f"a permutation may name each coordinate from 0 to {length - 1} once", number)
    images = np.arange(length)
    for cycle in cycles:
        images[cycle] = np.roll(cycle, 1)
    return (length - 1 - images)[::-1]


def _rotation(source: Source, action: Line, length: int) -> np.ndarray:
    """Rotate runs of bits from the left. The last size repeats while it fits, and the rest stay fixed."""
    sizes = [int(size) for size in action[1].split()[1:]] or [length]
    if sum(sizes) > length:
        raise source.error(f"the cycles cover {sum(sizes)} bits, and a word has {length}", action[0])
    sizes += sizes[-1:] * ((length - sum(sizes)) // sizes[-1])
    images, ends = np.arange(length), np.cumsum(sizes)
    images[: ends[-1]] += 1
    images[ends - 1] -= sizes
    return images
