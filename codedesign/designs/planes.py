"""Projective planes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from codedesign.designs.affine import field_lines, hall_lines, hughes_lines
from codedesign.designs.existence import check_cells, checked_order, why_no_plane
from codedesign.designs.fields import prime_power
from codedesign.designs.latin import first_repeat, integer_array
from codedesign.designs.nets import Classes, Net
from codedesign.designs.plane_incidence import Incidence
from codedesign.support import html
from codedesign.support.arguments import choice, integer
from codedesign.support.errors import DoesNotExist, InvalidInput, NoKnownConstruction
from codedesign_solvers.core import progress

if TYPE_CHECKING:
    from codedesign.designs.collineations import Collineations

_AFFINE_LINES = {"desarguesian": field_lines, "hall": hall_lines, "dual-hall": hall_lines, "hughes": hughes_lines}


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ProjectivePlane:
    """n² + n + 1 `lines` of n + 1 points, numbered from 0, of which every two meet once.

    >>> ProjectivePlane([[(start + step) % 7 for step in (0, 1, 3)] for start in range(7)])
    <ProjectivePlane of order 2: 7 points and lines>
    """

    lines: np.ndarray
    """The points of each line, ascending."""

    def __init__(self, lines: Any) -> None:
        checked = _checked_lines(lines)
        checked.flags.writeable = False
        vars(self).update(lines=checked)
        _check_meetings(checked, self.pencils)

    @staticmethod
    def from_net(design: Net) -> "ProjectivePlane":
        """Complete a `design`, a net of n + 1 classes. Line 0 is the new line, and class i meets it in point n² + i."""
        if not isinstance(design, Net) or design.classes != design.order + 1:
            raise InvalidInput(f"a plane comes from a Net of order n with n + 1 classes, not from {design!r}")
        return ProjectivePlane(_completed(design.lines))

    @property
    def order(self) -> int:
        return self.lines.shape[1] - 1

    @cached_property
    def pencils(self) -> np.ndarray:
        """The lines through each point, ascending."""
        narrow = self.lines.ravel().astype(np.min_scalar_type(len(self.lines)))  # sorted by radix where it can be
        pencils = np.argsort(narrow, kind="stable").reshape(self.lines.shape) // (self.order + 1)
        pencils.flags.writeable = False
        return pencils

    def dual(self) -> "ProjectivePlane":
        """Return the plane whose points are this one's lines."""
        dual = object.__new__(ProjectivePlane)  # the axioms are self-dual
        vars(dual).update(lines=self.pencils, pencils=self.lines)
        return dual

    def net(self, line: int = 0, classes: Classes | None = None) -> Net:
        """Return the net left by deleting a `line`, or some of its `classes` as `Net.select` takes them.

        Class i is the lines through the deleted line's point i; 0 and 1 are the grid.
        """
        line = integer("line", line, 0, len(self.lines) - 1)
        design = Incidence(self.lines, self.pencils).net(line)
        return design if classes is None else design.select(classes)

    @cached_property
    def _collineations(self) -> "Collineations":
        from codedesign.designs.collineations import Collineations

        return Collineations(Incidence(self.lines, self.pencils))

    def group_order(self) -> int:
        """Return the number of collineations: the permutations of the points that carry lines to lines."""
        return self._collineations.order

    def line_orbits(self) -> list[list[int]]:
        """Return the orbits of the collineations on the lines. Lines of one orbit leave equivalent nets."""
        return self._collineations.line_orbits()

    def isomorphism(self, other: "ProjectivePlane") -> np.ndarray | None:
        """Return the image of each point under a map that carries the lines to those of `other`, if there is one."""
        return self._collineations.isomorphism(other._collineations) if self.is_isomorphic(other) else None

    def is_isomorphic(self, other: "ProjectivePlane") -> bool:
        """Say whether some map of the points carries the lines to those of the plane `other`."""
        if not isinstance(other, ProjectivePlane):
            raise InvalidInput(f"a plane can be compared with a ProjectivePlane, not with a {type(other).__name__}")
        return self.order == other.order and self._collineations.is_isomorphic(other._collineations)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProjectivePlane) and np.array_equal(self.lines, other.lines)

    def __hash__(self) -> int:
        return hash(self.lines.tobytes())

    def __repr__(self) -> str:
        return f"<ProjectivePlane of order {self.order}: {len(self.lines):,} points and lines>"

    def _repr_html_(self) -> str:
        size, lines = len(self.lines), self.lines[: html.MAX_SIDE]
        corner = (lines[:, : html.MAX_SIDE, None] == np.arange(len(lines))).any(axis=1)
        rows = ((number, " ".join(map(str, line))) for number, line in enumerate(lines))
        return html.card(
            repr(self)[1:-1], html.picture(corner, (size, size)), html.table(("line", "points"), rows, size)
        )


def plane_kinds(order: int) -> list[str]:
    """Return the kinds of plane that `projective_plane` builds at an `order`."""
    prime, exponent = prime_power(checked_order(order)) or (0, 0)
    if not prime:
        return []
    if exponent % 2 or order == 4:
        return ["desarguesian"]
    return [kind for kind in _AFFINE_LINES if kind != "hughes" or prime > 2]


def projective_plane(order: int, kind: str = "desarguesian") -> ProjectivePlane:
    """Return the plane of an `order` whose `kind` is "desarguesian" (PG(2, order)), "hall", "dual-hall" or "hughes".

    >>> projective_plane(9, kind="hughes")
    <ProjectivePlane of order 9: 91 points and lines>
    """
    order, kind = checked_order(order), choice("kind", kind, _AFFINE_LINES)
    kinds = plane_kinds(order)
    if not kinds:
        below, above = (next(filter(prime_power, count(order, step))) for step in (-1, 1))
        advice = f"use a prime power, such as {below} or {above}"
        if theorem := why_no_plane(order):
            raise DoesNotExist(f"there is no projective plane of order {order} ({theorem}); {advice}")
        raise NoKnownConstruction(f"no projective plane of order {order} is known; {advice}")
    if kind not in kinds:
        orders = "an odd prime power: 9, 25, 49, 81" if kind == "hughes" else "a prime power above 2: 9, 16, 25, 49"
        raise DoesNotExist(f"there is no {kind} plane of order {order}; use the square of {orders} and so on")
    check_cells(order, order + 1)
    plane = ProjectivePlane(_completed(_AFFINE_LINES[kind](order)))
    return plane.dual() if kind == "dual-hall" else plane


def _completed(affine_lines: np.ndarray) -> np.ndarray:
    order = affine_lines.shape[-1]
    at_infinity = order**2 + np.arange(order + 1)
    return np.vstack([at_infinity, np.column_stack([affine_lines.reshape(-1, order), at_infinity.repeat(order)])])


def _checked_lines(lines: Any) -> np.ndarray:
    given = integer_array("a plane's lines", "n² + n + 1 lists of n + 1 whole numbers", lines, 2)
    order = given.shape[1] - 1
    size = order**2 + order + 1
    if order < 2:
        raise InvalidInput(f"a plane's lines need at least 3 points, not {order + 1}")
    if len(given) != size:
        raise InvalidInput(f"a plane with {order + 1} points on a line has {size:,} lines, not {len(given):,}")
    check_cells(order, order + 1)
    given.sort(axis=1)
    if given.min() < 0 or given.max() >= size:
        line, at = np.argwhere((given < 0) | (given >= size))[0]
        raise InvalidInput(f"line {line} holds {given[line, at]}; number the points from 0 to {size - 1}")
    if (repeated := given[:, 1:] == given[:, :-1]).any():
        line, at = np.argwhere(repeated)[0]
        raise InvalidInput(f"line {line} repeats point {given[line, at]}; list each point once")
    degrees = np.bincount(given.ravel(), minlength=size)
    if degrees.max() > order + 1:  # the lines through that point have too few other points to go round
        raise _double_meeting(given, np.flatnonzero((given == degrees.argmax()).any(axis=1)), int(degrees.argmax()))
    return given


def _check_meetings(lines: np.ndarray, pencils: np.ndarray) -> None:
    """Require the lines through each point to cover the plane, which they then do without overlap."""
    seen = np.empty(len(lines), bool)
    with progress("checking the plane", len(lines)) as advance:
        for point, pencil in enumerate(pencils):
            seen.fill(False)
            seen[lines.take(pencil, axis=0).ravel()] = True
            if not seen.all():
                raise _double_meeting(lines, pencil, point)
            advance(1)


def _double_meeting(lines: np.ndarray, pencil: np.ndarray, point: int) -> InvalidInput:
    others = lines[pencil][lines[pencil] != point]
    first, second = first_repeat(others)
    order = lines.shape[1] - 1
    return InvalidInput(
        f"lines {pencil[first // order]} and {pencil[second // order]} share points {point} and {others[first]}; "
        "two lines of a plane must meet once"
    )
