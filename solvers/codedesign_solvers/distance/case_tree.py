"""Write down the search for trades as a tree of cases, which a certificate's checker can follow."""

from collections.abc import Generator

import numpy as np

from codedesign_solvers.core import Budget, System, moved
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.problem import Problem
from codedesign_solvers.distance.trade_cases import SLICE_STEPS, Branching, Image, run_slice, symmetric_cases
from codedesign_solvers.distance.trade_kernel import FINISHED, FOUND, SETTLED
from codedesign_solvers.distance.trade_layout import walk_of
from codedesign_solvers.distance.trades import TradeSearch
from codedesign_solvers.structure import Quotient


def split_cases(
    system: System, families: list[list[int]], most: int, budget: Budget
) -> Generator[float, None, tuple[np.ndarray, list[list[int]]] | None]:
    """Return the tree for differences of up to `most` points and the symmetries that it uses, or None if too large.

    A line is a depth, a move and a reason: a constraint, -1 for a trade, or -2 - i for symmetry i.
    """
    search = TradeSearch(Problem(Quotient(system, np.arange(system.length)), families, Bracket()), budget)
    search.prepare()
    rows, symmetries = set(system.rows), dict[tuple[int, ...], int]()

    def stabiliser(made: tuple[int, ...]) -> np.ndarray:
        """The checker wants constraints carried to each other as they are written, not just to equivalent ones."""
        generators = search.stabiliser(made)
        return generators[[system.plain or all(moved(row, g) in rows for row in rows) for g in generators.tolist()]]

    parts, lines, trades = [np.zeros((0, 3), np.int32)], 0, 0
    for step in symmetric_cases(search.layout, most, stabiliser):
        if isinstance(step, Branching):
            parts.append(np.array([[len(step.made), step.made[-1], step.constraint]], np.int32))
            budget.check()
            yield tuning.STABILISER_COST
        elif isinstance(step, Image):
            number = symmetries.setdefault(tuple(step.symmetry.tolist()), len(symmetries))
            parts.append(np.array([[len(step.made) + 1, step.move, SETTLED - 1 - number]], np.int32))
        else:
            walk, status = walk_of(search.layout, step, most, SLICE_STEPS), None
            while status != FINISHED:
                walk.progress[2] = 0
                walk, status, steps = run_slice(search.layout, walk, step, most, SLICE_STEPS)
                parts.append(walk.lines[: walk.progress[2]].astype(np.int32))
                lines, trades = lines + len(parts[-1]), trades + (status == FOUND)
                if lines > tuning.MOST_TREE_LINES or trades > tuning.MOST_OPEN_CASES:
                    return None
                budget.spend("milliseconds", cost := 0.02 + steps / tuning.TRADE_STEPS_A_MILLISECOND)
                yield cost
    return np.concatenate(parts), list(map(list, symmetries))
