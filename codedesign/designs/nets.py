"""Nets: parallel classes of lines on a square of points."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.designs.constructions import field_array, sorted_array
from codedesign.designs.existence import check_cells, checked_order
from codedesign.designs.fields import prime_power
from codedesign.designs.latin import check_mols, find_clash, first_repeat, integer_array
from codedesign.designs.mols import require_net, with_grid
from codedesign.designs.recipes import best_recipe, build_array
from codedesign.support import html
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput

_CELLS_DRAWN = 2000

Classes = int | Iterable[int]
"""The first so many classes, or classes by index."""


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Net:
    """Classes of n lines that each partition n² points, where lines of different classes meet once.

    `lines` gives the points of each line of each class, numbered from 0, with shape (classes, n, n).

    >>> Net.from_squares([[[0, 1], [1, 0]]]).lines.tolist()
    [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]]
    """

    labels: np.ndarray
    """The line through each point, with shape (classes, n²)."""
    order: int

    def __init__(self, lines: Any) -> None:
        given = integer_array("a net's lines", "classes of n lines of n points", lines, 3)
        classes, order, size = given.shape
        if order != size:
            raise InvalidInput(f"a class of lines with {size} points needs {size} lines, not {order}")
        check_cells(order, classes)
        labels = np.empty((classes, order**2), np.int64)
        for index, points in enumerate(given.reshape(classes, -1)):
            _check_partition(index, points, order)
            labels[index, points] = np.arange(order).repeat(order)
        vars(self).update(vars(_checked_net(labels, order)))

    @staticmethod
    def unchecked(labels: np.ndarray, order: int) -> "Net":
        """Wrap the `labels` of a design of this `order` which has been checked."""
        design = object.__new__(Net)
        labels.flags.writeable = False
        vars(design).update(labels=labels, order=order)
        return design

    @staticmethod
    def from_squares(squares: Any) -> "Net":
        """Return the net whose classes are the rows, the columns, and then each of the `squares`."""
        checked = check_mols(squares)
        return Net.unchecked(with_grid(checked), checked.shape[-1])

    @staticmethod
    def from_orthogonal_array(array: Any) -> "Net":
        """Return the net with a point for each of the n² rows of an orthogonal `array`, and a class for each column."""
        given = integer_array("an orthogonal array", "n² rows of whole numbers", array, 2)
        symbols, labels = np.unique(given.T, return_inverse=True)
        if len(given) != len(symbols) ** 2:
            raise InvalidInput(f"an array on {len(symbols)} symbols needs {len(symbols) ** 2} rows, not {len(given)}")
        if given.shape[1] < 2:
            raise InvalidInput("an orthogonal array needs at least 2 columns, not 1")
        check_cells(len(symbols), given.shape[1])
        return _checked_net(labels.reshape(given.T.shape), len(symbols))

    @property
    def classes(self) -> int:
        return len(self.labels)

    @property
    def lines(self) -> np.ndarray:
        """The points of each line, ascending, with shape (classes, n, n)."""
        narrow = self.labels.astype(np.uint16)  # sorted by radix
        return np.argsort(narrow, axis=1, kind="stable").reshape(self.classes, self.order, self.order)

    def select(self, classes: Classes) -> "Net":
        """Return the net of the first so many `classes`, or of `classes` by index. Points keep their numbers."""
        indices = _class_indices(classes)
        if (needed := _classes_needed(indices)) > self.classes:
            raise InvalidInput(
                f"this net has {self.classes} classes, 0 to {self.classes - 1}, and no class {needed - 1}"
            )
        return Net.unchecked(self.labels[list(indices)], self.order)

    def on_grid(self) -> "Net":
        """Return the net with its points renumbered so that class 0 is the rows and class 1 the columns."""
        if self.classes < 2:
            raise InvalidInput("rows and columns take 2 classes, and this net has 1")
        return Net.unchecked(sorted_array(self.labels, self.order), self.order)

    def squares(self) -> np.ndarray:
        """Return the Latin squares of classes 2 and up, with classes 0 and 1 as their rows and columns."""
        return self.on_grid().labels[2:].reshape(-1, self.order, self.order).copy()

    def orthogonal_array(self) -> np.ndarray:
        """Return a row for each point, holding its line in each class."""
        return self.labels.T.copy()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Net) and np.array_equal(self.labels, other.labels)

    def __hash__(self) -> int:
        return hash(self.labels.tobytes())

    def __repr__(self) -> str:
        return f"<Net of order {self.order} with {self.classes} {'class' if self.classes == 1 else 'classes'}>"

    def _repr_html_(self) -> str:
        """Draw each class, with each point in the colour of its line."""
        drawn = self.labels[: max(3, _CELLS_DRAWN // self.order**2)]
        squares = html.joined(html.square(labels.reshape(self.order, self.order)) for labels in drawn)
        return html.card(repr(self)[1:-1], squares, html.left_out(self.classes - len(drawn), "classes"))


def net(order: int, classes: Classes | None = None) -> Net:
    """Return the net of the squares that `mols` builds at an `order`.

    It has all their classes, the first so many `classes`, or `classes` by index. Over a field, class 0 is the rows and
    class 1 + s has the lines s*r + c = constant.

    >>> net(7, classes=[0, 1, 2, 4])
    <Net of order 7 with 4 classes>
    """
    order = checked_order(order)
    indices = _class_indices(best_recipe(order).classes if classes is None else classes)
    needed = _classes_needed(indices)
    if prime_power(order) and needed <= order + 1:
        check_cells(order, len(indices))
        return _checked_net(field_array(order, indices), order)
    require_net(
        order, needed, f"net with {needed} classes" + ("" if needed == len(indices) else f", 0 to {needed - 1}")
    )
    return _checked_net(build_array(order, max(2, needed))[list(indices)], order)


def _class_indices(classes: Any) -> range | list[int]:
    if not isinstance(classes, Iterable) or isinstance(classes, str) or getattr(classes, "ndim", 1) == 0:
        return range(min(integer("classes", classes, 1), sys.maxsize))
    indices = [integer("a class", index) for index in classes]
    if not indices or len(set(indices)) < len(indices):
        raise InvalidInput(f"classes must list one or more different classes, such as [0, 1, 2, 4], not {indices}")
    return indices


def _classes_needed(indices: range | list[int]) -> int:
    return len(indices) if isinstance(indices, range) else max(indices) + 1


def _check_partition(index: int, points: np.ndarray, order: int) -> None:
    outside = (points < 0) | (points >= order**2)
    if outside.any():
        at = int(outside.argmax())
        raise InvalidInput(
            f"line {at // order} of class {index} holds {points[at]}; number the points from 0 to {order**2 - 1}"
        )
    if np.bincount(points).max() > 1:
        first, second = first_repeat(points)
        raise InvalidInput(
            f"class {index} holds point {points[first]} twice, in lines {first // order} and {second // order}; "
            "a class must hold every point once"
        )


def _checked_net(labels: np.ndarray, order: int) -> Net:
    if clash := find_clash(labels, order):
        first, second, point, other = clash
        raise InvalidInput(
            f"line {labels[first, point]} of class {first} and line {labels[second, point]} of class {second} share "
            f"points {point} and {other}; lines of different classes must meet once"
        )
    return Net.unchecked(labels, order)
