"""Two-dimensional arrays of any size, drawn a row at a time with nearly constant importance."""

import contextlib
import math

import numpy as np

from codedesign_solvers.core import Budget, InvalidInput, System, TooLarge
from codedesign_solvers.estimation import Estimator, ParticleFilter, Run, mean_and_spread
from codedesign_solvers.guided import ONE, chance_in_row, weigh_row
from codedesign_solvers.kernels import inline, kernel
from codedesign_solvers.sampling.row_guide import build_row_guide
from codedesign_solvers.sampling.source import Draw
from codedesign_solvers.sampling.tuning import (
    MAX_ODDS,
    MAX_SPREAD,
    ROW_GOOD_SPREAD,
    ROW_HEADROOM,
    ROW_NANOSECONDS_A_SLICE,
    ROW_PARTICLES_A_DRAW,
    ROW_TRIAL_DRAWS,
)
from codedesign_solvers.sampling.weighted import accepted
from codedesign_solvers.structure import Grid, Structure, find_array, tightened


def row_sampler(component: System, grid: Grid, budget: Budget) -> "RowSampler":
    """Return a sampler of a component that is the two-dimensional `grid`, turned the way that suits it."""
    budget.afford(component.reading_seconds)
    system = tightened(Structure(component, list(map(list, grid.lines)), 1, ""))
    if system.contradictory:
        raise InvalidInput("the code has no words; its rows and its columns cannot hold the same number of ones")
    columns, rows = (np.stack([system.low, system.high], axis=1)[list(lines)] for lines in grid.lines)
    # A row costs its length times its high, so the shorter lines are the rows first.
    ways = sorted([(grid.points, rows, columns), (grid.points.T, columns, rows)], key=lambda way: len(way[2]))
    samplers = [RowSampler(*ways[0], budget)]
    if samplers[0].spread > ROW_GOOD_SPREAD and not np.array_equal(rows, columns) and not system.exact:
        with contextlib.suppress(TooLarge):
            samplers.append(RowSampler(*ways[1], budget))
    if not (usable := [sampler for sampler in samplers if sampler.spread <= MAX_SPREAD]):
        raise TooLarge("drawing it row by row gives weights that are too uneven")
    return min(usable, key=lambda sampler: sampler.nanoseconds)


def size_estimator(component: System, budget: Budget) -> Estimator:
    """Return what estimates a component's size: rows for an array that they suit, and otherwise particles."""
    if grid := plane_array(component, budget):
        with contextlib.suppress(InvalidInput):
            return row_sampler(component, grid, budget)
    return ParticleFilter(component, budget)


def plane_array(component: System, budget: Budget) -> Grid | None:
    return find_array(component, budget) if component.plain and len(component.through[0]) == 2 else None


class RowSampler:
    """Samples an array of `points`, given each line's bounds. A word's importance is one over its probability."""

    exact = glassy = False
    max_particles = 2**20

    def __init__(self, points: np.ndarray, rows: np.ndarray, columns: np.ndarray, budget: Budget) -> None:
        if len(columns) * rows.max() > MAX_ODDS:
            raise TooLarge(f"the length of its rows times their bound comes to more than {MAX_ODDS:,}")
        self._points, self._guide = np.ascontiguousarray(points), build_row_guide(rows, columns, budget)
        cost = points.size * (20 + rows[:, 1].mean() / 4)
        self._batch, random = 1 + int(ROW_NANOSECONDS_A_SLICE / cost), np.random.default_rng(0)
        draws = int(np.clip(self._batch, *ROW_TRIAL_DRAWS))
        logs = self._logs(draws, random, budget)
        log_mean, self.spread = mean_and_spread(logs.tolist())
        self._log_ceiling = float(logs.max()) + ROW_HEADROOM * self.spread
        self.nanoseconds = cost * math.exp(self._log_ceiling - log_mean)

    def draw(self, wanted: int, random: np.random.Generator, budget: Budget) -> Draw:
        words, logs = self._propose(wanted, random, budget)
        return accepted(words, logs - self._log_ceiling, random)

    def run(self, particles: int, random: np.random.Generator, budget: Budget) -> Run:
        """Estimate the number of arrays without bias, by their mean importance, as that many `particles` would."""
        logs = self._logs(-(-particles // ROW_PARTICLES_A_DRAW), random, budget)
        return Run(float(np.logaddexp.reduce(logs)) - math.log(len(logs)), None, False)

    def _logs(self, draws: int, random: np.random.Generator, budget: Budget) -> np.ndarray:
        return np.concatenate([self._propose(draws, random, budget)[1] for _ in range(0, draws, self._batch)])

    def _propose(self, wanted: int, random: np.random.Generator, budget: Budget) -> tuple[np.ndarray, np.ndarray]:
        budget.check()
        words = np.empty((min(wanted, self._batch), self._points.size), np.uint8)
        return words, _draw_arrays(self._points, *self._guide, random, words)


@inline
def _steer(
    odds: np.ndarray,
    expected: np.ndarray,
    totals: np.ndarray,
    row: int,
    kinds: np.ndarray,
    above: np.ndarray,
    relief: np.ndarray,
) -> None:
    """Lean a row's odds so that the total which the columns expect comes nearer to the one that the rows can give."""
    excess, play = -totals[row, 0], totals[row, 1] + 0.25
    for column in range(len(odds)):
        kind, count = kinds[column], above[column]
        free = 0 < odds[column] < np.inf
        relief[column] = expected[row + 1, kind, count] - expected[row + 1, kind, count + 1] if free else 1.0
        excess += expected[row, kind, count]
        play += totals[row, 2] * max(0.0, 1 - relief[column])
    lean = min(max(excess / play, -2.0), 2.0)
    for column in range(len(odds)):
        odds[column] *= np.exp(np.float32(lean * relief[column]))


@kernel
def _draw_arrays(
    points: np.ndarray,
    row_bounds: np.ndarray,
    tilts: np.ndarray,
    column_kinds: np.ndarray,
    odds: np.ndarray,
    expected: np.ndarray,
    totals: np.ndarray,
    random: np.random.Generator,
    words: np.ndarray,
) -> np.ndarray:
    """Fill the words, and return minus the log of each one's probability, or minus infinity after a dead end.

    A row is independent bits with the guide's odds, given that its sum is within bounds, by the guided numbering's
    table. The odds keep every column within reach of its bounds, so `above` never passes the last index of `odds`.
    They rule out nothing else, nor does rounding, so every array can be drawn, with the probability that is returned.
    """
    height, width = points.shape
    ahead = np.empty((width + 1, row_bounds[:, 1].max() + 2), np.uint32)
    above, offers = np.empty(width, np.int64), np.empty(width, np.int64)
    cells, relief, logs = np.empty(width), np.empty(width), np.zeros(len(words))
    for word in range(len(words)):
        above[:] = 0
        for row in range(height):
            for column in range(width):
                cells[column] = odds[row, column_kinds[column], above[column]]
            if len(expected):
                _steer(cells, expected, totals, row, column_kinds, above, relief)
            for column in range(width):
                cell = cells[column]
                offers[column] = min(max(np.rint(ONE - ONE / (1 + cell)), 1.0 * (cell > 0)), ONE - (cell < np.inf))
            tilt = np.int64(min(max(ONE * np.exp(tilts[row]), 1.0), 2.0**40))
            weigh_row(offers, row_bounds[row, 0], row_bounds[row, 1], tilt, ahead)
            if not ahead[0, 0]:
                logs[word] = -np.inf
                break
            count, probability = 0, 1.0
            for column in range(width):
                chance = chance_in_row(offers, ahead, column, count) / ONE
                bit = random.random() < chance
                probability *= chance if bit else 1 - chance
                if probability < 1e-100:
                    logs[word], probability = logs[word] - np.log(probability), 1.0
                words[word, points[row, column]] = bit
                above[column] += bit
                count += bit
            logs[word] -= np.log(probability)
    return logs
