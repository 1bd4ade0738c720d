"""Random Latin squares."""

import numpy as np

from codedesign.designs.fields import abelian_group
from codedesign.designs.latin import check_latin
from codedesign.support.arguments import generator, integer
from codedesign.support.errors import TooLarge
from codedesign_solvers.designs import shuffle_square

MAX_ORDER = 512


def random_latin_square(order: int, seed: int | np.random.Generator | None = None) -> np.ndarray:
    """Return a Latin square of `order` n, on 0 to n - 1, from a chain whose limit is uniform over all of them.

    One `seed` always gives the same square.

    >>> random_latin_square(7, seed=1).shape
    (7, 7)
    """
    order, random = integer("order", order, 1), generator(seed)
    if order > MAX_ORDER:
        raise TooLarge(f"a random Latin square may have order at most {MAX_ORDER}, not {order:,}")
    square = abelian_group([order])
    shuffle_square(square, order**2 + 200, random)
    rows, columns, symbols = (random.permutation(order) for _ in range(3))
    return check_latin(symbols[square[np.ix_(rows, columns)]])[0]
