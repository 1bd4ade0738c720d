"""The forms in which users give a code or its words, and a k."""

import re
import reprlib
from typing import Any

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.codes.sums import K, checked_k, lowest_named, sums_of
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import Sums


def require_words(code: Any) -> ConstraintCode | Codebook:
    """Accept a code, a CODE string, or words in any form that `Codebook.from_words` takes.

    >>> require_words("kwta:4").length, require_words(["0011", "1100"])
    (4, <Codebook: 2 words of length 4>)
    """
    if isinstance(code, ConstraintCode) or (isinstance(code, str) and not re.fullmatch(r"[01\s]+", code)):
        return require_code(code)
    if not hasattr(code, "__len__") and not hasattr(code, "shape"):
        raise InvalidInput(f'expected a code, a string such as "net:7:4" or a list of words, not {reprlib.repr(code)}')
    book = Codebook.from_words(code)
    if not book.length:
        raise InvalidInput(f"expected a code or words of at least one bit, not {reprlib.repr(code)}")
    return book


def allowed_ones(k: K | None, points: int, name: str = "k") -> Sums:
    """Return the numbers of ones that any form of k allows among so many points: at least one, and by default half.

    >>> list(allowed_ones("odd", 6)), list(allowed_ones(None, 7))
    ([1, 3, 5], [3])
    """
    checked = points // 2 if k is None else checked_k(k)
    integer(name, lowest_named(checked))
    if not (sums := sums_of(checked, 0, points)):
        raise InvalidInput(f"{name} must be from 0 to {points}, not {reprlib.repr(k)}")
    return sums
