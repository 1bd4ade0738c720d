"""How likely each cell of an array is to be 1, given the ones above it in its column.

The guide only steers: a poor one makes the weights uneven, and never wrong. It is belief propagation in which lines
with equal bounds share one message, with the Gaussian correction that Harrison and Miller use for exact sums.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.sampling.tuning import BALANCE_ROUNDS, BALANCED, MAX_ODDS

_SUREST = 30.0


class RowGuide(NamedTuple):
    row_bounds: np.ndarray
    """The low and the high of each row."""
    tilts: np.ndarray
    """The log odds that each row's bounds give to a 1 in it."""
    column_kinds: np.ndarray
    odds: np.ndarray
    """By row, kind of column and ones above: the tilted odds of a 1, or 0 or infinity where there is no choice."""
    expected: np.ndarray
    """Likewise, the ones that a column expects from that row down. It is empty if every line has an exact sum."""
    totals: np.ndarray
    """For the rows from each one down: their mean total, the play that their bounds leave it, and a free column's
    variance."""


class _Lines:
    """The rows, or the columns, in kinds of equal bounds."""

    def __init__(self, bounds: np.ndarray, size: int) -> None:
        self.bounds, self.kinds, self.counts = np.unique(bounds, axis=0, return_inverse=True, return_counts=True)
        self.size, self.tilts, self.ones = size, np.zeros(len(self.bounds)), np.arange(bounds.max() + 1)
        log_binomials = np.append(0, np.log((size - self.ones[:-1]) / self.ones[1:]).cumsum())
        self.allowed = (self.bounds[:, :1] <= self.ones) & (self.ones <= self.bounds[:, 1:])
        self._log_ways = np.where(self.allowed, log_binomials, -np.inf)

    def moments(self, densities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean and variance of each kind's sum, were its cells alike and free but for its own bounds."""
        logs = self._log_ways + (_log_odds(densities) - self.tilts)[:, None] * self.ones
        chances = np.exp(logs - logs.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        means = chances @ self.ones
        return means, (chances * (self.ones - means[:, None]) ** 2).sum(axis=1)

    def lean(self, densities: np.ndarray) -> float:
        """Move the tilts half way to those that give each kind its mean sum, and return the largest move."""
        moves = (_log_odds(self.moments(densities)[0] / self.size) - _log_odds(densities)) / 2
        self.tilts = np.clip(self.tilts + moves, -_SUREST, _SUREST)
        return float(np.abs(moves).max())


def _log_odds(chances: np.ndarray) -> np.ndarray:
    chances = np.clip(chances, 1e-12, 1 - 1e-12)
    return np.log(chances / (1 - chances))


def build_row_guide(row_bounds: np.ndarray, column_bounds: np.ndarray, budget: Budget) -> RowGuide:
    """Return the guide of an array whose lines each have a low and a high that they can meet."""
    height, width = len(row_bounds), len(column_bounds)
    rows, columns = _Lines(row_bounds, width), _Lines(column_bounds, height)
    if height * columns.allowed.size > MAX_ODDS:
        raise TooLarge(f"its rows times the bounds of its different columns come to more than {MAX_ODDS:,}")
    for _ in range(BALANCE_ROUNDS):
        budget.check()
        cells = 1 / (1 + np.exp(-np.add.outer(rows.tilts, columns.tilts)))
        densities = cells @ columns.counts / width
        if max(rows.lean(densities), columns.lean(rows.counts @ cells / height)) < BALANCED:
            break
    # A row whose sum varies less than chance would have it favours columns that even out.
    variances = np.maximum(cells * (1 - cells) @ columns.counts, 1e-9)
    rigidities = np.clip(1 - rows.moments(densities)[1] / np.maximum(width * densities * (1 - densities), 1e-9), 0, 1)
    by_row = np.stack([rows.tilts, densities, variances, rigidities], axis=1)[rows.kinds]
    ranged = any((lines.bounds[:, 0] < lines.bounds[:, 1]).any() for lines in (rows, columns))
    below = np.stack([width * densities, variances, rigidities * variances], axis=1)[rows.kinds][::-1]
    mean, free, removed = below.cumsum(axis=0)[::-1].T
    totals = np.stack([mean, free * (free - removed) / np.maximum(removed, 1e-9), free / width], axis=1)
    tables = _column_tables(columns.allowed, by_row, ranged, budget)
    return RowGuide(row_bounds, rows.tilts[rows.kinds], columns.kinds, *tables, totals)


def _column_tables(
    allowed: np.ndarray, by_row: np.ndarray, ranged: bool, budget: Budget
) -> tuple[np.ndarray, np.ndarray]:
    """Work upwards, with the log weight of the ways to finish each column and the ones that it may still expect."""
    odds = np.empty((len(by_row), *allowed.shape), np.float32)
    expectations = np.zeros(((len(by_row) + 1) * ranged, *allowed.shape), np.float32)
    ways = np.pad(np.where(allowed, 0.0, -np.inf), ((0, 0), (0, 1)), constant_values=-np.inf)
    expected, centre, variance, rigidity = np.zeros_like(ways), 0.0, 0.0, 0.0
    for row in reversed(range(len(by_row))):
        budget.check()
        tilt, density, row_variance, row_rigidity = by_row[row]
        values = ways + (rigidity / variance if variance > 1e-6 else 0) / 2 * (expected - centre) ** 2
        no_zero, no_one = np.isinf(ways[:, :-1]), np.isinf(ways[:, 1:])
        with np.errstate(invalid="ignore"):  # at counts that no column reaches
            free = np.exp(np.clip(tilt + np.diff(values), -_SUREST, _SUREST))
            odds[row] = np.where(no_one, 0, np.where(no_zero, np.inf, free))
            both = np.logaddexp(ways[:, :-1], tilt + ways[:, 1:])
            ones = np.where(no_one, 0, np.exp(tilt + ways[:, 1:] - both))
        expected[:, :-1] = ones * (1 + expected[:, 1:]) + (1 - ones) * expected[:, :-1]
        ways[:, :-1], expectations[row : row + 1] = both, expected[:, :-1]
        centre, variance = centre + density, variance + row_variance
        rigidity += (row_rigidity - rigidity) / (len(by_row) - row)
    return odds, expectations
