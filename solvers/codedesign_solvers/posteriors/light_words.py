"""The best word of a list and its lead over the next, for words with few ones, such as barcodes."""

import numpy as np

from codedesign_solvers.kernels import kernel

_LANES = 64
_ROUNDING = 2.0**-50


def best_two(words: np.ndarray, received: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return for each row the word with the greatest total on its ones, its lead, and the values against it.

    A lead that is only rounding is 0. A value counts against the word by its magnitude, or by 1 if that is less.
    """
    most = 4 * max(1, -(-int(words.sum(axis=1).max()) // 4))
    ones = np.full((len(words), most), words.shape[1], np.uint32)  # filled up with a point whose value is 0
    rows, points = np.nonzero(words)
    ones[rows, np.arange(len(rows)) - np.searchsorted(rows, rows)] = points
    best, leads, against = np.empty(len(received), np.int64), np.empty(len(received)), np.empty(len(received))
    _scan(words, ones, received, best, leads, against)
    return best, leads, against


@kernel
def _scan(
    words: np.ndarray,
    ones: np.ndarray,
    received: np.ndarray,
    best: np.ndarray,
    leads: np.ndarray,
    against: np.ndarray,
) -> None:
    """Each lane keeps its two greatest totals so far. A word's `ones` are added four at a time."""
    count, length = received.shape
    values, totals = np.zeros((length + 1, _LANES)), np.zeros(_LANES)
    first, second, chosen = np.empty(_LANES), np.empty(_LANES), np.zeros(_LANES)
    for start in range(0, count, _LANES):
        lanes = min(_LANES, count - start)
        for lane in range(lanes):
            for point in range(length):
                values[point, lane] = received[start + lane, point]
        first[:], second[:], chosen[:] = -np.inf, -np.inf, 0
        for word in range(len(words)):
            for place in range(4, ones.shape[1], 4):
                a, b, c, d = ones[word, place], ones[word, place + 1], ones[word, place + 2], ones[word, place + 3]
                for lane in range(lanes):
                    four = (values[a, lane] + values[b, lane]) + (values[c, lane] + values[d, lane])
                    totals[lane] = four + (totals[lane] if place > 4 else 0)
            a, b, c, d = ones[word, 0], ones[word, 1], ones[word, 2], ones[word, 3]
            for lane in range(lanes):  # written without branches, so that it vectorises
                total = totals[lane] + (values[a, lane] + values[b, lane]) + (values[c, lane] + values[d, lane])
                held, runner_up, leader = first[lane], second[lane], chosen[lane]
                lesser = total if total < held else held
                second[lane] = lesser if lesser > runner_up else runner_up
                first[lane] = total if total > held else held
                chosen[lane] = leader + (word - leader) * (1.0 if total > held else 0.0)
        for lane in range(lanes):
            row, size, lead = start + lane, 0.0, first[lane] - second[lane]
            word, wrong = int(chosen[lane]), 0.0
            for point in range(length):
                value = received[row, point]
                size += abs(value)
                wrong += min(1.0, max(0.0, value * (1.0 - 2.0 * words[word, point])))
            best[row], leads[row], against[row] = word, lead if lead > _ROUNDING * length * size else 0, wrong
