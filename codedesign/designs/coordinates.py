"""Vectors over GF(q), and the one numbering of points that spaces and their groups share."""

import numpy as np

from codedesign.designs.fields import field, prime_power
from codedesign.support.arguments import integer
from codedesign.support.errors import DoesNotExist, TooLarge

MAX_FIELD_ORDER = 2048
MAX_POINTS = 2**18


def all_vectors(length: int, q: int) -> np.ndarray:
    """Return the vectors in lexicographic order."""
    return np.arange(q**length)[:, None] // q ** np.arange(length)[::-1] % q


def matrix_product(first: np.ndarray, second: np.ndarray, q: int) -> np.ndarray:
    """Multiply matrices over GF(q), or stacks of them."""
    add, multiply, _ = field(q)
    total = np.zeros((), int)
    for inner in range(first.shape[-1]):
        total = add[total, multiply[first[..., :, inner, None], second[..., None, inner, :]]]
    return total


class Coordinates:
    """The `vectors` of the points of AG(dimension, q) or PG(dimension, q).

    The affine point x has the number whose digits are x, and is (1, x) in the projective space. The points at infinity
    follow as (0, ..., 0, 1, -x), so that PG(2, q) is numbered as `projective_plane` numbers it.
    """

    def __init__(self, dimension: int, q: int, *, projective: bool) -> None:
        dimension, q = integer("dimension", dimension), integer("q", q, 2)
        if q > MAX_FIELD_ORDER:
            raise TooLarge(f"a field may have at most {MAX_FIELD_ORDER:,} elements, not {q:,}")
        if not prime_power(q):
            raise DoesNotExist(f"there is no field of order {q}; q must be a prime power")
        if dimension > 18 or q**dimension + projective * (q**dimension - 1) // (q - 1) > MAX_POINTS:
            raise TooLarge(f"a space may have {MAX_POINTS:,} points; dimension {dimension} over GF({q}) gives more")
        self.q, self.projective, self.vectors = q, projective, all_vectors(dimension, q)
        if projective:
            negative = field(q).add.argmin(axis=1)
            tails = [self.vectors, *(negative[all_vectors(length, q)] for length in range(dimension))]
            led = [np.pad(tail, ((0, 0), (1, 0)), constant_values=1) for tail in tails]
            self.vectors = np.vstack([np.pad(part, ((0, 0), (dimension + 1 - part.shape[1], 0))) for part in led])
        self.vectors.flags.writeable = False
        self._digits = q ** np.arange(self.vectors.shape[1])[::-1]
        values = self.vectors @ self._digits
        self._number_of = np.zeros(values.max() + 1, np.int64)
        self._number_of[values] = np.arange(len(values))

    def numbers(self, vectors: np.ndarray) -> np.ndarray:
        """Return the point of each vector. In a projective space none is zero, and any multiple will do."""
        if self.projective:
            _, multiply, powers = field(self.q)
            inverse = np.zeros(self.q, int)
            inverse[powers] = powers[-np.arange(self.q - 1)]
            leading = np.take_along_axis(vectors, (vectors != 0).argmax(axis=-1, keepdims=True), axis=-1)
            vectors = multiply[inverse[leading], vectors]
        return self._number_of[vectors @ self._digits]
