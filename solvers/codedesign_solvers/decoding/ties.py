"""Ties are broken by a hash of the received row: the same way every time, and in no word's favour."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import GOLDEN_RATIO
from codedesign_solvers.decoding.tuning import TIE_PATTERNS
from codedesign_solvers.kernels import inline, kernel

MAX_NOISE = 4


class TieBreaker(NamedTuple):
    salts: np.ndarray
    """A random uint32 for each point."""
    noise: np.ndarray
    """Normal deviates of at most `MAX_NOISE`. Each run of as many as there are points is one random direction."""

    @classmethod
    def of(cls, length: int) -> "TieBreaker":
        random = np.random.default_rng(0)
        noise = random.standard_normal(length + TIE_PATTERNS, np.float32).clip(-MAX_NOISE, MAX_NOISE)
        return cls(random.integers(2**32, size=length, dtype=np.uint32), noise)


@inline
def mixed(key: np.uint64, value: np.uint64) -> np.uint64:
    """Stir a value into a hash. Products wrap modulo 2⁶⁴ on purpose."""
    key = (key ^ value) * GOLDEN_RATIO
    key = (key ^ key >> np.uint64(32)) * GOLDEN_RATIO
    return key ^ key >> np.uint64(29)


@inline
def row_key(received: np.ndarray, row: int, scale: float, salts: np.ndarray) -> np.uint64:
    """Hash a row times `scale`, rounded to float32 so that the units it came in do not matter. The sum wraps."""
    key = np.uint64(0)
    for point in range(len(salts)):
        value = np.float32((received[row, point] + 0.0) * scale)  # adding 0 turns -0 into 0
        key += np.uint64(np.float32(value).view(np.uint32)) * np.uint64(salts[point])
    return mixed(key, key >> np.uint64(32))


@inline
def direction_start(key: np.uint64, attempt: int) -> np.uint64:
    """Return where in the noise a row's direction for one attempt begins."""
    return mixed(key, np.uint64(attempt)) % np.uint64(TIE_PATTERNS)


@inline
def priority(key: np.uint64, by_limb: np.ndarray, index: int) -> np.uint64:
    """Hash a row's key with a packed word. Of tied words the one with the least wins, and each is as likely to."""
    for limb in range(len(by_limb)):
        key = mixed(key, by_limb[limb, index])
    return key


@kernel
def fill_directions(
    received: np.ndarray, salts: np.ndarray, noise: np.ndarray, keys: np.ndarray, directions: np.ndarray
) -> None:
    """Write each row's key, and its direction with entries from -1 to 1. A start is below `TIE_PATTERNS`."""
    for row in range(len(received)):
        largest = 1e-300
        for point in range(len(salts)):
            largest = max(largest, abs(received[row, point]))
        keys[row] = row_key(received, row, 1 / largest, salts)
        start = direction_start(keys[row], 0)
        for point in range(len(salts)):
            directions[row, point] = noise[start + np.uint64(point)] / MAX_NOISE


@kernel
def second_wins(keys: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Say for each key which of two tied words wins. Both lists are packed and transposed."""
    wins = np.empty(len(keys), np.bool_)
    for row in range(len(keys)):
        wins[row] = priority(keys[row], second, row) < priority(keys[row], first, row)
    return wins
