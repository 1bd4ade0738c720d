"""Generators and orders of the usual groups on the integers modulo n."""

import math
import reprlib
from collections.abc import Iterable

import numpy as np

from codedesign.designs.groups.permutations import check_degree
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput
from codedesign_solvers.groups import Symmetry, orbit_labels, shuffles


def _points(n: int) -> np.ndarray:
    check_degree(integer("n", n, 1))
    return np.arange(n)


def cyclic(n: int, cycles: int = 1) -> Symmetry:
    n, cycles = integer("n", n, 1), integer("cycles", cycles, 1)
    return Symmetry(n, np.roll(_points(n * cycles).reshape(cycles, n), -1, axis=1).reshape(1, -1))


def multiplier(n: int, multipliers: int | Iterable[int] | None = None, *, translations: bool = False) -> Symmetry:
    points = _points(n)
    if multipliers is None:
        multipliers = np.flatnonzero(np.gcd(points, n) == 1).tolist()
    rows, labels, one = np.empty((0, n), np.int64), points, 1 % n
    for given in multipliers if isinstance(multipliers, Iterable) else [multipliers]:
        unit = integer("a multiplier", given, None) % int(n)
        if math.gcd(unit, n) > 1:
            raise InvalidInput(f"a multiplier must share no factor with {n}, and {reprlib.repr(given)} does")
        if labels[unit] != labels[one]:
            rows = np.vstack([rows, points * unit % n])
            labels = orbit_labels(rows)
    order = int((labels == labels[one]).sum())
    if translations:
        rows, order = np.vstack([np.roll(points, -1), rows]), order * len(points)
    return Symmetry(order, rows)


def dihedral(n: int) -> Symmetry:
    return multiplier(integer("n", n, 3), -1, translations=True)


def symmetric(n: int) -> Symmetry:
    generators = np.reshape(shuffles(_points(n), n), (-1, n))
    return Symmetry(math.factorial(n), generators)
