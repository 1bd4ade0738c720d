"""The one type of code."""

import contextlib
import json
import math
import reprlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from codedesign.codes.display import format_word
from codedesign.support.arguments import bit_rows, integer, one_word
from codedesign.support.arrays import plain_array, without_names
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Constraint, System, fingerprint

if TYPE_CHECKING:
    import networkx

MAX_LENGTH = 2**18
MAX_INCIDENCES = 2**22

Bounds = int | tuple[int, int]
"""How many points are 1: an exact number, or the least and the most."""


def check_size(length: int, incidences: int = 0) -> None:
    """Refuse an oversized code before anything is built."""
    if length > MAX_LENGTH:
        raise TooLarge(f"a code may have at most {MAX_LENGTH:,} points, and this one has more")
    if incidences > MAX_INCIDENCES:
        raise TooLarge(f"a code's constraints may hold {MAX_INCIDENCES:,} points in all, and these hold more")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ConstraintCode:
    """The binary words that meet every constraint `(points, k)`, where k is a number or a range `(low, high)`.

    Codes are equal when they have the same length and constraints, in any order. `name` and `shape` are for display.

    >>> code = ConstraintCode(6, [([0, 2, 4], 1), ([1, 3, 5], (0, 2))])
    >>> [1, 1, 0, 0, 0, 0] in code
    True
    """

    system: System
    name: str | None
    shape: tuple[int, ...]

    def __init__(
        self, length: int, constraints: Iterable[Any], *, name: str | None = None, shape: Sequence[int] | None = None
    ) -> None:
        length = integer("length", length, 1)
        check_size(length)
        if not isinstance(constraints, Iterable):
            raise InvalidInput(f"constraints must be a list of (points, k), not {reprlib.repr(constraints)}")
        checked, incidences = [], 0
        for index, constraint in enumerate(constraints):
            checked.append(_checked_constraint(index, constraint, length))
            incidences += max(1, len(checked[-1].points))
            check_size(length, incidences)
        sides = (length,) if shape is None else tuple(integer("a side", side, 1) for side in shape)
        if math.prod(sides) != length:
            raise InvalidInput(f"shape {sides} does not hold {length} points")
        vars(self).update(system=System(length, tuple(checked)), name=name, shape=sides)

    @property
    def length(self) -> int:
        return self.system.length

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        return self.system.constraints

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of the length and the sorted constraints. Stored files rely on it."""
        return fingerprint(json.dumps([self.length, sorted(self.constraints)], separators=(",", ":")))

    def contains(self, words: Any) -> np.ndarray:
        """Say of each of `words` whether it is a codeword. A word is a row, or an array in the code's shape."""
        words = plain_array(without_names(words, self.length)[0])
        with contextlib.suppress(ValueError):  # `bit_rows` says which row is uneven
            if len(self.shape) > 1 and np.shape(words)[-len(self.shape) :] == self.shape:
                words = np.reshape(words, (-1, self.length))
        return self.system.satisfied_by(bit_rows("word", words, self.length))

    def __contains__(self, word: Any) -> bool:
        row = one_word(word, self.shape)
        return row.shape[1] == self.length and bool(self.system.satisfied_by(row)[0])

    def permuted(self, permutation: Sequence[int] | np.ndarray) -> "ConstraintCode":
        """Return the code with each point p moved to `permutation[p]`."""
        images = [integer("a point", point) for point in permutation]
        if sorted(images) != list(range(self.length)):
            raise InvalidInput(f"a permutation must hold each of 0 to {self.length - 1} once")
        return ConstraintCode(self.length, self.system.reordered(np.argsort(images)).constraints)

    def grid(self, word: Any) -> str:
        """Return a word as text, in the code's shape."""
        return "\n\n".join(format_word(row, self.shape) for row in bit_rows("word", word, self.length))

    def incidence_graph(self) -> "networkx.Graph":
        """Return the bipartite graph of nodes `("point", p)` and `("constraint", i)`."""
        from codedesign.codes.graphs import incidence_graph

        return incidence_graph(self.system)

    def constraint_graph(self) -> "networkx.Graph":
        """Return the graph that joins points which share a constraint; `weight` says how many they share."""
        from codedesign.codes.graphs import constraint_graph

        return constraint_graph(self.system)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ConstraintCode) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        kinds = Counter((low, high, len(points)) for points, low, high in self.constraints)
        described = [
            f"{times} × {low if low >= high else f'{low}..{high}'} of {size}"
            for (low, high, size), times in kinds.items()
        ]
        summary = ", ".join(described) if 0 < len(kinds) <= 3 else f"{len(self.constraints)} constraints"
        return f"<ConstraintCode{f' {self.name}' if self.name else ''}: length {self.length}, {summary}>"


def require_code(code: Any) -> ConstraintCode:
    if not isinstance(code, ConstraintCode):
        raise InvalidInput(f"expected a ConstraintCode, such as net_code(7, classes=4), not {reprlib.repr(code)}")
    return code


def checked_bounds(k: Any) -> tuple[int, int]:
    """Return the least and the most ones that `k` allows."""
    if not isinstance(k, tuple | list | np.ndarray) or np.shape(k) == ():
        return (integer("k", k),) * 2
    if len(k) != 2:
        raise InvalidInput(f"k must be a number or a range (low, high), not {reprlib.repr(k)}")
    low, high = integer("k", k[0]), integer("k", k[1])
    if low > high:
        raise InvalidInput(f"the range k = ({low}, {high}) runs backwards; write ({high}, {low})")
    return low, high


def _checked_constraint(index: int, constraint: Any, length: int) -> Constraint:
    if isinstance(constraint, Constraint):
        constraint = constraint.points, (constraint.low, max(constraint.low, constraint.high))
    try:
        given, k = constraint
        points = sorted(integer("a point", point, 0, length - 1) for point in given)
        low, high = checked_bounds(k)
    except InvalidInput as error:
        raise InvalidInput(f"constraint {index}: {error}") from None
    except (TypeError, ValueError):
        raise InvalidInput(f"constraint {index} must be a pair (points, k), not {reprlib.repr(constraint)}") from None
    if len(set(points)) < len(points):
        repeated = Counter(points).most_common(1)[0][0]
        raise InvalidInput(f"constraint {index} repeats point {repeated}; list each point once")
    return Constraint(tuple(points), min(low, len(points) + 1), min(high, len(points)))
