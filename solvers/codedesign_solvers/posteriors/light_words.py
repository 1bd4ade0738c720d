"""The best word of a list and its lead over the next, for words with few ones, such as barcodes."""

import numpy as np

from codedesign_solvers.kernels import kernel

_LANES = 64
_ROUNDING = 2.0**-50


def best_two(words: np.ndarray, received: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return for each row the word with the greatest total on its ones, its lead, and the values against it.

    A lead that is only rounding is 0. A value counts against the word by its magnitude, or by 1 if that is less.
    """
    starts, ones = np.append(0, words.sum(axis=1, dtype=np.int64).cumsum()), np.nonzero(words)[1].astype(np.uint32)
    best, leads, against = np.empty(len(received), np.int64), np.empty(len(received)), np.empty(len(received))
    _scan(words, starts, ones, received, best, leads, against)
    return best, leads, against


@kernel
def _scan(
    words: np.ndarray,
    starts: np.ndarray,
    ones: np.ndarray,
    received: np.ndarray,
    best: np.ndarray,
    leads: np.ndarray,
    against: np.ndarray,
) -> None:
    """Each lane keeps its two greatest totals so far. A last, short group leaves stale values in its other lanes."""
    count, length = received.shape
    values, totals = np.zeros((length, _LANES)), np.empty(_LANES)
    first, second, chosen = np.empty(_LANES), np.empty(_LANES), np.zeros(_LANES, np.int64)
    for start in range(0, count, _LANES):
        lanes = min(_LANES, count - start)
        for lane in range(lanes):
            for point in range(length):
                values[point, lane] = received[start + lane, point]
        first[:], second[:], totals[:] = -np.inf, -np.inf, 0
        for word in range(len(words)):
            for place in range(np.uint64(starts[word]), np.uint64(starts[word + 1])):
                point = ones[place]
                for lane in range(_LANES):
                    totals[lane] += values[point, lane]
            for lane in range(_LANES):
                total, held, runner_up = totals[lane], first[lane], second[lane]
                lesser = held if total > held else total
                second[lane] = lesser if lesser > runner_up else runner_up
                first[lane] = total if total > held else held
                chosen[lane] += (word - chosen[lane]) * (total > held)
                totals[lane] = 0
        for lane in range(lanes):
            row, size, lead = start + lane, 0.0, first[lane] - second[lane]
            best[row], against[row] = chosen[lane], 0
            for point in range(length):
                value = received[row, point]
                size += abs(value)
                against[row] += min(1.0, max(0.0, -value if words[chosen[lane], point] else value))
            leads[row] = lead if lead > _ROUNDING * length * size else 0
