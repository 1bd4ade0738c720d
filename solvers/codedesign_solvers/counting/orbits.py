"""Meet one constraint in one way from each orbit of its stabiliser, and weight the counts."""

from collections.abc import Sequence

import numpy as np

from codedesign_solvers.core import Budget, System, pack
from codedesign_solvers.counting.tuning import CONSTRAINTS_TRIED
from codedesign_solvers.groups import IncidenceGraph, comparable, orbit_labels, word_orbits
from codedesign_solvers.listing import Block


def fewest_orbits(system: System, budget: Budget, sizes: Sequence[int] = ()) -> Block | None:
    """Return one choice from each orbit under a constraint's stabiliser, for the constraint where that saves most.

    Only points with equal `sizes` are exchanged.
    """
    graph, colours = IncidenceGraph(system, budget), 2 * np.array(sizes or [0] * system.length)
    row_on = {row.points: row for row in comparable(system).rows}
    index_of = {points: index for index, points in enumerate(row_on)}
    moves = [
        [index_of[tuple(sorted(permutation[point] for point in points))] for points in index_of]
        for permutation in graph.generators(colours).tolist()
    ]
    if not moves:
        return None
    best, best_saving, rows = None, 1.5, list(row_on.values())
    for index in np.unique(orbit_labels(np.array(moves)))[:CONSTRAINTS_TRIED]:
        if block := Block.of(rows[index]):
            points = list(block.points)
            stabiliser = graph.generators(colours + np.isin(range(system.length), points))[:, points]
            firsts, orbits = word_orbits(
                pack(block.choices), len(points), np.searchsorted(points, stabiliser), False, budget
            )
            if orbits.mean() > best_saving:
                best, best_saving = Block(block.points, block.choices[firsts], orbits.astype(np.int64)), orbits.mean()
    return best
