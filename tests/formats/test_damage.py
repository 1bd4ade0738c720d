"""One damaged line gives the same result or a refusal. Each kind of damage is one that leaves no valid file."""

import contextlib
import random
import re
from functools import partial

import pytest

import codedesign as cd
from tests.formats import field_forms as forms
from tests.formats import test_blocks, test_codebooks, test_constraints, test_squares
from tests.formats_support import saved

_NUMBER = re.compile(r"(?<![\w.-])[0-9]+(?![\w.])")
_STILL_VALID = re.compile(
    r"|lost|C = \["  # a blank line, a title, or a list without its first row
    r'|(?:\w+[,\t]+)?(?:=")?(?:x|lost)"?(?:\t[a-z])?'  # a heading
    r"|\$N=[0-9]+|0[01]|5[0-9]? 8[0-9]? 20|.*= -7"  # another valid number
)
_JUNK = ["NA", "nan", "?", "x", "oo", "#REF!", "1.5", "-7", "1e+13", "lost", "1O", "0/1", "0.5,"]


def replaced(dice, line, place):
    return line[: place.start()] + dice.choice(_JUNK) + line[place.end() :]


def mistyped(dice, line, place):
    at = dice.randint(place.start() + 1, place.end())
    return line[:at] + dice.choice("Ol?~") + line[at:]


def lengthened(dice, line, place):
    return line[: place.end()] + dice.choice("012") + line[place.end() :]


def shortened(dice, line, place):
    return line[: place.end() - 1] + line[place.end() :]


def cut_off(dice, line, place):
    return line[: place.start()] + "\n"


ANYWHERE = [replaced, mistyped]
OF_FIXED_WIDTH = [*ANYWHERE, lengthened, shortened, cut_off]  # a block may have any size, but no word or square may
_CHECKS = partial(cd.read_codes, k=1, points="columns")
VALID = [
    (cd.read_codebook, forms.NAMED_WORDS | forms.BARE_WORDS, OF_FIXED_WIDTH),
    (cd.read_codebook, test_codebooks.FORMS, OF_FIXED_WIDTH),
    (cd.read_codes, forms.BLOCK_LISTS, ANYWHERE),
    (cd.read_codes, forms.WIDER_LISTS, ANYWHERE),
    (cd.read_codes, test_blocks.FORMS, ANYWHERE),
    (cd.read_codes, forms.SQUARE_FORMS, OF_FIXED_WIDTH),
    (cd.read_codes, test_squares.FORMS, OF_FIXED_WIDTH),
    (cd.read_codes, {"opb": test_constraints.OPB}, ANYWHERE),
    (_CHECKS, {"alist": test_constraints.ALIST, "matrix": forms.grid(forms.MATRIX)}, OF_FIXED_WIDTH),
    (_CHECKS, {"qc": "4 2 5\n\n0 -1 2 4\n3 0 -1 2\n"}, ANYWHERE),
]
CASES = [pytest.param(read, text, kinds, id=name) for read, table, kinds in VALID for name, text in table.items()]


@pytest.mark.parametrize("tries", [8, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("read", "text", "kinds"), CASES)
def test_one_damaged_line_is_never_misread(read, text, kinds, tries):
    expected, lines, dice = read(saved(text)), text.splitlines(keepends=True), random.Random(text)
    is_title = re.compile(r"Incidence [Ss]|v=|\* #").match  # a title that states nothing any more is still valid
    places = [(at, place) for at, line in enumerate(lines) if not is_title(line) for place in _NUMBER.finditer(line)]
    misread = []
    for at, place in dice.choices(places, k=tries) if places else ():
        line = dice.choice(kinds)(dice, lines[at], place)
        if not _STILL_VALID.fullmatch(line.strip(" \t\n,;")):
            with contextlib.suppress(cd.CodeDesignError):
                if read(saved("".join([*lines[:at], line, *lines[at + 1 :]]))) != expected:
                    misread.append((at + 1, line))
    assert not misread
