"""DIMACS clauses with exactly one model for each codeword.

The usual cardinality encodings leave their auxiliary variables partly free, so a model counter overcounts. Here each
is defined by an equivalence, and so follows from the points. Point p is variable p + 1.
"""

import re
from collections.abc import Iterator
from itertools import count

from codedesign.codes.code import ConstraintCode
from codedesign.formats.reading import Reading
from codedesign.support.errors import TooLarge
from codedesign_solvers.backends import Formula, suits_sat
from codedesign_solvers.core import Constraint, System, normalised

MAX_COUNTER_VARIABLES = 2_000_000

_PROBLEM = re.compile(r"^p\s+w?cnf\+?\s", re.MULTILINE | re.IGNORECASE)


def is_dimacs(reading: Reading) -> bool:
    return reading.source.shows(_PROBLEM, "p", "P")


def refuse_dimacs(reading: Reading) -> list[ConstraintCode]:
    raise reading.source.error("DIMACS clauses do not show the constraints behind them; use OPB or alist")


def dimacs_lines(code: ConstraintCode) -> Iterator[str]:
    rows = list(map(normalised, code.constraints))
    plain = [row for row in rows if isinstance(row, Constraint)]
    wide = System(code.length, tuple(row for row in rows if not isinstance(row, Constraint)))
    if sum(map(_counter_size, plain)) > MAX_COUNTER_VARIABLES or not suits_sat(wide):
        raise TooLarge(f"DIMACS would need over {MAX_COUNTER_VARIABLES:,} auxiliary variables; write OPB instead")
    formula = Formula.of(wide)
    true = formula.pool.id()
    fresh = count(true + 1)
    clauses = [" ".join(map(str, [*clause, 0])) for clause in ([true], *formula.clauses)]
    for constraint in plain:
        for clause in _counter_clauses(constraint, true, fresh):
            if true not in clause:
                clauses.append(
                    " ".join([str(literal) for literal in clause if literal != -true] or [f"-{true}"]) + " 0"
                )
    yield f"c Variables 1 to {code.length} are the points. They determine the rest, so models and codewords match."
    yield f"p cnf {next(fresh) - 1} {len(clauses)}"
    yield from clauses


def _thresholds(constraint: Constraint) -> list[int]:
    """Return the counts of ones at which the constraint starts or stops being met."""
    return [ones for ones in (constraint.low, constraint.high + 1) if 0 < ones <= len(constraint.points)]


def _counter_size(constraint: Constraint) -> int:
    ones = _thresholds(constraint)
    return ones[-1] * (len(constraint.points) - ones[0] + 1) if ones else 0


def _counter_clauses(constraint: Constraint, true: int, fresh: Iterator[int]) -> Iterator[list[int]]:
    """Define "at least j of the first i points are 1", for the j from which a threshold can still be reached."""
    points, low, high = constraint
    thresholds = _thresholds(constraint)
    at_least = {0: true}
    for seen, point in enumerate(points if thresholds else (), 1):
        before, at_least = at_least, {0: true}
        for ones in range(max(1, thresholds[0] - (len(points) - seen)), min(seen, thresholds[-1]) + 1):
            already, one_short = before.get(ones, -true), before[ones - 1]
            reached = at_least[ones] = next(fresh)
            yield [-already, reached]
            yield [-one_short, -(point + 1), reached]
            yield [-reached, already, one_short]
            yield [-reached, already, point + 1]
    yield [at_least.get(low, -true)]
    yield [-at_least.get(high + 1, -true)]
