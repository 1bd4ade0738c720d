"""The guide of a sliding window: a cell's log odds are a weighted sum of what the windows that hold it say."""

import functools
import math

import numpy as np

from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.guided.coder import ONE, first_state, narrow
from codedesign_solvers.guided.lines import line_chances
from codedesign_solvers.guided.numbering import trial
from codedesign_solvers.kernels import kernel

MAX_WINDOW = 512
_SUREST = 896
"""Log odds are whole numbers within this bound, to the base 65/64."""

Setting = tuple[int, int, int]
"""The log odds of the cells to come, a shift of each window's log odds, and the strength of their sum."""


class WindowGuide:
    """Fills words with `low` to `high` ones in every `window`. In a `stream`, windows run on into the next word."""

    def __init__(self, length: int, window: int, low: int, high: int, stream: bool, setting: Setting) -> None:
        prior, shift, strength = setting
        prior = min(max(prior, -_SUREST // 2), _SUREST // 2)
        chance = int(_chances()[_SUREST + prior])
        by_room = line_chances([chance * ONE // (ONE - chance)] * window, np.array([high - low]), high)
        opinions = _log_odds(by_room[::-1, 0, ::-1]) - 13 * prior // 16 - shift
        weights = np.array([strength * math.isqrt(2**24 // (window * later)) for later in range(1, window + 1)])
        self.length, self.memory = length, (window - 1) * stream
        self._tables = np.ascontiguousarray(opinions), weights, _chances(), low, stream

    def walk(self, before: np.ndarray, words: np.ndarray, digits: np.ndarray, encoding: bool) -> np.ndarray:
        return _walk_windows(*self._tables, before, words, digits, encoding)


def window_guide(length: int, window: int, low: int, high: int, stream: bool, budget: Budget) -> WindowGuide:
    """Return the guide whose setting, changed one number at a time, carries the most bits in a long trial."""
    if window > MAX_WINDOW:
        raise TooLarge(f"a window may have at most {MAX_WINDOW} points, not {window:,}")

    @functools.cache
    def carried(setting: Setting) -> int:
        budget.check()
        return trial(WindowGuide(2**16, window, low, high, True, setting), 0)[0]

    fifths = min(max(5 * window // 2, 4 * low + high), low + 4 * high)
    best = int(_log_odds(fifths * ONE // (5 * window))), 0, 28
    for size in (4, 2, 1) if low < high else ():
        for step in (8, 0, 0), (-8, 0, 0), (0, 2, 0), (0, -2, 0), (0, 0, 2), (0, 0, -2):
            for _ in range(4):
                moved = best[0] + size * step[0], best[1] + size * step[1], best[2] + size * step[2]
                if carried(moved) <= carried(best):
                    break
                best = moved
    return WindowGuide(length, window, low, high, stream, best)


@functools.cache
def _chances() -> np.ndarray:
    """The chance of each log odds, from the lowest."""
    upper = [min(ONE * 65**log // (65**log + 64**log), ONE - 1) for log in range(_SUREST + 1)]
    return np.array([ONE - chance for chance in upper[:0:-1]] + upper)


def _log_odds(chances: np.ndarray | int) -> np.ndarray:
    return np.searchsorted(_chances()[:-1], chances) - _SUREST


@kernel
def _walk_windows(
    opinions: np.ndarray,
    weights: np.ndarray,
    chances: np.ndarray,
    low: int,
    stream: bool,
    before: np.ndarray,
    words: np.ndarray,
    digits: np.ndarray,
    encoding: bool,
) -> np.ndarray:
    """`opinions[later, ones]` are the log odds from a window with `ones` before the cell and `later` cells after it.

    The window that ends first decides whether there is a choice. No walk meets a dead end, since repeating a full
    window always continues it. No later window holds more ones so far than the first, which is within its high; that
    is checked of `before`. The sum of 512 opinions below 2^12, with weights below 2^20, fits.
    """
    window, high, past = len(weights), opinions.shape[1] - 1, before.shape[1]
    end, states = past + words.shape[1], np.zeros((len(words), 3), np.int64)
    totals, weights_to = np.zeros(end + 1, np.int64), np.cumsum(weights)
    for word in range(len(words)):
        for cell in range(past):
            totals[cell + 1] = totals[cell] + before[word, cell]
        if past and not low - 1 <= totals[past] <= high:
            continue
        state, cell = first_state(digits, word), past
        while state[0] and cell < end:
            first, start = max(window - 1 - cell, 0), cell - window + 1
            ones = totals[cell] - totals[start + first]
            if low == high or ones == high or ones + first < low:
                chance = ONE * min(high - ones, first + 1) // (first + 1)
            else:
                vote = weights_to[first] * opinions[first, ones]
                for later in range(np.uint64(first + 1), np.uint64(window if stream else min(window, end - cell))):
                    held = totals[cell] - totals[np.uint64(start + np.int64(later))]
                    vote += weights[later] * opinions[later, np.uint64(held)]
                chance = chances[_SUREST + min(max(vote >> 16, -_SUREST), _SUREST)]
            bit, state = narrow(digits, word, state, chance, np.int64(words[word, cell - past]), encoding)
            words[word, cell - past], totals[cell + 1] = bit, totals[cell] + bit
            cell += 1
        states[word, 0], states[word, 1], states[word, 2] = state
    return states
