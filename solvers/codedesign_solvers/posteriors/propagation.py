"""Approximate posteriors by belief propagation, with the exact posteriors of each constraint alone as messages.

Around the short cycles of counting constraints, plain messages confirm one another until even wrong bits are certain.
So a belief takes only a share of each, which is fractional belief propagation. With d constraints at a point, a
message comes back times share × d - 1, which a share below 2/d keeps from growing.
"""

from collections import defaultdict

import numpy as np

from codedesign_solvers.core import System, moved
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.trellis import Trellis
from codedesign_solvers.structure import binding, is_parity


class Propagation:
    """Constraints that are alike and share no point form a family, and are updated side by side."""

    def __init__(self, system: System) -> None:
        system = System(system.length, tuple(filter(binding, system.rows)))
        self._edges, degrees = len(system.constraint_points.items), np.diff(system.point_constraints.starts)
        families, taken = defaultdict(list), [0] * system.length
        is_tree = self._edges < system.length + len(system.rows)  # since a component is connected
        for row in system.rows:
            degree, colours = degrees[list(row.points)].mean(), 0
            share = 1 if is_tree or is_parity(row) else min(1, round((2 - tuning.RESTRAINT / degree) / degree, 3))
            for point in row.points:
                colours |= taken[point]
            colour = ~colours & colours + 1  # the lowest that none of its points has
            for point in row.points:
                taken[point] |= colour
            families[colour, moved(row, {point: at for at, point in enumerate(row.points)}), share].append(row.points)
        tables = {
            row: Trellis.of_constraint(System(len(row.points), (row,))) for row in {row for _, row, _ in families}
        }
        in_order = sorted(families.items(), key=lambda family: family[0][0])
        self._families = [(tables[row], np.array(points), share) for (_, row, share), points in in_order]
        self._damping = 1 if is_tree else tuning.DAMPING

    def llrs(self, received: np.ndarray) -> np.ndarray:
        """Return the beliefs of each row once they have settled. They are finite."""
        parts = np.array_split(received, max(1, min(len(received), len(received) * self._edges >> 18)))
        return np.concatenate([self._settle(part) for part in parts])

    def _settle(self, received: np.ndarray) -> np.ndarray:
        final, beliefs, rows = received.copy(), received.copy(), np.arange(len(received))
        messages = [np.zeros((len(received), *points.shape)) for _, points, _ in self._families]
        surest = tuning.SURER + np.abs(received).max(axis=1)[:, None, None]
        for sweep in range(tuning.SWEEPS):
            before = beliefs.copy()
            for (table, points, share), sent in zip(self._families, messages, strict=True):
                told = beliefs[:, points] - sent
                extrinsic = table.llrs(told.reshape(-1, table.length)).reshape(told.shape) - told
                change = (self._damping if sweep else 1) * (extrinsic.clip(-surest, surest) - sent)
                sent += change
                beliefs[:, points] += share * change
            final[rows] = beliefs
            moving = (np.abs(beliefs - before) > tuning.SETTLED * (1 + np.abs(beliefs))).any(axis=1)
            if not moving.any():
                break
            rows, beliefs, surest = rows[moving], beliefs[moving], surest[moving]
            messages = [sent[moving] for sent in messages]
        return final
