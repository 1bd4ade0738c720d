"""The arithmetic coder. Each cell of a word narrows an interval, which starts as all fractions from 0 to 1.

A fraction is a row of `digits` in base 256. The interval is `width` units of the last digit that has been read, of
which there are `position`. To encode, the digits are given, and `offset` is how far into the interval they lie. To
decode, they start as zeros and collect the interval's lower end, without carrying.
"""

from typing import Protocol

import numpy as np

from codedesign_solvers.kernels import inline, kernel

SCALE = 20
ONE = 1 << SCALE
"""Chances and odds are in units of 1 / ONE."""

State = tuple[int, int, int]
"""The width, the offset and the position. A width of 0 is a dead end, or a word outside the code."""


class Guide(Protocol):
    """Gives each cell a chance of being 1, from the cells before it."""

    length: int
    memory: int
    """How many cells of the word before it a word depends on."""

    def walk(self, before: np.ndarray, words: np.ndarray, digits: np.ndarray, encoding: bool) -> np.ndarray:
        """Fill `words` from `digits` or the reverse, and return each last state. `before` has `memory` or 0 columns."""


def blank_digits(count: int, length: int) -> np.ndarray:
    """A cell keeps at least 2^-21 of the width, so it reads at most three digits."""
    return np.zeros((count, 3 * length + 8), np.int64)


@inline
def first_state(digits: np.ndarray, word: int) -> State:
    offset = 0
    for position in range(5):
        offset = offset << 8 | digits[word, position]
    return 1 << 40, offset, 5


@inline
def narrow(digits: np.ndarray, word: int, state: State, chance: int, bit: int, encoding: bool) -> tuple[int, State]:
    """Give the lower part of the interval to a 0 and the upper to a 1, and keep the part of `bit` or of the digits.

    The width stays in (2^32, 2^40], so its product with a chance fits, and a part is empty only if its chance is 0.
    """
    width, offset, position = state
    lower = width * (ONE - chance) >> SCALE
    if encoding:
        bit = np.int64(offset >= lower)  # type: ignore[assignment]
        offset -= bit * lower
    else:
        digits[word, position - 1] += bit * lower
    width = lower + bit * (width - 2 * lower)
    while 0 < width <= 1 << 32:
        width, offset, position = width << 8, offset << 8 | digits[word, position], position + 1
    return bit, (width, offset, position)


@kernel
def last_points(digits: np.ndarray, states: np.ndarray, bits: int, points: np.ndarray) -> np.ndarray:
    """Fill `points` with the last fraction of so many `bits` before each interval's end; say if it is in the interval.

    A digit holds less than 2^41 before the carry, and the distance from the point to the end stops growing at 2^48.
    """
    inside = np.zeros(len(digits), np.bool_)
    for word in range(len(digits)):
        width, position = states[word, 0], states[word, 2]
        if width and 8 * position > bits:
            carry = width - 1
            for place in range(position - 1, -1, -1):
                carry += digits[word, place]
                digits[word, place], carry = carry & 255, carry >> 8
            for place in range(points.shape[1]):
                points[word, place] = digits[word, place]
            distance = digits[word, bits // 8] & 255 >> bits % 8
            for place in range(bits // 8 + 1, position):
                distance = min(distance << 8 | digits[word, place], 1 << 48)
            inside[word] = distance < width
    return inside
