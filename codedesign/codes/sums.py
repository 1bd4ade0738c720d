"""Every form of k: the sums that a constraint allows."""

import re
import reprlib
from collections.abc import Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import Sums

HALF = "half"
FORMS = "a number (3), a range (0..2, 1.. or ..2), a set (0,2), even, odd, a residue (1mod3) or half"


@dataclass(frozen=True)
class Residue:
    """The sums that leave `remainder` on division by `modulus`."""

    modulus: int
    remainder: int

    def __repr__(self) -> str:
        return f"modulo({self.modulus}, remainder={self.remainder})"


K = int | tuple[int | None, int | None] | Set[int] | range | Residue | str
"""A number, a range `(low, high)` with None for an open end, a set, a residue, or any of them as text."""


def modulo(modulus: int, remainder: int = 0) -> Residue:
    """Return the k that allows every sum equal to `remainder` modulo `modulus`.

    >>> modulo(3, remainder=-1)
    modulo(3, remainder=2)
    """
    modulus = integer("modulus", modulus, 1)
    return Residue(modulus, integer("remainder", remainder, None) % modulus)


def checked_k(k: Any) -> K:
    """Return k as an int, a pair, a frozenset, a rising range, a `Residue` or `HALF`.

    >>> checked_k("1.."), checked_k("0,2"), checked_k("odd")
    ((1, None), frozenset({0, 2}), modulo(2, remainder=1))
    """
    if isinstance(k, str):
        return HALF if k == HALF else checked_k(_parsed(k))
    if isinstance(k, Residue):
        return modulo(k.modulus, k.remainder)
    if isinstance(k, Set | range):
        if not k:
            raise InvalidInput("k must allow at least one sum, and this set is empty")
        if isinstance(k, range):
            return k if k.step > 0 else k[::-1]
        return frozenset(integer("k", value, None) for value in k)
    if isinstance(k, tuple) and len(k) == 2:
        low, high = (None if end is None else integer("k", end, None) for end in k)
        if low is not None and high is not None and low > high:
            raise InvalidInput(f"the range k = ({low}, {high}) runs backwards; write ({high}, {low})")
        return low, high
    if isinstance(k, list | tuple) or np.ndim(k):
        values = ", ".join(map(str, list(k)[:6]))
        if len(k) == 2:
            raise InvalidInput(f"k = [{values}] could be a range or a set; write ({values}) or {{{values}}}")
        raise InvalidInput(f"k must be a number, a range (low, high) or a set such as {{0, 2}}, not {reprlib.repr(k)}")
    return integer("k", k, None)


def _parsed(text: str) -> Any:
    number, compact = r"-?[0-9]{1,19}", re.sub(r"\s*(,|mod|\.\.)\s*", r"\1", text.strip())
    if compact in ("even", "odd"):
        return modulo(2, int(compact == "odd"))
    if re.fullmatch(number, compact):
        return int(compact)
    if match := re.fullmatch(rf"({number})?\.\.({number})?", compact) or re.fullmatch(
        r"(\d{1,19})[-:](\d{1,19})", compact
    ):
        return tuple(end and int(end) for end in match.groups())
    if match := re.fullmatch(rf"({number})\.\.({number})by([1-9]\d{{0,18}})", compact):
        return range(int(match[1]), int(match[2]) + 1, int(match[3]))
    if match := re.fullmatch(rf"({number})mod({number})", compact):
        return modulo(int(match[2]), int(match[1]))
    if re.fullmatch(rf"{number}(,{number})+", compact):
        return set(map(int, compact.split(",")))
    raise InvalidInput(f"k must be {FORMS}, not {reprlib.repr(text)}")


def sums_of(k: K, least: int, most: int) -> Sums:
    """Return the sums that a checked k allows, of those from `least` to `most`."""
    if isinstance(k, str):
        k = (least + most) // 2
    if isinstance(k, Set):
        return tuple(sorted(value for value in k if least <= value <= most))
    if isinstance(k, Residue):
        return range(least + (k.remainder - least) % k.modulus, most + 1, k.modulus)
    if isinstance(k, range):
        return range(max(k.start, least + (k.start - least) % k.step), min(k.stop, most + 1), k.step)
    low, high = k if isinstance(k, tuple) else (k, k)
    return range(least if low is None else max(low, least), 1 + (most if high is None else min(high, most)))


def lowest_named(k: K) -> int:
    """Return the least number that is written in a checked k, or 0 if there is none."""
    if isinstance(k, Residue | str):
        return 0
    named = (k,) if isinstance(k, int) else k[:1] if isinstance(k, range) else k
    return min((value for value in named if value is not None), default=0)
