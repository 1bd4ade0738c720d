"""Writing the strict form of OPB, which has only >=, = and min. Point p is variable x(p + 1).

A set or a residue needs further variables. The points determine them, so models and codewords match.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from codedesign.codes.code import ConstraintCode, Objective
from codedesign_solvers.core import LinearConstraint, Row, sums_text


class Comparison(NamedTuple):
    weights: dict[int, int]
    relation: str
    bound: int


def opb_lines(code: ConstraintCode) -> Iterator[str]:
    """Comments say what the form cannot, so that the file reads back as the same code."""
    fresh, lines, total = count(code.length), [], 0
    before: tuple[int, ...] = ()
    for row in code.constraints:
        if isinstance(row, LinearConstraint) and (_has_gaps(row) or set(row.weights) == {-1} or row.points == before):
            lines.append(f"* allowed sums: {sums_text(row)}")  # else it would be read as another row, or merged
        parts = comparisons(row, fresh)
        lines += [f"{_terms(weights)} {relation} {bound} ;" for weights, relation, bound in parts]
        before, total = row.points, total + len(parts)
    variables = next(fresh)
    yield f"* #variable= {variables} #constraint= {total}"
    if variables > code.length:
        yield f"* points: x1 to x{code.length}"
    if code.objective is not None:
        yield from _objective_lines(code.objective)
    yield from lines


def comparisons(row: Row, fresh: Iterator[int]) -> list[Comparison]:
    """Spell out a constraint. An upper bound alone follows a slack lower one, so that no two constraints merge."""
    weights, sums = dict(zip(row.points, row.weights, strict=True)), row.sums
    if not _has_gaps(row):
        low = sums[0] if sums else len(row.points) + 1
        lower = Comparison(weights, "=" if len(sums) == 1 else ">=", low)
        if len(sums) < 2 or sums[-1] == row.reach[1]:
            return [lower]
        return [lower, Comparison({point: -weight for point, weight in weights.items()}, ">=", -sums[-1])]
    if isinstance(sums, range):  # the binary digits of the number of steps
        digits = {next(fresh): -(2**place) for place in range((len(sums) - 1).bit_length())}
        steps = {digit: weight * sums.step for digit, weight in digits.items()}
        return [Comparison(weights | steps, "=", sums[0]), Comparison(digits, ">=", 1 - len(sums))]
    choices = {next(fresh): sums[0] - value for value in sums[1:]}  # at most one sum but the least is chosen
    return [Comparison(weights | choices, "=", sums[0]), Comparison(dict.fromkeys(choices, -1), ">=", -1)]


def _has_gaps(row: Row) -> bool:
    return len(row.sums) > 1 and row.sums[-1] - row.sums[0] >= len(row.sums)


def _terms(weights: dict[int, int]) -> str:
    return " ".join(f"{weight:+} x{point + 1}" for point, weight in weights.items()) or "+0 x1"


def _objective_lines(objective: Objective) -> Iterator[str]:
    sign = 1 if objective.sense == "min" else -1
    if sign < 0 or objective.constant:
        yield f"* objective: {objective.sense} of {objective.constant} {'+' if sign > 0 else '-'} the sum below"
    yield f"min: {_terms({point: sign * value for point, value in enumerate(objective.values) if value})} ;"
