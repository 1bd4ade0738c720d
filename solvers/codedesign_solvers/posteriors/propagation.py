"""Approximate posteriors by belief propagation, with the exact posteriors of each constraint alone as messages."""

from collections import defaultdict

import numpy as np

from codedesign_solvers.core import System, moved
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.trellis import Trellis
from codedesign_solvers.structure import binding


class Propagation:
    """Constraints that are alike and share no point form a family, and are updated side by side."""

    def __init__(self, system: System) -> None:
        families, taken = defaultdict(list), [0] * system.length
        for row in filter(binding, system.rows):
            colours = 0
            for point in row.points:
                colours |= taken[point]
            colour = ~colours & colours + 1  # the lowest that none of its points has
            for point in row.points:
                taken[point] |= colour
            families[colour, moved(row, {point: at for at, point in enumerate(row.points)})].append(row.points)
        tables = {row: Trellis.of_constraint(System(len(row.points), (row,))) for row in {row for _, row in families}}
        in_order = sorted(families.items(), key=lambda family: family[0][0])
        self._families = [(tables[row], np.array(points)) for (_, row), points in in_order]
        self._edges = len(system.constraint_points.items)

    def llrs(self, received: np.ndarray) -> np.ndarray:
        """Return the beliefs of each row once they have settled. They are finite."""
        parts = np.array_split(received, max(1, min(len(received), len(received) * self._edges >> 18)))
        return np.concatenate([self._settle(part) for part in parts])

    def _settle(self, received: np.ndarray) -> np.ndarray:
        final, beliefs, rows = received.copy(), received.copy(), np.arange(len(received))
        messages = [np.zeros((len(received), *points.shape)) for _, points in self._families]
        surest = tuning.SURER + np.abs(received).max(axis=1)[:, None, None]
        for sweep in range(tuning.SWEEPS):
            before = np.tanh(beliefs / 2)
            for (table, points), sent in zip(self._families, messages, strict=True):
                told = beliefs[:, points] - sent
                extrinsic = table.llrs(told.reshape(-1, table.length)).reshape(told.shape) - told
                sent += (tuning.DAMPING if sweep else 1) * (extrinsic.clip(-surest, surest) - sent)
                beliefs[:, points] = told + sent
            final[rows] = beliefs
            moving = np.abs(np.tanh(beliefs / 2) - before).max(axis=1) > 2 * tuning.SETTLED
            if not moving.any():
                break
            rows, beliefs, surest = rows[moving], beliefs[moving], surest[moving]
            messages = [sent[moving] for sent in messages]
        return final
