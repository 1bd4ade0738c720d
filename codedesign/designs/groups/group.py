"""The one type of group."""

import math
import reprlib
from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from codedesign.designs.groups.permutations import check_degree, cycle_text, from_cycles, from_images
from codedesign.designs.groups.spellings import named_groups, names_a_group
from codedesign.support import html
from codedesign.support.amounts import amount
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget
from codedesign_solvers.groups import Chain, Symmetry, colour_stabiliser, orbit_labels

if TYPE_CHECKING:
    from sympy.combinatorics import PermutationGroup


class Group:
    """The permutations of the points 0 to `degree` - 1 that some `generators` generate.

    `generators` is one of these or a list of them: the images of the points, cycles as text, a sympy permutation or
    group, a `Group`, or a name such as "PSL(2,23)" or "cyclic:13". `degree` is by default the least that fits; a
    greater one adds fixed points. `base` is the number of the first point, 0 or 1. Cycles need it unless they show it.

    >>> group = Group("(0,1,2,3), (1,3)")
    >>> group.order, "(0,2)" in group, group.stabiliser({0, 1}).cycles()
    (8, True, ['(0,1)(2,3)'])
    """

    def __init__(self, generators: Any, degree: int | None = None, *, base: int | None = None) -> None:
        degree = None if degree is None else integer("degree", degree, 1)
        check_degree(degree or 1)
        parts = _parts(generators, degree, None if base is None else integer("base", base, 0, 1))
        if not parts and degree is None:
            raise InvalidInput("a group with no generators needs its degree")
        self.degree: int = degree or max(part.degree for part in parts)
        check_degree(self.degree, sum(len(part.generators) for part in parts))
        rows = [np.empty((0, self.degree), np.int64)]
        for part in parts:
            if part.degree > self.degree:
                raise InvalidInput(f"this group acts on {part.degree:,} points, and there are only {self.degree:,}")
            rest = np.tile(np.arange(part.degree, self.degree), (len(part.generators), 1))
            rows.append(np.hstack([part.generators, rest]))
        self._keep(np.vstack(rows), vars(parts[0]).get("order") if len(parts) == 1 else None)

    @staticmethod
    def unchecked(generators: np.ndarray, order: int | None = None) -> "Group":
        """Wrap `generators` that are known to be permutations, one a row, and their `order` if that is known."""
        group = object.__new__(Group)
        group._keep(np.array(generators, np.int64), order)
        return group

    def _keep(self, generators: np.ndarray, order: int | None) -> None:
        generators.flags.writeable = False
        self._generators, self.degree = generators, generators.shape[1]
        vars(self).update({} if order is None else {"order": order})

    @property
    def generators(self) -> np.ndarray:
        """One permutation a row: entry p is the image of point p."""
        return self._generators

    @cached_property
    def chain(self) -> Chain:
        """The stabiliser chain, which engines work on."""
        return Chain(self.generators, vars(self).get("order"))

    @cached_property
    def order(self) -> int:
        if len(self.generators) == 1:
            return math.lcm(*set(map(len, self.orbits())))
        return self.chain.order

    def orbits(self) -> list[list[int]]:
        """Return the orbits on the points, in the order of their least points.

        >>> Group("(0,2)(1,4)").orbits()
        [[0, 2], [1, 4], [3]]
        """
        orbits: dict[int, list[int]] = {}
        for point, label in enumerate(orbit_labels(self.generators).tolist()):
            orbits.setdefault(label, []).append(point)
        return list(orbits.values())

    def stabiliser(self, points: Any = None, *, word: Any = None, seconds: float | None = None) -> "Group":
        """Return the subgroup that keeps `points` or a `word`, or raise `OutOfTime` after `seconds`.

        `points` is one point, a set that is kept as a whole, or a tuple whose points each stay in place.

        >>> group = Group("symmetric:5")
        >>> [group.stabiliser(points).order for points in (0, {0, 1}, (0, 1))], group.stabiliser(word="01100").order
        ([24, 12, 6], 12)
        """
        budget = Budget(seconds)
        if (points is None) == (word is None):
            raise InvalidInput("give either points or a word to keep")
        if word is not None:
            rows = bit_rows("word", word)
            if rows.size != self.degree:
                raise InvalidInput(f"the word has {rows.size:,} bits, and the group acts on {self.degree:,} points")
            return self._keeping(rows.ravel().astype(np.int64), budget)
        if isinstance(points, Iterable) and not isinstance(points, Set | tuple):
            raise InvalidInput(
                f"{reprlib.repr(points)} could be kept as a whole or point by point; give a set, a tuple, or word="
            )
        colours = np.zeros(self.degree, np.int64)
        for number, point in enumerate(points if isinstance(points, Iterable) else [points], 1):
            colours[integer("a point", point, 0, self.degree - 1)] = 1 if isinstance(points, Set) else number
        return self._keeping(np.unique(colours, return_inverse=True)[1], budget)

    def _keeping(self, colours: np.ndarray, budget: Budget) -> "Group":
        if "order" not in vars(self):
            self.chain = Chain(self.generators, None, budget)
        order, generators = colour_stabiliser(Symmetry(self.order, self.generators), colours, budget)
        return Group.unchecked(generators, order)

    def on(self, blocks: Iterable[Iterable[int]]) -> "Group":
        """Return the action on distinct `blocks`, such as the lines of a space. Its point i is block i.

        >>> Group("cyclic:4").on([[0, 2], [1, 3]]).cycles()
        ['(0,1)']
        """
        try:
            sets = [frozenset(integer("a point", point, 0, self.degree - 1) for point in block) for block in blocks]
        except TypeError:
            raise InvalidInput(f"blocks must be lists of points, not {reprlib.repr(blocks)}") from None
        number = {block: index for index, block in enumerate(sets)}
        if not sets or len(number) < len(sets):
            raise InvalidInput("a group acts on one or more blocks that are all different")
        rows = [[number.get(frozenset(map(row.__getitem__, s)), -1) for s in sets] for row in self.generators.tolist()]
        for index, row in enumerate(rows):
            if -1 in row:
                lost = reprlib.repr(sorted(sets[row.index(-1)]))
                raise InvalidInput(f"generator {index} carries {lost} to a set that is not one of the blocks")
        return Group.unchecked(np.reshape(rows, (-1, len(sets))))

    def cycles(self, base: int = 0) -> list[str]:
        """Return the generators in cycle notation, with `base` as the first point. (0) shows where 0 is fixed.

        >>> Group([0, 2, 1]).cycles(), Group([0, 2, 1]).cycles(base=1)
        (['(0)(1,2)'], ['(2,3)'])
        """
        base = integer("base", base, 0, 1)
        mark = "(0)" if base == 0 and not self.generators[:, 0].any() else ""
        return [text if (text := cycle_text(row, base)) == "()" else mark + text for row in self.generators]

    def to_gap(self) -> str:
        """Return the group as GAP reads it, where the points count from 1.

        >>> Group("cyclic:3").to_gap()
        'Group((1,2,3))'
        """
        return f"Group({', '.join(self.cycles(base=1)) or '()'})"

    def to_sympy(self) -> "PermutationGroup":
        """Return sympy's group on the same points.

        >>> Group("dihedral:5").to_sympy().is_solvable
        True
        """
        from sympy.combinatorics import Permutation, PermutationGroup

        return PermutationGroup(list(map(Permutation, self.generators.tolist() or [list(range(self.degree))])))

    def __contains__(self, permutations: Any) -> bool:
        """Say whether a permutation, or every element of a group, is in this one."""
        return self._holds(require_group(permutations, self.degree).generators)

    def _holds(self, permutations: np.ndarray) -> bool:
        return bool(self.chain.holds(permutations).all())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Group) and (self.degree, self.order) == (other.degree, other.order) and other in self

    def __hash__(self) -> int:
        return hash((self.degree, self.order))

    def __repr__(self) -> str:
        try:
            return f"<Group of order {amount(self.order)} on {self.degree} points>"
        except TooLarge:
            return f"<Group with {len(self.generators)} generators on {self.degree} points>"

    def _repr_html_(self) -> str:
        rows = ([cycle_text(row)] for row in self.generators)
        sizes = ", ".join(str(len(orbit)) for orbit in self.orbits())
        generators = html.table(["generators"], rows, len(self.generators))
        return html.card(repr(self)[1:-1], html.facts({"orbit sizes": sizes}), generators)


def require_group(group: Any, degree: int) -> Group:
    """Accept a group on `degree` points, in any form that `Group` takes. No points are added to a smaller `Group`."""
    parts = _parts(group, degree, None)
    for part in parts:
        if part.degree != degree:
            hint = f"; Group(group, degree={degree}) adds fixed points" if part.degree < degree else ""
            raise InvalidInput(f"the group must act on {degree:,} points, and this one acts on {part.degree:,}{hint}")
    return parts[0] if len(parts) == 1 else Group(parts, degree)


def _parts(given: Any, degree: int | None, base: int | None) -> list[Group]:
    """Return a group for each thing in a list, or for the one thing given."""
    single = isinstance(given, str | Group) or _is_sympy(given)
    if not single and (isinstance(given, Mapping | bytes) or not np.iterable(given)):
        raise InvalidInput(f"a group must be a Group, permutations or cycles as text, not {reprlib.repr(given)}")
    items = [given] if single else list(given)
    parts, texts, rows = [], [], []
    for item in [items] if items and isinstance(items[0], int | np.integer) else items:
        if isinstance(item, Group):
            parts.append(item)
        elif isinstance(item, str) and names_a_group(item):
            named, points = named_groups(item, degree)
            parts.append(Group([Group.unchecked(each.generators, each.order) for each in named], points))
        elif isinstance(item, str):
            texts.append(item)
        elif _is_sympy(item):  # sympy leaves out the fixed points at the end
            for each in getattr(item, "generators", [item]):
                rows.append(np.array([*each.array_form, *range(each.size, degree or 1)]))
        else:
            rows.append(from_images(item, base))
    if len({len(row) for row in rows}) > 1 and not any(map(_is_sympy, items)):
        raise InvalidInput(f"permutations must have one length, not {sorted({len(row) for row in rows})}")
    rows += from_cycles(texts, degree or max(map(len, rows), default=None), base) if texts else []
    return parts + [Group.unchecked(row[None]) for row in rows]


def _is_sympy(value: Any) -> bool:
    return type(value).__module__.startswith("sympy.") and (hasattr(value, "array_form") or hasattr(value, "degree"))
