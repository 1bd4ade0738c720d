"""Reading the OPB form of pseudo-Boolean solvers. Variable x(p + 1) is point p."""

import contextlib
import re
from collections.abc import Iterator
from itertools import count, islice

from codedesign.codes.code import ConstraintCode, Objective, check_size
from codedesign.codes.sums import K, checked_k, sums_of
from codedesign.formats.opb_statements import Statement, comparison_in, linear_sum, numbered_variables, statements_in
from codedesign.formats.opb_writer import Comparison, comparisons
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import MAX_TOTAL_WEIGHT, Constraint, Row, constraint_of

_SIGN_OF_OPB = re.compile(r"#variable=|\bx[0-9]+\s*[<>]?=\s*[+-]?[0-9]+\s*;|\w\s*>=\s*[+-]?[0-9]+\s*;", re.IGNORECASE)
_HEADER = re.compile(r"^[ \t]*\*[ \t]*#variable=\s*([0-9]{1,9})(?:\s+#constraint=\s*([0-9]{1,9}))?", re.M | re.I)
_NOT_READ = re.compile(r"\n[ \t]*(?:soft:|preserved:|\*[ \t]*(?:c +)?(?:p +(?:show|weight)|ind|w) +[-x0-9])", re.I)
_POINTS_NOTE = re.compile(r"^[ \t]*\* *points:\s+x1\s+to\s+x([1-9][0-9]{0,8})\s*$", re.MULTILINE | re.IGNORECASE)
_OBJECTIVE_NOTE = re.compile(r"^[ \t]*\* *objective: (min|max) of (-?[0-9]{1,40}) [-+] the sum below", re.M | re.I)

Ends = tuple[int | None, int | None]


def is_opb(reading: Reading) -> bool:
    return reading.source.shows(_SIGN_OF_OPB, "=")


def read_opb(reading: Reading) -> list[ConstraintCode]:
    """Return the feasible set, with any objective."""
    source = reading.source
    source.require_design_size()
    if found := _NOT_READ.search(f"\n{source.text}"):
        advice = "remove this line to count over all the variables alike"
        raise source.error(
            f"a projection, weighting or soft constraint is not read; {advice}", source.line_at(found.start())
        )
    statements = list(statements_in(source))
    above = "\n".join(source.text.split("\n", statements[0].line - 1)[:-1]) if statements else source.text
    header, points = _HEADER.search(above), _POINTS_NOTE.search(above)
    variables = numbered_variables(source, statements, int(header[1]) if header else None)
    total = int(header[1]) if header else max(variables.values(), default=-1) + 1
    length = int(points[1]) if points else total
    if not length:
        raise source.error("it holds no constraints such as +1 x1 +1 x2 >= 1 ;")
    check_size(length)
    objective = None
    if statements and statements[0].is_objective:
        objective = _objective(source, statements.pop(0), variables, length, _OBJECTIVE_NOTE.search(above))
    fresh = count(length)
    rows = _rows(source, ((each, comparison_in(source, each, variables)) for each in statements), length, fresh)
    if header and header[2] and int(header[2]) != len(statements):
        line = statements[-1].line if statements else 1
        raise source.error(f"it ends after {len(statements)} constraints, but announces {header[2]}", line)
    source.require_count(total, next(fresh), "variables")
    return [ConstraintCode(length, rows, name=source.path.name, objective=objective)]


def _objective(
    source: Source, statement: Statement, variables: dict[str, int], length: int, note: re.Match[str] | None
) -> Objective:
    weights, constant = linear_sum(source, statement.text[4:].strip(), statement.line, variables)
    _require_points(source, weights, length, statement.line)
    is_negated = note is not None and note[1].lower() == "max"
    sign, is_max = -1 if is_negated else 1, is_negated != (statement.text[:3].lower() == "max")
    values = tuple(sign * weights.get(point, 0) for point in range(length))
    return Objective(values, sign * constant + (int(note[2]) if note else 0), "max" if is_max else "min")


def _require_points(source: Source, weights: dict[int, int], length: int, line: int) -> None:
    if max(weights, default=0) >= length:
        raise source.error(f"x{max(weights) + 1} is no point; remove our comments to make every variable one", line)


def _rows(source: Source, read: Iterator[tuple[Statement, Comparison]], length: int, fresh: Iterator[int]) -> list[Row]:
    """Two bounds in a row on the same sum make a range."""
    rows: list[Row] = []
    before: dict[int, int] | None = None  # the weights of the last statement, if it has just one bound
    last_low = last_high = None
    for statement, comparison in read:
        if statement.sums is not None:
            rows.append(_noted_row(source, statement, comparison, read, length, fresh))
            before = None
            continue
        _require_points(source, comparison.weights, length, statement.line)
        weights, (low, high) = _with_ends(comparison, before or {})
        if weights == before and None in (low, high) and (low is None) == (last_high is None):
            both = _row(source, weights, (last_low, high) if low is None else (low, last_high), statement.line)
            if both.sums:
                rows[-1], before = both, None
                continue
        rows.append(_row(source, weights, (low, high), statement.line))
        before, last_low, last_high = weights if None in (low, high) else None, low, high
    return rows


def _with_ends(comparison: Comparison, before: dict[int, int]) -> tuple[dict[int, int], Ends]:
    """Change every sign if that makes the weights 1, or those of the statement before."""
    weights, relation, bound = comparison
    if weights.keys() == before.keys() or -1 in weights.values():
        negated = {point: -weight for point, weight in weights.items()}
        if weights and (negated == before or set(weights.values()) == {-1}):
            weights, relation, bound = negated, {">=": "<=", "<=": ">=", "=": "="}[relation], -bound
    return weights, (None if relation == "<=" else bound, None if relation == ">=" else bound)


def _row(source: Source, weights: dict[int, int], k: K, line: int) -> Row:
    if isinstance(k, tuple) and set(weights.values()) == {1}:  # the commonest kind, built quickly
        low, high = max(k[0] or 0, 0), len(weights) if k[1] is None else min(k[1], len(weights))
        if low <= high:
            return Constraint(tuple(sorted(weights)), low, high)
    span = sum(map(abs, weights.values()))
    if span > MAX_TOTAL_WEIGHT:
        raise TooLarge(str(source.error("the sizes of these coefficients add up to more than 2**60", line)))
    least = (sum(weights.values()) - span) // 2
    return constraint_of(weights, sums_of(k, least, least + span))


def _noted_row(
    source: Source,
    statement: Statement,
    first: Comparison,
    read: Iterator[tuple[Statement, Comparison]],
    length: int,
    fresh: Iterator[int],
) -> Row:
    """Return the constraint that a comment of ours names, if the statements below are just those that spell it out."""
    weights = {point: weight for point, weight in first.weights.items() if point < length}
    with contextlib.suppress(InvalidInput):
        row = _row(source, weights, checked_k(statement.sums), statement.line)
        expected = comparisons(row, fresh)
        if [first, *(comparison for _, comparison in islice(read, len(expected) - 1))] == expected:
            return row
    raise source.error("this differs from the allowed sums in the comment above; mend or remove that", statement.line)
