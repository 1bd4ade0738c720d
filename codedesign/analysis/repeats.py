"""How often independent, uniform constraints repeat or nearly repeat one another."""

import math
from typing import NamedTuple

import numpy as np

from codedesign.codes.code import MAX_INCIDENCES, check_size
from codedesign.support.arguments import integer


class RepeatProbabilities(NamedTuple):
    """The exact chance of a `repeat`, and the bounds `almost_repeat_lower` and `almost_repeat_upper`.

    Two constraints almost repeat when they differ in at most one point, so a repeat counts as well.
    """

    repeat: float
    almost_repeat_lower: float
    almost_repeat_upper: float


def repeat_probabilities(length: int, constraints: int, size: int) -> RepeatProbabilities:
    """Return the chances that some two constraints repeat, or almost do.

    There are `constraints` of them, each on `size` of `length` points, drawn as by `random_code`.

    >>> [round(chance, 4) for chance in repeat_probabilities(16, 10, 4)]
    [0.0245, 0.6367, 0.7356]
    """
    length = integer("length", length, 1)
    check_size(length)
    size = integer("size", size, 1, length)
    earlier = np.arange(integer("constraints", constraints, 0, MAX_INCIDENCES))
    chance = 1 / math.comb(length, size)
    # Each earlier constraint rules out itself and its neighbours. Two that do not clash share at most 4 neighbours.
    most_ruled_out = earlier * (size * (length - size) + 1)
    least_ruled_out = np.maximum.accumulate(most_ruled_out - 2 * earlier * (earlier - 1))
    return RepeatProbabilities(*(_any_of(chance * count) for count in (earlier, least_ruled_out, most_ruled_out)))


def _any_of(chances: np.ndarray) -> float:
    return 1.0 if (chances >= 1).any() else abs(math.expm1(np.log1p(-chances).sum()))
