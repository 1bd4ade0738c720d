"""Points that the constraints make equal, as a prescribed group does, so that one variable serves for them all."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Constraint, Row, System, normalised, pack, unpack
from codedesign_solvers.structure.components import binding


class Quotient(NamedTuple):
    """The system on one variable for each class of equal points. Variables are in the order of their least points,
    so words keep their lexicographic order."""

    system: System
    variable_of: np.ndarray
    """For each point. A word's bits are `solution[variable_of]`."""

    @property
    def sizes(self) -> np.ndarray:
        """The points of each variable."""
        return np.bincount(self.variable_of)

    @property
    def first_points(self) -> np.ndarray:
        return np.unique(self.variable_of, return_index=True)[1]

    def lifted(self, packed: np.ndarray) -> np.ndarray:
        """Turn packed solutions into packed words."""
        if self.system.length == len(self.variable_of):
            return packed
        batches = np.array_split(packed, 1 + len(packed) * len(self.variable_of) // 2**24)
        return np.concatenate([pack(unpack(batch, self.system.length)[:, self.variable_of]) for batch in batches])


def ties_its_points(row: Row) -> bool:
    """Say whether a constraint allows just all zeros and all ones, on the points that matter to it."""
    if isinstance(row, Constraint) or len(row.sums) > 2 or (row.exact and len(row.points) > 2):
        return False
    row = normalised(row)
    if sorted(row.weights) == [-1, 1]:
        return tuple(row.sums) == (0,)
    return len(row.sums) == 2 and row.reach[0] == 0 and tuple(row.sums) == row.reach and len(row.points) > 1


def quotient(system: System) -> Quotient:
    """Merge equal points. A system that has none, such as any plain one, is returned as it is."""
    ties = [] if system.plain else [normalised(row).points for row in system.rows if ties_its_points(row)]
    if not ties:
        return Quotient(system, np.arange(system.length))
    from scipy.sparse import coo_array, csgraph

    ends = np.array([(points[0], point) for points in ties for point in points]).T
    _, labels = csgraph.connected_components(coo_array((np.ones(len(ends[0])), ends), (system.length,) * 2), False)
    _, firsts = np.unique(labels, return_index=True)
    variable_of = np.argsort(np.argsort(firsts))[labels]
    rest = System(system.length, tuple(row for row in system.rows if not ties_its_points(row)))
    identified = rest.identified(variable_of.tolist())
    rows = dict.fromkeys(filter(binding, map(normalised, identified.rows)))
    further = quotient(System(identified.length, tuple(rows)))
    return Quotient(further.system, further.variable_of[variable_of])
