"""CODE strings, such as net:7:4. Nothing here opens a file, and nothing heavy is imported until a code is built."""

import re
import reprlib
from typing import TYPE_CHECKING

from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.sums import K

FAMILIES = "net:7:4, net:7:0,1,2,4, hypercube:6x6, kwta:16, random:LENGTH:CONSTRAINTS:SIZE[:SEED]"


def parse_classes(text: str) -> int | list[int]:
    if not re.fullmatch(r"\d+(?:,\d+)*", text):
        raise InvalidInput(f"--net must be a number of classes such as 4, or a list such as 0,1,2,4, not {text!r}")
    return [int(index) for index in text.split(",")] if "," in text else int(text)


def names_a_family(text: str) -> bool:
    return text.startswith(("net:", "hypercube:", "kwta:", "random:"))


def family_code(text: str, k: "K | None" = None) -> "ConstraintCode":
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
    hint = "" if names_a_family(text) else "; read_code(path) reads a file"
    raise InvalidInput(f"CODE must be like {FAMILIES}, not {reprlib.repr(text)}{hint}")
