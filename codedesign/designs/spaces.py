"""Projective and affine spaces over finite fields."""

import itertools
import math

import numpy as np

from codedesign.designs.coordinates import Coordinates, all_vectors, matrix_product
from codedesign.support import html
from codedesign.support.arguments import integer
from codedesign.support.errors import TooLarge

MAX_SUBSPACE_POINTS = 2**23
_POINTS_A_BATCH = 2**16


class Space:
    """PG(`dimension`, `order`) if it is `projective`, and otherwise AG(`dimension`, `order`).

    >>> space = Space(3, 2)
    >>> len(space.points), len(space.lines), space.hyperplanes[0].tolist()
    (15, 35, [0, 1, 2, 3, 8, 9, 10])
    """

    def __init__(self, dimension: int, order: int, *, projective: bool = True) -> None:
        self._coordinates = Coordinates(integer("dimension", dimension, 1), order, projective=bool(projective))
        self.dimension, self.order, self.projective = int(dimension), int(order), bool(projective)

    @property
    def points(self) -> np.ndarray:
        """The coordinates of each point. In a projective space the first that is not 0 is 1."""
        return self._coordinates.vectors

    @property
    def lines(self) -> np.ndarray:
        return self.subspaces(1)

    @property
    def planes(self) -> np.ndarray:
        return self.subspaces(2)

    @property
    def hyperplanes(self) -> np.ndarray:
        return self.subspaces(self.dimension - 1)

    def count(self, dimension: int) -> int:
        """Return the number of subspaces of a `dimension`: 0 for points, 1 for lines, and so on.

        >>> projective_space(3, 4).count(1)
        357
        """
        dimension, q = integer("dimension", dimension, 0, self.dimension), self.order
        if self.projective:
            return _gaussian_binomial(self.dimension + 1, dimension + 1, q)
        return q ** (self.dimension - dimension) * _gaussian_binomial(self.dimension, dimension, q)

    def subspaces(self, dimension: int) -> np.ndarray:
        """Return the points of each subspace of a `dimension`, ascending, with the rows in lexicographic order.

        >>> affine_space(2, 2).subspaces(1).tolist()
        [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        """
        count, q = self.count(dimension), self.order
        combinations = Coordinates(dimension, q, projective=self.projective).vectors
        if count * len(combinations) > MAX_SUBSPACE_POINTS:
            raise TooLarge(
                f"subspaces may hold {MAX_SUBSPACE_POINTS:,} points in all, "
                f"and {self.name} has {count:,} with {len(combinations):,} each"
            )
        # An affine subspace is the part of a projective one whose first coordinate is 1.
        hidden = int(not self.projective)
        combinations = np.pad(combinations, ((0, 0), (hidden, 0)), constant_values=1)
        found = []
        for pivots in itertools.combinations(range(self.dimension + 1), dimension + 1):
            if self.projective or pivots[0] == 0:
                bases = _echelon_forms(pivots, self.dimension + 1, q)[..., hidden:]
                for batch in np.array_split(bases, 1 + len(bases) * len(combinations) // _POINTS_A_BATCH):
                    found.append(self._coordinates.numbers(matrix_product(combinations, batch, q)))
        rows = np.sort(np.vstack(found))
        return rows[np.lexsort(rows.T[::-1])]

    @property
    def name(self) -> str:
        return f"{'PG' if self.projective else 'AG'}({self.dimension},{self.order})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Space) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Space {self.name}: {self.count(0):,} points, {self.count(1):,} lines>"

    def _repr_html_(self) -> str:
        rows = [(dimension, self.count(dimension)) for dimension in range(self.dimension)]
        return html.card(self.name, html.table(["dimension", "subspaces"], rows))


def projective_space(dimension: int, order: int) -> Space:
    """Return PG(`dimension`, `order`). The affine points come first, numbered as in `affine_space`.

    >>> projective_space(3, 4)
    <Space PG(3,4): 85 points, 357 lines>
    """
    return Space(dimension, order, projective=True)


def affine_space(dimension: int, order: int) -> Space:
    """Return AG(`dimension`, `order`). A point's coordinates are the digits of its number.

    >>> affine_space(2, 5)
    <Space AG(2,5): 25 points, 30 lines>
    """
    return Space(dimension, order, projective=False)


def _gaussian_binomial(n: int, k: int, q: int) -> int:
    return math.prod(q ** (n - i) - 1 for i in range(k)) // math.prod(q ** (i + 1) - 1 for i in range(k))


def _echelon_forms(pivots: tuple[int, ...], width: int, q: int) -> np.ndarray:
    """Return the reduced row echelon matrices with these pivot columns. Each subspace has just one such basis."""
    free = np.arange(width) > np.array(pivots)[:, None]
    free[:, pivots] = False
    entries = all_vectors(int(free.sum()), q)
    bases = np.zeros((len(entries), *free.shape), np.int16)
    bases[:, free] = entries
    bases[:, range(len(pivots)), pivots] = 1
    return bases
