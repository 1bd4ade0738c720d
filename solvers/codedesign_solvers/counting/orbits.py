"""Meet one constraint in one way from each orbit of its stabiliser, and weight the counts."""

import numpy as np

from codedesign_solvers.core import Budget, System, pack
from codedesign_solvers.groups import IncidenceGraph, orbit_labels, word_orbits
from codedesign_solvers.listing import Block

_CONSTRAINTS_TRIED = 12


def fewest_orbits(system: System, budget: Budget) -> Block | None:
    """Return one choice from each orbit under a constraint's stabiliser, for the constraint where that saves most."""
    graph = IncidenceGraph(system, budget)
    index_of = {constraint.points: index for index, constraint in enumerate(system.constraints)}
    moves = [
        [index_of[tuple(sorted(permutation[point] for point in points))] for points in index_of]
        for permutation in graph.generators().tolist()
    ]
    if not moves:
        return None
    best, best_saving = None, 1.5
    for index in np.unique(orbit_labels(np.array(moves)))[:_CONSTRAINTS_TRIED]:
        if block := Block.of(system.constraints[index]):
            points = list(block.points)
            stabiliser = np.searchsorted(points, graph.generators(np.isin(range(system.length), points))[:, points])
            firsts, sizes = word_orbits(pack(block.choices), len(points), stabiliser, False, budget)
            if sizes.mean() > best_saving:
                best, best_saving = Block(block.points, block.choices[firsts], sizes.astype(np.int64)), sizes.mean()
    return best
