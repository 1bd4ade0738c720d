"""Tabu search for one solution. It often finds in a millisecond what takes SAT seconds, but it can exclude nothing."""

from collections.abc import Generator

import numpy as np

from codedesign_solvers.core import GOLDEN_RATIO, System
from codedesign_solvers.kernels import kernel

_STEPS_A_MILLISECOND = 500_000
_CANDIDATES = 256
_TENURES = (8, 16, 2, 12)  # nets like the first, irregular codes long rests and Latin squares short ones
_SLICES_A_TENURE = 16


def constraint_sums(system: System, values: np.ndarray) -> np.ndarray:
    starts, points = system.constraint_points
    return np.diff(np.append(0, np.cumsum(values[points], dtype=np.int64))[starts])


def random_word(system: System, random: np.random.Generator) -> np.ndarray:
    """Return independent bits, about as dense as the constraints want."""
    density = (system.low + system.high).sum() / max(1, 2 * len(system.constraint_points.items))
    return (random.random(system.length) < density).astype(np.uint8)


def repair(
    system: System, low: np.ndarray, high: np.ndarray, word: np.ndarray, held: np.ndarray
) -> Generator[float, None, np.ndarray]:
    """Return a word, near `word` if it can, that keeps the `held` points and has its sums from `low` to `high`.

    Each slice yields its nominal milliseconds. If there is no such word, it never ends.
    """
    word, sums = word.copy(), constraint_sums(system, word)
    free_from = np.zeros(system.length, np.int64)
    free_from[held] = np.iinfo(np.int64).max
    tables, flips, slices = (*system.constraint_points, *system.point_constraints, low, high), 0, 0
    while ((sums < low) | (sums > high)).any():
        if slices:
            yield 1
        tenure = _TENURES[slices // _SLICES_A_TENURE % len(_TENURES)]
        flips, slices = _flip(*tables, word, sums, free_from, tenure, flips), slices + 1
    return word


@kernel
def _flip(
    point_starts: np.ndarray,
    points: np.ndarray,
    holder_starts: np.ndarray,
    holders: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    word: np.ndarray,
    sums: np.ndarray,
    free_from: np.ndarray,
    tenure: int,
    flips: int,
) -> int:
    """Keep flipping the point of a broken constraint that most lowers the sum of squared misses; then it must rest."""
    steps = 0
    while steps < _STEPS_A_MILLISECOND:
        flips += 1
        noise = np.uint64(flips) * GOLDEN_RATIO
        noise = (noise ^ noise >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
        random = np.int64(noise >> np.uint64(32))
        chosen, least, candidates, broken = -1, 0, 0, False
        line = int(random) % len(sums)
        for _ in range(len(sums)):
            line = line + 1 if line + 1 < len(sums) else 0
            steps += 1
            if low[line] <= sums[line] <= high[line]:
                continue
            broken, bit = True, sums[line] > high[line]
            start, size = point_starts[line], point_starts[line + 1] - point_starts[line]
            offset = (random >> 8) % max(size, 1)
            for _ in range(size):
                offset = offset + 1 if offset + 1 < size else 0
                point = points[start + offset]
                steps += 1
                if word[point] != bit or free_from[point] > flips:
                    continue
                change = 0
                for index in range(holder_starts[point], holder_starts[point + 1]):
                    holder = holders[index]
                    over, under = sums[holder] - high[holder], low[holder] - sums[holder]
                    toward, away = (under, over) if bit else (over, under)
                    change += max(2 * toward + 1, 0) - max(2 * away - 1, 0)
                steps += holder_starts[point + 1] - holder_starts[point]
                if chosen < 0 or change < least:
                    chosen, least = point, change
                candidates += 1
                if candidates == _CANDIDATES:
                    break
            if candidates == _CANDIDATES:
                break
        if not broken:
            break
        if chosen >= 0:
            word[chosen] ^= 1
            free_from[chosen] = flips + 2 + (random >> 20) % tenure
            for index in range(holder_starts[chosen], holder_starts[chosen + 1]):
                sums[holders[index]] += 2 * np.int64(word[chosen]) - 1
    return flips
