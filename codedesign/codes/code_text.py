"""Codes and bounds as text, such as net:7:4 and 0..3. Nothing here opens a file."""

import re
from typing import TYPE_CHECKING, Final, Literal

from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import Bounds, ConstraintCode

HALF: Final = "half"
FAMILIES = "net:7:4, net:7:0,1,2,4, hypercube:6x6, kwta:16, random:LENGTH:CONSTRAINTS:SIZE[:SEED]"


def bounds_in(text: str) -> "Bounds | None":
    """Return the number or the rising range that is written, or None for anything else.

    >>> bounds_in("3"), bounds_in("0..2"), bounds_in("0,2")
    (3, (0, 2), None)
    """
    match = re.fullmatch(r"([0-9]{1,18})(?:(?:\.\.|[-:])([0-9]{1,18}))?", text)
    if match is None or int(match[1]) > int(match[2] or match[1]):
        return None
    return int(match[1]) if match[2] is None else (int(match[1]), int(match[2]))


def bounds_text(low: int, high: int) -> str:
    return str(low) if low >= high else f"{low}..{high}"


def parse_k(text: str | None) -> "Bounds | Literal['half'] | None":
    """Read the option --k."""
    if text is None:
        return None
    if text == HALF:
        return HALF
    if (bounds := bounds_in(text)) is not None:
        return bounds
    if re.fullmatch(r"[0-9]+(?:, ?[0-9]+)+", text):
        ends = re.findall("[0-9]+", text)
        raise InvalidInput(
            f"--k {text} would be a set of sums, which is not read; for a range write {ends[0]}..{ends[-1]}"
        )
    raise InvalidInput(f"--k must be a number such as 3, a rising range such as 0..3, or half, not {text!r}")


def family_bounds(text: str | None) -> "Bounds | None":
    """Read --k for a family, whose default is half."""
    k = parse_k(text)
    return None if isinstance(k, str) else k


def parse_classes(text: str) -> int | list[int]:
    if not re.fullmatch(r"\d+(?:,\d+)*", text):
        raise InvalidInput(f"--net must be a number of classes such as 4, or a list such as 0,1,2,4, not {text!r}")
    return [int(index) for index in text.split(",")] if "," in text else int(text)


def names_a_family(text: str) -> bool:
    return text.startswith(("net:", "hypercube:", "kwta:", "random:"))


def family_code(text: str, k: "Bounds | None" = None) -> "ConstraintCode":
    """Build the code that a spelling such as hypercube:6x6 names."""
    from codedesign.codes import families

    if match := re.fullmatch(r"net:(\d+):(\d+(?:,\d+)*)", text):
        return families.net_code(int(match[1]), parse_classes(match[2]), k)
    if match := re.fullmatch(r"hypercube:(\d+(?:x\d+)*)", text):
        return families.array_code([int(side) for side in match[1].split("x")], k)
    if match := re.fullmatch(r"kwta:(\d+)", text):
        return families.kwta_code(int(match[1]), k)
    if match := re.fullmatch(r"random:(\d+):(\d+):(\d+)(?::(\d+))?", text):
        return families.random_code(int(match[1]), int(match[2]), int(match[3]), k, seed=int(match[4] or 1))
    raise InvalidInput(f"CODE must be like {FAMILIES}, a file or an entry, not {text!r}")
