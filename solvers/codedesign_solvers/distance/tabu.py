"""Tabu search for one solution. It often finds in a millisecond what takes SAT seconds, but it can exclude nothing."""

from collections.abc import Generator

import numpy as np

from codedesign_solvers.core import AllowedSums, Ragged, System
from codedesign_solvers.distance.tuning import CANDIDATES, FLIP_STEPS_A_MILLISECOND, SLICES_A_TENURE, TENURES
from codedesign_solvers.kernels import kernel, new_stream, random_below

_UNIT_MISS = 16
"""The penalty for a sum that is off by one point's weight. Smaller misses are fractions of it."""


def constraint_sums(system: System, values: np.ndarray) -> np.ndarray:
    """The running total may wrap around, but each difference is a sum that fits 64 bits, and so is exact."""
    starts, points = system.constraint_points
    terms = values[points] * system.constraint_weights if system.weighted else values[points]
    return np.diff(np.append(0, np.cumsum(terms, dtype=np.int64))[starts])


def random_word(system: System, random: np.random.Generator) -> np.ndarray:
    """Return independent bits, about as dense as the constraints want."""
    allowed, incidences = system.allowed, len(system.constraint_points.items)
    density = 1 / 2 if system.weighted else (allowed.low + allowed.high).sum() / max(1, 2 * incidences)
    return (random.random(system.length) < density).astype(np.uint8)


def repair(
    system: System, allowed: AllowedSums, word: np.ndarray, held: np.ndarray, random: np.random.Generator
) -> Generator[float, None, np.ndarray]:
    """Return a word, near `word` if it can, that keeps the `held` points and has `allowed` sums.

    Each slice yields its nominal milliseconds. If there is no such word, it never ends.
    """
    word, sums = word.copy(), constraint_sums(system, word)
    free_from = np.zeros(system.length, np.int64)
    free_from[held] = np.iinfo(np.int64).max
    weights, scales = np.zeros(0, np.int64), np.zeros(len(sums))
    if not system.plain:
        weights, lengths = system.point_weights, np.diff(system.constraint_points.starts)
        scales = np.bincount(system.point_constraints.items, abs(weights), len(sums)) / np.maximum(lengths, 1)
        scales[(scales == 1) & (allowed.step == 1) & (constraint_sums(system, np.ones_like(word)) == lengths)] = 0
    tables = system.constraint_points, system.point_constraints, weights, allowed, scales
    stream, flips, slices = new_stream(random), 0, 0
    while True:
        tenure = TENURES[slices // SLICES_A_TENURE % len(TENURES)]
        if (flips := _flip(*tables, word, sums, free_from, tenure, stream, flips)) < 0:
            return word
        slices += 1
        yield 1


@kernel
def _flip(
    constraint_points: Ragged,
    point_constraints: Ragged,
    weights: np.ndarray,
    allowed: AllowedSums,
    scales: np.ndarray,
    word: np.ndarray,
    sums: np.ndarray,
    free_from: np.ndarray,
    tenure: int,
    stream: np.ndarray,
    flips: int,
) -> int:
    """Keep flipping the point of a broken constraint that most lowers the sum of squared misses; then it must rest.

    Return the flips so far, or -1 once none is broken. A wider constraint's scale is its mean weight. A plain one's
    is 0, and a plain system has no `weights`.
    `sums` are always those of `word`, so at most 2⁶⁰ in size, and a point is in at most 2²² constraints.
    """
    (point_starts, points), (holder_starts, holders) = constraint_points, point_constraints
    (low, high, step, starts, listed), steps, wide = allowed, 0, len(weights) > 0

    def miss(row: int, total: int) -> int:
        """The penalty of a wider constraint, below 2²⁴. Passing `allowed` to a kernel costs twenty times as much."""
        gap, met = max(low[row] - total, total - high[row]), step[row] > 0 and (total - low[row]) % step[row] == 0
        for index in range(starts[row], starts[row + 1]):
            met |= listed[index] == total
        return int(_UNIT_MISS / 2 * (1 + min(gap / scales[row], 1000.0) ** 2)) if gap > 0 else _UNIT_MISS * (not met)

    while steps < FLIP_STEPS_A_MILLISECOND:
        flips += 1
        chosen, least, candidates, broken = -1, 0, 0, False
        line, turn = random_below(stream, len(sums)), random_below(stream, 2**30)
        for _ in range(len(sums)):
            line = line + 1 if line + 1 < len(sums) else 0
            steps += 1 + starts[line + 1] - starts[line]
            plain = not (wide and scales[line])
            if low[line] <= sums[line] <= high[line] and (plain or not miss(line, sums[line])):
                continue
            broken, too_many = True, sums[line] > high[line]
            start, size = point_starts[line], point_starts[line + 1] - point_starts[line]
            offset = turn % max(size, 1)
            for _ in range(size):
                offset = offset + 1 if offset + 1 < size else 0
                point = points[start + offset]
                steps += 1
                bit = word[point] == 1
                if (plain and bit != too_many) or free_from[point] > flips:
                    continue
                change = 0
                for index in range(holder_starts[point], holder_starts[point + 1]):
                    holder = holders[index]
                    if wide and scales[holder]:
                        after = sums[holder] + (-weights[index] if bit else weights[index])
                        change += miss(holder, after) - miss(holder, sums[holder])
                        steps += 8 + 2 * (starts[holder + 1] - starts[holder])
                    else:
                        over, under = sums[holder] - high[holder], low[holder] - sums[holder]
                        toward, away = (under, over) if bit else (over, under)
                        change += _UNIT_MISS * (max(2 * toward + 1, 0) - max(2 * away - 1, 0))
                steps += holder_starts[point + 1] - holder_starts[point]
                if chosen < 0 or change < least:
                    chosen, least = point, change
                candidates += 1
                if candidates == CANDIDATES:
                    break
            if candidates == CANDIDATES:
                break
        if not broken:
            return -1
        if chosen >= 0:
            word[chosen] ^= 1
            free_from[chosen] = flips + 2 + random_below(stream, tenure)
            for index in range(holder_starts[chosen], holder_starts[chosen + 1]):
                sums[holders[index]] += (2 * np.int64(word[chosen]) - 1) * (weights[index] if wide else 1)
    return flips
