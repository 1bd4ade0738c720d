"""The solution with the greatest total gain on its ones: sweeps first, and a search where they prove nothing."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, System, TooLarge, pack
from codedesign_solvers.decoding.branching import PRECISION, SEARCH, branch_and_bound
from codedesign_solvers.decoding.relaxation import columns_of, new_relaxation
from codedesign_solvers.decoding.sweeps import sweep
from codedesign_solvers.decoding.ties import TieBreaker, fill_directions, second_wins
from codedesign_solvers.decoding.tuning import SWEEP_STAGES, WIDE_RANGE, WORK_A_SLICE
from codedesign_solvers.kernels import kernel

MAX_CONSTRAINTS = 4096


class Optima(NamedTuple):
    words: np.ndarray
    found: np.ndarray
    """Whether the word is a solution."""
    finished: np.ndarray
    """Whether the search ended within its limit. If so, the word is the best solution or there is none."""
    tied: np.ndarray
    """Of a best solution: whether another is as good, or the search for one hit the limit."""


class Optimiser:
    """For a system that is not contradictory."""

    def __init__(self, system: System) -> None:
        if len(system.constraints) > MAX_CONSTRAINTS:
            raise TooLarge(f"exact decoding takes at most {MAX_CONSTRAINTS:,} constraints; use LagrangeDecoder")
        self._system = system
        self._columns = columns_of(system)
        self._ties = TieBreaker.of(system.length)
        self._tolerance = PRECISION * system.length
        self.step_cost = 200 + len(self._columns.items) + system.length + len(system.constraints) ** 2 // 4
        """Roughly the operations in one step of the search."""

    def solve(self, gains: np.ndarray, limit: int) -> Optima:
        """Solve for each float64 row, in at most `limit` steps a row and as many again to look for a tie."""
        shifted, (units, smallest) = np.empty_like(gains), np.empty((2, len(gains)))
        _rescale(gains, shifted, units, smallest)
        words, proved = self._sweep(shifted, smallest, SWEEP_STAGES[0])
        optima = Optima(words, proved, proved.copy(), np.zeros(len(gains), bool))
        rows = np.flatnonzero(~proved)
        shifted = shifted[rows] if len(rows) else shifted
        for sweeps in SWEEP_STAGES[1:]:
            if len(rows):
                words[rows], proved = self._sweep(shifted, smallest[rows], sweeps)
                optima.found[rows] = optima.finished[rows] = proved
                rows, shifted = rows[~proved], shifted[~proved]
        if len(rows):
            _replace(optima, rows, self._search(gains[rows], shifted, units[rows], words[rows], limit))
        if (smallest < 1 / WIDE_RANGE).any():
            self._sharpen(gains, np.flatnonzero(optima.found & (smallest < 1 / WIDE_RANGE)), optima, limit)
        return optima

    def _sweep(self, gains: np.ndarray, smallest: np.ndarray, sweeps: int) -> tuple[np.ndarray, np.ndarray]:
        system = self._system
        words, proved = np.empty(gains.shape, np.uint8), np.empty(len(gains), bool)
        sweep(*system.constraint_points, system.low, system.high, gains, smallest, sweeps, words, proved)
        return words, proved

    def _search(self, given: np.ndarray, gains: np.ndarray, units: np.ndarray, words: np.ndarray, limit: int) -> Optima:
        """Tilt each row by a hair in a direction of its own, which picks among ties and keeps the simplex method from
        cycling. `gains` are the `given` rows as the sweeps left them.
        """
        keys, directions = np.empty(len(gains), np.uint64), np.empty_like(gains)
        fill_directions(given, *self._ties, keys, directions)
        margins = np.maximum(self._tolerance, units - 2 * self._tolerance)  # whole totals differ by a unit or more
        optima = self._branch(gains + PRECISION / 2 * directions, directions, margins, words, limit, challenge=False)
        if not optima.finished.all():
            optima.found[:] = self._system.satisfied_by(words)
            optima.tied[~optima.finished] = False
        if optima.tied.any():
            rows = np.flatnonzero(optima.tied)
            words[rows], optima.tied[rows] = self._challenge(
                gains[rows], keys[rows], directions[rows], words[rows], limit
            )
        return optima

    def _challenge(
        self, gains: np.ndarray, keys: np.ndarray, directions: np.ndarray, words: np.ndarray, limit: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return best solutions and whether they are tied, given best solutions that may be.

        Every bit that differs from the word in hand earns a little more than the margin, so just a tie can beat it.
        """
        bonuses = self._tolerance * (2 + directions / 2) * (1 - 2.0 * words)
        margins = np.full(len(words), self._tolerance)
        rivals, _, finished, _ = self._branch(gains + bonuses, directions, margins, words.copy(), limit, challenge=True)
        changes = rivals - words.astype(float)
        as_good = (gains * changes).sum(axis=1) >= -self._tolerance
        swapped = as_good & second_wins(keys, pack(words).T.copy(), pack(rivals).T.copy())
        return np.where(swapped[:, None], rivals, words), changes.any(axis=1) | ~finished

    def _branch(
        self,
        gains: np.ndarray,
        directions: np.ndarray,
        margins: np.ndarray,
        words: np.ndarray,
        limit: int,
        challenge: bool,
    ) -> Optima:
        count, length = gains.shape
        optima, steps = Optima(words, *np.zeros((3, count), bool)), 1 + WORK_A_SLICE // self.step_cost
        lp, search, trail = new_relaxation(self._system, self._columns), np.zeros(1, SEARCH), np.empty(length, np.int64)
        while search["row"][0] < count:
            UNLIMITED.check()
            branch_and_bound(lp, search, trail, gains, directions, margins, challenge, limit, steps, optima)
        return optima

    def _sharpen(self, gains: np.ndarray, rows: np.ndarray, optima: Optima, limit: int) -> None:
        """Solve again where a few huge gains may have drowned the rest in rounding.

        A solution that is no worse goes against no more gain than the one in hand, so gains beyond twice that can be
        clipped. Where that is nothing, only the ties are in doubt, and the signs decide those.
        """
        magnitudes = np.abs(gains[rows])
        losses = (magnitudes * (optima.words[rows] != (gains[rows] > 0))).sum(axis=1)
        ceilings = 2 * np.maximum(losses, magnitudes.min(axis=1, where=magnitudes > 0, initial=np.inf))
        drowned = ((losses > 0) | optima.tied[rows]) & (ceilings < magnitudes.max(axis=1) / 500)
        if drowned.any():
            ceilings = ceilings[drowned, None]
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
