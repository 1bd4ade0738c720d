"""CODE strings, such as net:7:4. Nothing here opens a file, and nothing heavy is imported until a code is built."""

import re
import reprlib
from typing import TYPE_CHECKING, Any

from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.sums import K

FAMILIES = (
    "net:7:4, net:7:0,1,2,4, hypercube:6x6, kwta:16, pg:2:4, ag:3:3, pg:3:2:dual, design:T:V:K:INDEX, "
    "window:LENGTH:SIZE, parity:1100,0111, random:LENGTH:CONSTRAINTS:SIZE[:SEED]"
)


def parse_classes(text: str) -> int | list[int]:
    if not re.fullmatch(r"\d+(?:,\d+)*", text):
        raise InvalidInput(f"--net must be a number of classes such as 4, or a list such as 0,1,2,4, not {text!r}")
    return [int(index) for index in text.split(",")] if "," in text else int(text)


def names_a_family(text: str) -> bool:
    return text.startswith(("net:", "hypercube:", "kwta:", "random:", "pg:", "ag:", "design:", "window:", "parity:"))


def family_code(text: str, k: "K | None" = None, group: Any = None) -> "ConstraintCode":
    """Build the code that a spelling such as hypercube:6x6 names. The group of a design or space acts on its points."""
    if match := re.fullmatch(r"design:(\d+):(\d+):(\d+)(?::(?!pruned)([^:]+))?(:pruned)?", text):
        from codedesign.codes.design_codes import design_code

        if k is not None and match[4]:
            raise InvalidInput(f"{text} states its index, so leave out --k")
        index = match[4] or (1 if k is None else k)
        return design_code(int(match[1]), int(match[2]), int(match[3]), index, group, prune=bool(match[5]))
    if match := re.fullmatch(r"(pg|ag):(\d+):(\d+)(?::(\d+))?(:dual)?", text):
        from codedesign.codes.incidence import incidence_code
        from codedesign.designs.spaces import Space

        space = Space(int(match[2]), int(match[3]), projective=match[1] == "pg")
        return incidence_code(space, k, dimension=int(match[4] or 1), dual=bool(match[5]), group=group)
    if group is not None:
        from codedesign.codes.operations import fixed_by

        return fixed_by(family_code(text, k), group)
    if match := re.fullmatch(r"parity:([01]+(?:,[01]+)*)(?::([01]+))?", text):
        from codedesign.codes.incidence import parity_code

        if k is not None:
            raise InvalidInput("parity checks state their own sums, so leave out --k")
        return parity_code(match[1].split(","), match[2])
    from codedesign.codes import families

    if match := re.fullmatch(r"net:(\d+):(\d+(?:,\d+)*)", text):
        return families.net_code(int(match[1]), parse_classes(match[2]), k)
    if match := re.fullmatch(r"hypercube:(\d+(?:x\d+)*)", text):
        return families.array_code([int(side) for side in match[1].split("x")], k)
    if match := re.fullmatch(r"kwta:(\d+)", text):
        return families.kwta_code(int(match[1]), k)
    if match := re.fullmatch(r"random:(\d+):(\d+):(\d+)(?::(\d+))?", text):
        return families.random_code(int(match[1]), int(match[2]), int(match[3]), k, seed=int(match[4] or 1))
    if match := re.fullmatch(r"window:(\d+):(\d+)(:cyclic)?", text):
        return families.window_code(int(match[1]), int(match[2]), k, cyclic=bool(match[3]))
    hint = "" if names_a_family(text) else "; read_code(path) reads a file"
    raise InvalidInput(f"CODE must be like {FAMILIES}, not {reprlib.repr(text)}{hint}")
