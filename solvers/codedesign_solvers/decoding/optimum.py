"""The solution with the greatest total gain on its ones: sweeps first, and a search where they prove nothing."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, System, TooLarge
from codedesign_solvers.decoding.branching import SEARCH, branch_and_bound
from codedesign_solvers.decoding.relaxation import columns_of, new_relaxation
from codedesign_solvers.decoding.sweeps import sweep
from codedesign_solvers.kernels import kernel

MAX_CONSTRAINTS = 4096
_SWEEPS = (2, 4, 8)  # in stages, each on the words that are still open
_WORK_A_SLICE = 2**24
_JITTER = 1e-12  # keeps the simplex method from cycling among ties, and sets the precision of "best"
_WIDE_RANGE = 1e6


class Optima(NamedTuple):
    words: np.ndarray
    found: np.ndarray
    """Whether the word is a solution."""
    finished: np.ndarray
    """Whether the search ended within its limit. If so, the word is the best solution or there is none."""


class Optimiser:
    """For a system that is not contradictory."""

    def __init__(self, system: System) -> None:
        if len(system.constraints) > MAX_CONSTRAINTS:
            raise TooLarge(f"exact decoding takes at most {MAX_CONSTRAINTS:,} constraints; use LagrangeDecoder")
        self._system = system
        self._columns = columns_of(system)
        self._jitter = -_JITTER * (1 + np.random.default_rng(0).random(system.length)) / 2
        self.step_cost = 200 + len(self._columns.items) + system.length + len(system.constraints) ** 2 // 4
        """Roughly the operations in one step of the search."""

    def solve(self, gains: np.ndarray, limit: int) -> Optima:
        """Solve for each float64 row, in at most `limit` steps a row."""
        scaled, (units, smallest) = np.empty_like(gains), np.empty((2, len(gains)))
        _rescale(gains, scaled, units, smallest)
        optima = self._sweep(scaled, units, _SWEEPS, limit)
        if (smallest < 1 / _WIDE_RANGE).any():
            self._sharpen(gains, np.flatnonzero(optima.found & (smallest < 1 / _WIDE_RANGE)), optima, limit)
        return optima

    def _sweep(self, gains: np.ndarray, units: np.ndarray, stages: tuple, limit: int) -> Optima:
        system = self._system
        words, proved = np.empty(gains.shape, np.uint8), np.empty(len(gains), bool)
        sweep(*system.constraint_points, system.low, system.high, gains, stages[0], words, proved)
        optima = Optima(words, proved, proved.copy())
        rows = np.flatnonzero(~proved)
        if len(rows) and stages[1:]:
            _replace(optima, rows, self._sweep(gains[rows], units[rows], stages[1:], limit))
        elif len(rows):
            _replace(optima, rows, self._search(gains[rows], units[rows], words[rows], limit))
        return optima

    def _search(self, gains: np.ndarray, units: np.ndarray, words: np.ndarray, limit: int) -> Optima:
        count, length = gains.shape
        optima = Optima(words, np.zeros(count, bool), np.zeros(count, bool))
        gains += self._jitter
        margins = np.maximum(_JITTER * length, units - 2 * _JITTER * length)  # whole totals differ by a unit or more
        lp, search, trail = new_relaxation(self._system, self._columns), np.zeros(1, SEARCH), np.empty(length, np.int64)
        while search["row"][0] < count:
            UNLIMITED.check()
            branch_and_bound(lp, search, trail, gains, margins, limit, 1 + _WORK_A_SLICE // self.step_cost, optima)
        if not optima.finished.all():
            optima.found[:] = self._system.satisfied_by(words)
        return optima

    def _sharpen(self, gains: np.ndarray, rows: np.ndarray, optima: Optima, limit: int) -> None:
        """Solve again where a few huge gains may have drowned the rest in rounding.

        A better solution goes against less gain than the one in hand, so gains beyond twice that can be clipped.
        """
        magnitudes = np.abs(gains[rows])
        losses = (magnitudes * (optima.words[rows] != (gains[rows] > 0))).sum(axis=1)
        drowned = (losses > 0) & (losses < magnitudes.max(axis=1) / 1000)
        if drowned.any():
            ceilings = 2 * losses[drowned, None]
            _replace(optima, rows[drowned], self.solve(gains[rows[drowned]].clip(-ceilings, ceilings), limit))


def _replace(optima: Optima, rows: np.ndarray, better: Optima) -> None:
    for whole, part in zip(optima, better, strict=True):
        whole[rows] = part


@kernel
def _rescale(gains: np.ndarray, scaled: np.ndarray, units: np.ndarray, smallest: np.ndarray) -> None:
    """Scale each row to a largest magnitude of 1, and give its smallest that is not zero.

    The row's unit is the same if every gain is a whole multiple of it, as with hard decisions; otherwise it is 0.
    """
    count, length = gains.shape
    for row in range(count):
        most, least = 0.0, np.inf
        for point in range(length):
            magnitude = abs(gains[row, point])
            most, least = max(most, magnitude), min(least, magnitude if magnitude else np.inf)
        if not most:
            most = least = 1.0
        for point in range(length):
            scaled[row, point] = gains[row, point] / most
        units[row] = smallest[row] = least / most
        for point in range(length):
            if gains[row, point] / least != np.rint(gains[row, point] / least):
                units[row] = 0
                break
