"""The transitive groups that good codes tend to have, for each number of points."""

import functools
import itertools
from collections.abc import Iterator

import numpy as np

from codedesign.designs.fields import prime_power
from codedesign.designs.groups import linear, modular
from codedesign_solvers.groups import Symmetry

Named = tuple[str, Symmetry]


@functools.cache
def linear_groups(degree: int) -> list[Named]:
    """Return the projective, affine and semilinear groups on so many points, and the affine maps modulo the degree."""
    found: list[Named] = []
    for q, n in itertools.product(filter(prime_power, range(2, degree + 1)), range(1, degree.bit_length() + 1)):
        if q**n == degree:
            kinds = "AGL", "AGammaL", "ASL", "translations"
            found += [(f"{kind}({n},{q})", linear.affine(n, q, kind)) for kind in kinds]
        if n > 1 and q**n - 1 == degree * (q - 1):
            found += [(f"{kind}({n},{q})", linear.projective(n, q, kind)) for kind in ("PSL", "PGammaL")]
            found.append((f"the normaliser of a Singer cycle of PG({n - 1},{q})", linear.singer(n, q, normaliser=True)))
    found.append((f"the affine maps modulo {degree}", modular.multiplier(degree, translations=True)))
    if degree == 24:
        found.append(("M24", _mathieu()))
    return list({group.order: (name, group) for name, group in reversed(found)}.values())


@functools.cache
def product_groups(degree: int) -> list[Named]:
    """Return products of two such groups, which move the rows and the columns of a grid."""
    return [
        (f"{first} × {second}", Symmetry(rows.order * columns.order, np.array(list(_on_a_grid(rows, columns)))))
        for height in range(2, int(degree**0.5) + 1)
        if degree % height == 0
        for (first, rows), (second, columns) in itertools.product(_largest(height), _largest(degree // height))
    ]


def _largest(degree: int) -> list[Named]:
    return sorted(linear_groups(degree), key=lambda named: -named[1].order)[:2]


def _on_a_grid(rows: Symmetry, columns: Symmetry) -> Iterator[np.ndarray]:
    grid = np.arange(rows.generators.shape[1] * columns.generators.shape[1]).reshape(rows.generators.shape[1], -1)
    yield from (grid[images].ravel() for images in rows.generators)
    yield from (grid[:, images].ravel() for images in columns.generators)


def _mathieu() -> Symmetry:
    """To PSL(2,23) add Conway's map: x³/9 on the squares, and 9x³ on the others."""
    squares = {x * x % 23 for x in range(23)}
    cubing = [x**3 * (pow(9, -1, 23) if x in squares else 9) % 23 for x in range(23)]
    return Symmetry(244_823_040, np.vstack([linear.projective(2, 23, "PSL").generators, [*cubing, 23]]))
