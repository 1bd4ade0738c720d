"""Checking a t-design from its blocks alone."""

import itertools
import math
from typing import Any

import numpy as np

from codedesign.designs.latin import integer_array
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput, TooLarge

MAX_SUBSETS = 2**27
MAX_COVERINGS = 2**30
_COVERINGS_A_BATCH = 2**20


def check_design(blocks: Any, t: int, v: int | None = None) -> int:
    """Return the index of a `t`-design, by counting the `blocks` through every set of t points.

    The points are 0 to `v` - 1, by default up to the greatest. Where two sets have different counts, the error names
    them. Blocks may repeat.

    >>> check_design([[(start + step) % 7 for step in (0, 1, 3)] for start in range(7)], 2)
    1
    """
    rows = integer_array("blocks", "lists of points, all of one size", blocks, 2)
    rows.sort(axis=1)
    t, k = integer("t", t, 1, rows.shape[1]), rows.shape[1]
    v = int(rows.max()) + 1 if v is None else integer("v", v, 1)
    if (wrong := (rows[:, 0] < 0) | (rows[:, -1] >= v) | (rows[:, 1:] == rows[:, :-1]).any(axis=1)).any():
        block = rows[wrong.argmax()].tolist()
        raise InvalidInput(f"block {wrong.argmax()} must hold different points from 0 to {v - 1}, not {block}")
    if (
        max(v * t * 32, math.comb(v, t), math.comb(k, t) * t) > MAX_SUBSETS
        or len(rows) * math.comb(k, t) > MAX_COVERINGS
    ):
        raise TooLarge(f"a check takes {MAX_SUBSETS:,} sets of t points, and {MAX_COVERINGS:,} in the blocks in all")
    # A set's number is the sum of C(point, place + 1). No term that is used exceeds the number of sets.
    terms = np.array([[min(math.comb(point, place + 1), MAX_SUBSETS) for point in range(v)] for place in range(t)])
    places = np.fromiter(itertools.combinations(range(k), t), (np.int32, t)).reshape(-1, t)
    counts = np.zeros(math.comb(v, t), np.int32)
    for batch in np.array_split(rows, min(len(rows), 1 + len(rows) * len(places) // _COVERINGS_A_BATCH)):
        numbers = sum(terms[place][batch].take(places[:, place], axis=1) for place in range(t))
        np.add.at(counts, np.ravel(numbers), np.int32(1))
    if counts.min() < counts.max():
        fewest, most = (_numbered(int(number), terms) for number in (counts.argmin(), counts.argmax()))
        raise InvalidInput(f"this is no {t}-design: {fewest} is in {counts.min()} blocks, and {most} in {counts.max()}")
    return int(counts[0])


def _numbered(number: int, terms: np.ndarray) -> list[int]:
    points = []
    for place in terms[::-1]:
        points.append(int(place.searchsorted(number, "right")) - 1)
        number -= place[points[-1]]
    return points[::-1]
