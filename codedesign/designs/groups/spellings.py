"""Groups by name, such as PSL(2,23) or cyclic:13. Nothing heavy is imported until one is built."""

import re
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from codedesign.support.errors import InvalidInput

if TYPE_CHECKING:
    from codedesign_solvers.groups import Symmetry

GROUPS = (
    "cyclic:13, cyclic:7x3, dihedral:8, symmetric:5, multiplier:13:3, singer:3:4, psl:2:23, pgl:3:4, pgammal:2:32, "
    "agl:3:2, agammal:1:8 or translations:2:5, joined by +"
)


def names_a_group(text: str) -> bool:
    return re.match(r"\s*(?!Group\b)[^\W\d]\w*\b(?!\s*:=)", text) is not None


def named_groups(text: str, degree: int | None) -> tuple[list["Symmetry"], int]:
    """Build the groups whose names are joined by +, and return them with the degree. A number adds fixed points.

    cyclic, dihedral and symmetric may leave out their size, and then take the rest of the `degree`.
    """
    compact = "".join(text.split()).lower().replace("γ", "gamma").replace("σ", "sigma")
    terms = compact.split("+")
    numbers = [term for term in terms if re.fullmatch("[0-9]{1,9}", term)]
    fixed = sum(map(int, numbers))
    groups = [_one_group(term, degree and degree - fixed) for term in terms if term not in numbers]
    if len(degrees := {group.generators.shape[1] for group in groups}) > 1:
        raise InvalidInput(f"the groups in {reprlib.repr(text)} act on different numbers of points: {sorted(degrees)}")
    return groups, degrees.pop() + fixed


def _one_group(term: str, degree: int | None) -> "Symmetry":
    from codedesign.designs.groups import linear, modular

    number = "([0-9]{1,9})"
    simple: dict[str, Callable[[int], Symmetry]] = {
        "cyclic": modular.cyclic,
        "dihedral": modular.dihedral,
        "symmetric": modular.symmetric,
    }
    if (match := re.fullmatch(rf"(\w+)(?::{number})?", term)) and match[1] in simple and (match[2] or degree):
        return simple[match[1]](int(match[2] or degree or 0))
    if match := re.fullmatch(f"cyclic:{number}x{number}", term):
        return modular.cyclic(int(match[1]), int(match[2]))
    if match := re.fullmatch(rf"multiplier:{number}(?::(-?[0-9]{{1,9}}(?:,-?[0-9]{{1,9}})*))?", term):
        return modular.multiplier(int(match[1]), map(int, match[2].split(",")) if match[2] else None)
    if match := re.fullmatch(rf"([a-z-]+)(?::{number}:{number}|\({number},{number}\))", term):
        name, n, q = match[1], int(match[2] or match[4]), int(match[3] or match[5])
        if name in ("singer", "singer-normaliser"):
            return linear.singer(n, q, normaliser=name != "singer")
        for kind in (*linear.PROJECTIVE_KINDS, *linear.AFFINE_KINDS):
            if kind.lower() == name:
                return (linear.projective if kind[0] == "P" else linear.affine)(n, q, kind)
    raise InvalidInput(f"a group must be cycles such as (0,1,2)(3,4), or like {GROUPS}; not {reprlib.repr(term)}")
