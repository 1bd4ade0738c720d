"""The guide of a two-dimensional array: each column offers a chance, and a table makes each row's sum come out."""

import numpy as np

from codedesign_solvers.core import TooLarge
from codedesign_solvers.guided.coder import ONE, SCALE, first_state, narrow
from codedesign_solvers.guided.lines import balanced_tilts, line_chances, weighed
from codedesign_solvers.kernels import inline, kernel

MAX_SIDE, MAX_CHANCES = 1024, 2**25


class ArrayGuide:
    """Fills an array of `points` row by row, given a low and a high for each of its `rows` and `columns`."""

    memory = 0

    def __init__(self, points: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> None:
        if max(points.shape) > MAX_SIDE:
            raise TooLarge(f"an array may have sides of at most {MAX_SIDE:,}, not {max(points.shape):,}")
        lows, highs = columns.T
        slacks, kinds = np.unique(np.where(lows > 0, highs - lows, len(rows)), return_inverse=True)
        if len(rows) * len(slacks) * (highs.max() + 1) > MAX_CHANCES:
            raise TooLarge(f"its rows times the bounds of its different columns come to more than {MAX_CHANCES:,}")
        tilts = balanced_tilts(rows, columns)
        chances = line_chances(tilts, slacks, int(highs.max()))
        if (lows == highs).all() and (rows[:, 0] == rows[:, 1]).all():
            _favour_even_columns(chances, rows[:, 0], len(columns))
        below = rows.sum(axis=0) - rows.cumsum(axis=0)
        by_row, by_column = np.column_stack([rows, below, tilts]), np.column_stack([highs, slacks[kinds], kinds])
        self.length, self._tables = points.size, (*map(np.ascontiguousarray, (points, by_row, by_column)), chances)

    def walk(self, before: np.ndarray, words: np.ndarray, digits: np.ndarray, encoding: bool) -> np.ndarray:
        return _walk_arrays(*self._tables, words, digits, encoding)


def _favour_even_columns(chances: np.ndarray, row_sums: np.ndarray, width: int) -> None:
    """Apply Harrison and Miller's factor exp(t), as (1 + t/2) / (1 - t/2): even columns leave more ways to finish."""
    rooms = np.arange(chances.shape[2])
    for row in range(len(chances)):
        ones, cells = int(row_sums[row + 1 :].sum()), (len(chances) - 1 - row) * width
        if 0 < ones < cells:
            t = (cells // width * (width + 2 * ones - 2 * width * rooms) << SCALE) // (2 * ones * (cells - ones))
            t, plain = t.clip(-ONE, ONE), chances[row].astype(np.int64)
            chances[row] = weighed(plain, ONE - plain, (2 * ONE + t << SCALE) // (2 * ONE - t))


@kernel
def weigh_row(offers: np.ndarray, low: int, high: int, tilt: int, ahead: np.ndarray) -> None:
    """Fill `ahead[column, ones]` with the weight of finishing a row whose cells are 1 with the chances in `offers`.

    A finished row has `low` to `high` ones, and its `tilt` is undone. Each weight is a mean of two later ones, so it
    stays within 2^31. It is rounded up, so it is 0 only if the row cannot be finished. Only the counts that can occur
    are filled, and one on each side: `ahead` has `high` + 2 columns or more.
    """
    width, weight = len(offers), 1 << 31
    ahead[width, : high + 2] = 0
    for step in range(high - low + 1):
        ahead[width, high - step if tilt < ONE else low + step] = weight
        weight = -(-weight * min(tilt, ONE) // max(tilt, ONE))
    for column in range(width - 1, -1, -1):
        one, zero = np.uint64(np.uint32(offers[column])), np.uint64(np.uint32(ONE - offers[column]))
        fewest, here, later = max(low - (width - column), 0), ahead[column], ahead[column + 1]
        here[max(fewest - 1, 0)] = here[high + 1] = 0
        for count in range(np.uint64(fewest), np.uint64(min(column, high) + 1)):
            total = zero * np.uint64(later[count]) + one * np.uint64(later[count + np.uint64(1)])
            here[count] = (total + np.uint64(ONE - 1)) >> np.uint64(SCALE)


@inline
def chance_in_row(offers: np.ndarray, ahead: np.ndarray, column: int, ones: int) -> int:
    """Return the chance of a 1 in a row that can be finished. It is certain only if the other bit rules that out."""
    with_one = offers[column] * np.int64(ahead[column + 1, ones + 1])
    with_zero = (ONE - offers[column]) * np.int64(ahead[column + 1, ones])
    chance = np.int64(np.uint64(with_one) // np.uint64(ahead[column, ones]))
    return min(max(chance, min(with_one, 1)), ONE - 1) if with_zero else ONE  # type: ignore[return-value]


@kernel
def _walk_arrays(
    points: np.ndarray,
    by_row: np.ndarray,
    by_column: np.ndarray,
    chances: np.ndarray,
    words: np.ndarray,
    digits: np.ndarray,
    encoding: bool,
) -> np.ndarray:
    """A bit whose chance is 0 ends the walk, so a column's room never falls below 0, nor a row pass its high."""
    height, width = points.shape
    ahead, states = np.empty((width + 1, by_row[:, 1].max() + 2), np.uint32), np.zeros((len(words), 3), np.int64)
    offers, rooms = np.empty(width, np.int64), np.empty(width, np.int64)
    for word in range(len(words)):
        state = first_state(digits, word)
        for column in range(width):
            rooms[column] = by_column[column, 0]
        for row in range(height):
            owed = spare = ones = 0
            for column in range(width):
                offers[column] = chances[row, by_column[column, 2], rooms[column]]
                owed += max(rooms[column] - by_column[column, 1], 0)
                spare += min(rooms[column], height - row)
            low, high = max(by_row[row, 0], owed - by_row[row, 3]), min(by_row[row, 1], spare - by_row[row, 2])
            if low <= high:
                weigh_row(offers, low, high, by_row[row, 4], ahead)
            if low > high or not ahead[0, 0]:
                state = 0, 0, 0
            column = 0
            while state[0] and column < width:
                point, chance = points[row, column], chance_in_row(offers, ahead, column, ones)
                bit, state = narrow(digits, word, state, chance, np.int64(words[word, point]), encoding)
                words[word, point] = bit
                rooms[column] -= bit
                ones, column = ones + bit, column + 1
            if not state[0]:
                break
        states[word, 0], states[word, 1], states[word, 2] = state
    return states
