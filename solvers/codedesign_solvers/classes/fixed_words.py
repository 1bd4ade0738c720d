"""Burnside's lemma for a group that can be listed: the classes number the mean of the words that an element fixes."""

from collections import Counter

import numpy as np

from codedesign_solvers.core import Budget, System, constraint_of, fingerprint, shifted
from codedesign_solvers.counting import count_system
from codedesign_solvers.groups import Symmetry, generated, orbit_labels
from codedesign_solvers.listing import Job


class FixedWords(Job):
    """A part for each conjugacy class, and with `complement` another for its elements followed by the complement."""

    def __init__(self, system: System, group: Symmetry, complement: bool, budget: Budget) -> None:
        generators = group.generators.astype(np.int32)
        budget.afford(1e-8 * group.order * generators.size)
        elements, conjugations = generated(generators, group.order).elements, []
        ranked = _ranked(elements)
        for generator in generators:
            budget.afford(5e-8 * elements.size)
            conjugations.append(np.empty(len(elements), np.int64))
            conjugations[-1][_ranked(generator[elements[:, np.argsort(generator)]])] = ranked
        labels = orbit_labels(np.array(conjugations, np.int64).reshape(-1, len(elements)))
        firsts, self._sizes = np.unique(labels, return_counts=True)
        self._system, self._elements = system, elements[firsts]
        self.parts, self.order = len(firsts) << complement, group.order << complement

    @property
    def signature(self) -> str:
        return f"{super().signature}/{fingerprint(self._elements.tobytes(), self._sizes.tobytes())[:16]}"

    def count(self, part: int, budget: Budget) -> int:
        flipped, index = divmod(part, len(self._elements))
        element = self._elements[index]
        cycles = orbit_labels(element[None])
        # With the complement, a fixed word alternates along each cycle.
        opposite = orbit_labels(element[element][None]) != cycles if flipped else np.zeros(len(element), bool)
        if flipped and (opposite == opposite[element]).any():
            return 0
        variable_of, rows = np.unique(cycles, return_inverse=True)[1].tolist(), []
        for row in self._system.rows:
            weight_of, constant = Counter[int](), 0
            for point, weight in zip(row.points, row.weights, strict=True):
                weight_of[variable_of[point]] += -weight if opposite[point] else weight
                constant += weight if opposite[point] else 0
            rows.append(constraint_of(weight_of, shifted(row.sums, -constant)))
        return int(self._sizes[index]) * count_system(System(max(variable_of) + 1, tuple(rows)), budget)


def _ranked(permutations: np.ndarray) -> np.ndarray:
    return np.argsort(np.ascontiguousarray(permutations).view(f"V{4 * permutations.shape[1]}")[:, 0])
