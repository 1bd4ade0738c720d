"""Mutually orthogonal Latin squares and orthogonal arrays."""

from typing import Any, NamedTuple

import numpy as np

from codedesign.designs.existence import check_cells, checked_order, why_no_net
from codedesign.designs.latin import check_mols
from codedesign.designs.recipes import best_recipe, build_array
from codedesign.support.arguments import integer
from codedesign.support.errors import DoesNotExist, NoKnownConstruction


class Construction(NamedTuple):
    """The `name` of the way that `mols` builds an order, and how many `squares` that can give."""

    squares: int
    name: str


def mols(order: int, count: int | None = None) -> np.ndarray:
    """Return mutually orthogonal Latin squares of `order` n, on 0 to n - 1, as an array (count, n, n).

    Without `count`, as many as can be built. A smaller count gives the first of those.

    >>> mols(12).shape
    (5, 12, 12)
    """
    order = checked_order(order, 1)
    count = mols_construction(order).squares if count is None else integer("count", count)
    require_net(order, count + 2, f"set of {count} orthogonal Latin squares")
    return check_mols(build_array(order, count + 2)[2:].reshape(count, order, order))


def mols_construction(order: int) -> Construction:
    """Say how `mols` builds an `order`, without building it.

    >>> mols_construction(50)
    Construction(squares=6, name=...)
    """
    order = checked_order(order, 1)
    recipe = best_recipe(order)
    return Construction(1 if order == 1 else recipe.classes - 2, recipe.name)


def orthogonal_array(order: int, columns: int | None = None) -> np.ndarray:
    """Return n² rows of symbols 0 to n - 1, for `order` n, in which every two columns show every pair once.

    Without `columns`, it has as many as can be built.

    >>> orthogonal_array(2).tolist()
    [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    """
    order = checked_order(order, 1)
    columns = mols_construction(order).squares + 2 if columns is None else integer("columns", columns, 2)
    require_net(order, columns, f"orthogonal array with {columns} columns")
    return with_grid(mols(order, columns - 2)).T.copy()


def with_grid(squares: Any) -> np.ndarray:
    """Return the row, the column and the symbols of every cell, with shape (2 + count, n²)."""
    order = squares.shape[-1]
    return np.concatenate([np.indices((order, order)), squares]).reshape(-1, order**2)


def require_net(order: int, classes: int, wanted: str) -> None:
    """Refuse what is impossible, unknown or oversized. `wanted` is the design in the caller's words."""
    recipe = best_recipe(order)
    if classes > recipe.classes:
        squares = "1 square" if recipe.classes == 3 else f"{recipe.classes - 2} squares"
        advice = f"up to {squares}, which is {recipe.classes} classes, can be built"
        if reason := why_no_net(order, classes):
            raise DoesNotExist(f"at order {order} there is no {wanted} ({reason}); {advice}")
        raise NoKnownConstruction(f"at order {order} no {wanted} has a construction here; {advice}")
    check_cells(order, classes)
