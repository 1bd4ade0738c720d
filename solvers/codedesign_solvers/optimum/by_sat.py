"""Ask a SAT solver for a better word. Its learnt clauses win where the relaxation says little, as in colouring."""

import contextlib

import numpy as np

from codedesign_solvers.backends import decide, suits_sat
from codedesign_solvers.core import Budget, Row, System, TooLarge, Work, constraint_of
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.problem import Problem


def by_sat(problem: Problem, budget: Budget) -> Work:
    """Start again whenever any engine finds a better word. Give up if the total would take too many clauses."""
    system, terms = problem.system, dict(enumerate(problem.gains.tolist()))
    with contextlib.suppress(TooLarge):
        while not problem.closed:
            wanted, rows, factor = problem.wanted, system.rows, 1
            if problem.word is not None:
                better = constraint_of(terms, range(wanted, int(problem.gains.clip(0).sum()) + 1))
                if not suits_sat(System(system.length, (better,))):
                    return
                rows += (better,)
                factor = 1 if np.abs(problem.gains).mean() <= tuning.SMALL_GAIN else tuning.WIDE_TOTAL_FACTOR
                yield factor * len(better.points) * min(len(better.sums), 256) / tuning.CLAUSE_CELLS_A_MILLISECOND
            with contextlib.closing(_decided(problem, rows)) as work:
                for cost in work:
                    yield factor * cost
                    if problem.wanted != wanted:
                        break


def _as_count(row: Row) -> Row | tuple[list[int], int, int]:
    """Weights of 1 and -1 only count literals, which takes far fewer clauses than a weighted sum."""
    sums, least = row.sums, row.reach[0]
    if not set(row.weights) <= {1, -1} or not sums or sums[-1] - sums[0] >= len(sums):
        return row
    literals = [weight * (point + 1) for point, weight in zip(row.points, row.weights, strict=True)]
    return literals, sums[0] - least, sums[-1] - least


def _decided(problem: Problem, rows: tuple[Row, ...]) -> Work:
    word = yield from decide(problem.system.length, map(_as_count, rows))
    if word is None:
        problem.close("sat")
    else:
        problem.offer(word)
