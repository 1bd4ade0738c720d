"""The usual groups on the integers modulo n."""

import math
import reprlib
from collections.abc import Iterable

import numpy as np

from codedesign.designs.groups.group import Group
from codedesign.designs.groups.permutations import check_degree
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput
from codedesign_solvers.groups import orbit_labels, shuffles


def _points(n: int, least: int = 1) -> np.ndarray:
    check_degree(integer("n", n, least))
    return np.arange(n)


def cyclic_group(n: int, cycles: int = 1) -> Group:
    """Return the group of x → x + 1 modulo `n`, on each of `cycles` runs of n points.

    >>> cyclic_group(3, cycles=2).cycles()
    ['(0,1,2)(3,4,5)']
    """
    n, cycles = integer("n", n, 1), integer("cycles", cycles, 1)
    return Group.unchecked(np.roll(_points(n * cycles).reshape(cycles, n), -1, axis=1).reshape(1, -1), n)


def multiplier_group(n: int, multipliers: int | Iterable[int] | None = None, *, translations: bool = False) -> Group:
    """Return the maps x → mx modulo `n`, for the products m of the `multipliers`, by default every unit.

    With `translations` they are x → mx + b.

    >>> multiplier_group(13, 3).order, multiplier_group(13, 3, translations=True).order
    (3, 39)
    """
    points = _points(n)
    if multipliers is None:
        multipliers = np.flatnonzero(np.gcd(points, n) == 1).tolist()
    rows, labels, one = np.empty((0, n), np.int64), points, 1 % n
    for multiplier in multipliers if isinstance(multipliers, Iterable) else [multipliers]:
        unit = integer("a multiplier", multiplier, None) % int(n)
        if math.gcd(unit, n) > 1:
            raise InvalidInput(f"a multiplier must share no factor with {n}, and {reprlib.repr(multiplier)} does")
        if labels[unit] != labels[one]:
            rows = np.vstack([rows, points * unit % n])
            labels = orbit_labels(rows)
    order = int((labels == labels[one]).sum())
    if translations:
        rows, order = np.vstack([np.roll(points, -1), rows]), order * len(points)
    return Group.unchecked(rows, order)


def dihedral_group(n: int) -> Group:
    """Return the 2n maps x → ±x + b modulo `n`, which is at least 3.

    >>> dihedral_group(5)
    <Group of order 10 on 5 points>
    """
    return multiplier_group(integer("n", n, 3), -1, translations=True)


def symmetric_group(n: int) -> Group:
    """Return all the permutations of `n` points.

    >>> symmetric_group(5)
    <Group of order 120 on 5 points>
    """
    return Group.unchecked(np.reshape(shuffles(_points(n), n), (-1, n)), math.factorial(n))
