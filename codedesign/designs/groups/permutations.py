"""Permutations as lists of images and in cycle notation."""

import re
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from codedesign.support.errors import InvalidInput, TooLarge

MAX_DEGREE = 2**18
MAX_ENTRIES = 2**26

_LIST = re.compile(r"(?:\w+\s*:=\s*)?(?P<gap>Group\s*\()?\s*(?P<list>\[)?(?P<body>.*?)(?(list)\]\s*)(?(gap)\))", re.S)
_CYCLES = re.compile(r"(?:\(\s*(?:[0-9]{1,9}(?:[\s,]+[0-9]{1,9})*\s*)?\)\s*)+")


def check_degree(degree: int, generators: int = 1) -> None:
    if degree > MAX_DEGREE:
        raise TooLarge(f"a group may act on at most {MAX_DEGREE:,} points, and this one has more")
    if degree * generators > MAX_ENTRIES:
        raise TooLarge(f"a group's generators may have {MAX_ENTRIES:,} entries in all, and these have more")


def from_images(images: Any, base: int | None) -> np.ndarray:
    """Check one permutation that is given as the image of each point."""
    try:
        row = np.asarray(images)
    except ValueError:
        row = np.empty(0)
    if row.ndim != 1 or row.dtype.kind not in "iu":
        raise InvalidInput(f"a permutation must list the image of each point, not {reprlib.repr(images)}")
    first, size, ordered = base or 0, len(row), np.sort(row)
    if not np.array_equal(ordered, np.arange(size) + first):
        from_one = base is None and np.array_equal(ordered, np.arange(size) + 1)
        raise InvalidInput(
            f"a group needs permutations of {first} to {first + size - 1}, not {reprlib.repr(row.tolist())}; "
            + ("for points from 1 use Group(generators, base=1)" if from_one else 'cycles are text, as in "(0,1,2)"')
        )
    return row.astype(np.int64) - first


def from_cycles(texts: Sequence[str], degree: int | None, base: int | None) -> list[np.ndarray]:
    """Read permutations such as (0,1,2)(3,4), parted by commas, semicolons or lines, or as GAP's Group(...).

    Without a `base` the text must show it: by a point 0, by a point equal to the degree, or by being GAP's.
    """
    generators: list[list[list[int]]] = []
    for text in texts:
        parts = _LIST.fullmatch(re.sub(r"#.*|\\\n", "", text).strip().rstrip(";"))
        assert parts
        base = 1 if parts["gap"] and base is None else base
        # Between brackets a long permutation may run over several lines, as GAP prints it.
        breaks = ",;" if parts["gap"] or parts["list"] else ",;\n"
        pieces = re.split(rf"(?<=\))[ \t\r]*[{breaks}][\s,;]*", parts["body"].strip())
        generators += [_cycles(piece) for piece in pieces if piece or len(pieces) == 1]
    named = {point for cycles in generators for cycle in cycles for point in cycle}
    if base is None and named and 0 not in named and degree not in named:
        raise InvalidInput(
            f"the points of {reprlib.repr(texts[0])} could count from 0 or from 1; put (0) in front if they count "
            "from 0, or write Group(...) around the generators if they count from 1, as in GAP"
        )
    first = int(0 not in named) if base is None else base
    degree = degree or max(named, default=first) + 1 - first
    check_degree(degree, len(generators))
    if outside := [point for point in named if not first <= point < first + degree]:
        raise InvalidInput(f"the cycles name point {max(outside)}, and the points are {first} to {first + degree - 1}")
    rows = np.tile(np.arange(degree), (len(generators), 1))
    for row, cycles in zip(rows, generators, strict=True):
        for cycle in cycles:
            row[np.subtract(cycle, first)] = np.roll(cycle, -1) - first
    return list(rows)


def _cycles(text: str) -> list[list[int]]:
    if not _CYCLES.fullmatch(text):
        raise InvalidInput(f"expected a permutation in cycles, such as (0,1,2)(3,4), not {reprlib.repr(text)}")
    written = [re.findall("[0-9]+", cycle) for cycle in re.findall(r"\(([^()]*[0-9]\s*)\)", text)]
    if all(len(cycle) == 1 for cycle in written) and any(len(cycle[0]) > 1 for cycle in written):
        raise InvalidInput(f"{reprlib.repr(text)} moves no point; part the points of a cycle by commas")
    cycles = [list(map(int, cycle)) for cycle in written]
    if len({point for cycle in cycles for point in cycle}) < sum(map(len, cycles)):
        raise InvalidInput(f"the cycles of {reprlib.repr(text)} repeat a point; part generators by commas")
    return cycles


def cycle_text(permutation: np.ndarray, base: int = 0) -> str:
    """Return the cycles that move a point.

    >>> cycle_text(np.array([1, 0, 2, 4, 3]), base=1)
    '(1,2)(4,5)'
    """
    images, cycles = permutation.tolist(), []
    for point in range(len(images)):
        cycle = []
        while images[point] != point:
            cycle.append(str(point + base))
            images[point], point = point, images[point]
        cycles += [f"({','.join(cycle)})"] if cycle else []
    return "".join(cycles) or "()"
