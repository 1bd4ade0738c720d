"""Bounds on the rates of single constraints and of square arrays, in message bits per code bit."""

import math
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from codedesign.codes.accepted import allowed_ones
from codedesign.codes.sums import K
from codedesign.support.arguments import integer
from codedesign_solvers.core import clipped

MAX_SIDE = 10**9


class RateBounds(NamedTuple):
    """`simple_lower` <= `lower` <= rate <= `upper` <= `simple_upper`, up to rounding.

    The simple bounds come from Stirling's estimate of the central binomial coefficient, so the lower is None unless k
    allows half the side. `outer_product` is the most that a network of this many nodes could reach by storing
    arbitrary words, at one word a node.
    """

    lower: float
    upper: float
    simple_lower: float | None
    simple_upper: float
    outer_product: float


def rate_bounds(side: int, dims: int = 2, k: K | None = None) -> RateBounds:
    """Bound the rate of the hypercube code of a `side` with `dims` 1, where the bounds meet, or 2. `k` has any form.

    An array's upper bound ignores the columns. Its lower bound is Knutson's, for the allowed sum nearest to half:
    matrices with such rows have at most (side + 1)**side vectors of column sums, and the constant one is most common.

    >>> bounds = rate_bounds(6)
    >>> round(bounds.lower, 4), round(bounds.upper, 4)
    (0.2524, 0.7203)
    """
    from scipy.special import betaln

    side, dims = integer("side", side, 1, MAX_SIDE), integer("dims", dims, 1, 2)
    sums = allowed_ones(k, side)
    middle = bisect_left(sums, side / 2)
    central = min(sums[max(middle - 1, 0) : middle + 1], key=lambda ones: abs(2 * ones - side))
    # Sums further from half than this have fewer rows by a factor of e**50, which is lost in rounding.
    least = min(central, side - central) - 5 * math.isqrt(side) - 10
    ones = np.array(clipped(sums, least, side - least))
    bits = np.where(ones % side, -betaln(ones + 1, side - ones + 1) / math.log(2) - math.log2(side + 1), 0)
    row_bits = min(float(np.logaddexp2.reduce(bits - bits.max()) + bits.max()), side)
    column_cost = (dims - 1) * math.log2(side + 1)
    # An odd side has half the rows of the next even one, and Stirling's bound holds only for even sides.
    least_row_bits = side - math.log2(2 * (side + side % 2)) / 2
    return RateBounds(
        lower=(row_bits if dims == 1 else max(0.0, float(bits.max()) - column_cost)) / side,
        upper=row_bits / side,
        simple_lower=max(0.0, least_row_bits - column_cost) / side if abs(2 * central - side) <= 1 else None,
        simple_upper=min(1.0, 1 - math.log2(math.pi * side / 2 / len(sums) ** 2) / (2 * side)),
        outer_product=dims * math.log2(side) / side**dims,
    )
