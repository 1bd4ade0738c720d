"""The OPB form of pseudo-Boolean solvers, with unit coefficients. Point p is variable x(p + 1)."""

import re
import reprlib
from collections.abc import Iterator

from codedesign.codes.code import ConstraintCode, check_size
from codedesign.formats.points import natural_order
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.syntax.titles import is_prose
from codedesign_solvers.core import Constraint

_SIGN_OF_OPB = re.compile(r"#variable=|\bx[0-9]+\s*[<>]?=\s*[+-]?[0-9]+\s*;|\w\s*>=\s*[+-]?[0-9]+\s*;", re.IGNORECASE)
_HEADER = re.compile(r"^[ \t]*\*[ \t]*#variable=\s*([0-9]{1,9})(?:\s+#constraint=\s*([0-9]{1,9}))?", re.M | re.I)
_PROJECTION = re.compile(
    r"^[ \t]*\*[ \t]*(?:c +)?(?:p +(?:show|weight)|ind|w) +[-x0-9].*", re.MULTILINE | re.IGNORECASE
)
_RELATION = re.compile(r"([<>]?=) ?([+-]?[0-9]{1,9}) ?$")
_VARIABLE = re.compile(r"[A-Za-z_][\w.\[\]]*")
_NUMBERED = re.compile(r"[xX]([1-9][0-9]{0,8})")
_TERM = re.compile(rf" ?([+-]?) ?(?:([0-9]{{1,9}}) ?\*? ?)?(~?)({_VARIABLE.pattern}) ?")

Statement = tuple[int, str]


def is_opb(reading: Reading) -> bool:
    return reading.source.array is None and _SIGN_OF_OPB.search(reading.source.head) is not None


def read_opb(reading: Reading) -> list[ConstraintCode]:
    """Return the feasible set. Two bounds in a row on the same points make a range."""
    source = reading.source
    source.require_design_size()
    if projection := _PROJECTION.search(source.text):
        raise source.error(
            "a projection or weighting is not read; remove this line to count over all the variables alike",
            source.line_at(projection.start()),
        )
    statements = list(_statements(source))
    header = _HEADER.search(source.head)  # only the first is one, and only above the statements
    header = header if header and (not statements or source.line_at(header.start()) < statements[0][0]) else None
    points = _points(source, statements, int(header[1]) if header else None)
    if statements and _is_objective(statements[0][1]):
        source.note(f"left out the objective on line {statements.pop(0)[0]}")
    constraints = _merged([_constraint(source, statement, line, points) for line, statement in statements])
    if header and header[2] and int(header[2]) != len(statements):
        line = statements[-1][0] if statements else 1
        raise source.error(f"it ends after {len(statements)} constraints, but announces {header[2]}", line)
    length = int(header[1]) if header else max(points.values(), default=-1) + 1
    if not length:
        raise source.error("it holds no constraints such as +1 x1 +1 x2 >= 1 ;")
    return [ConstraintCode(length, constraints, name=source.path.name)]


def _is_objective(statement: str) -> bool:
    return statement.lower().startswith(("min:", "max:")) and "=" not in statement


def _statements(source: Source) -> Iterator[Statement]:
    """Yield what stands before each semicolon, with its first line. Comments, and titles above, are left out."""
    check_size(1, source.text.count("x") // 2)
    pending: list[str] = []
    first = 0
    for number, line in enumerate(source.text.split("\n"), 1):
        if line.lstrip().startswith(("*", "#", "%", "//", "```")) or not line.strip(" \t-="):
            continue
        if (
            not first
            and is_prose(line)
            and not re.search(r"(?i)(?<!\w)x[0-9]|[<>]=|;|m(?:in|ax):|(?<!\S)[-+][0-9]", line)
        ):
            source.note(f"skipped line {number} as a title")
            continue
        for place, part in enumerate(line.split(";")):
            if place and pending:
                yield first, " ".join(pending)
                pending = []
            if words := part.split():
                first = first if pending else number
                pending += words
    if pending:
        raise source.error("this constraint does not end with a semicolon", first)


def _points(source: Source, statements: list[Statement], declared: int | None) -> dict[str, int]:
    """Return the point of each variable: all are x1, x2 and so on, or none is, and they go by their names."""
    first_lines: dict[str, int] = {}
    for line, statement in statements:
        for name in _VARIABLE.findall(statement, 4 * _is_objective(statement)):
            first_lines.setdefault(name, line)
    points = {name: int(match[1]) - 1 for name in first_lines if (match := _NUMBERED.fullmatch(name))}
    if not points and first_lines:
        points = {name: point for point, name in enumerate(sorted(first_lines, key=natural_order))}
        source.note("numbered the variables in the order of their names")
    for name, line in first_lines.items():
        if name not in points:
            raise source.error(f"expected a term such as +1 x3, with variables from x1, not {reprlib.repr(name)}", line)
        if declared is not None and points[name] >= declared:
            raise source.error(f"{name} is past the {declared} variables of the first line", line)
    return points


def _merged(sides: list[tuple[Constraint, str]]) -> list[Constraint]:
    constraints: list[Constraint] = []
    open_side = ""
    for constraint, side in sides:
        last = constraints[-1] if {side, open_side} == {">=", "<="} else None
        low, high = (max(last.low, constraint.low), min(last.high, constraint.high)) if last else (1, 0)
        if last and last.points == constraint.points and low <= high:
            constraints[-1], open_side = Constraint(last.points, low, high), ""
        else:
            constraints.append(constraint)
            open_side = side
    return constraints


def _constraint(source: Source, statement: str, line: int, points: dict[str, int]) -> tuple[Constraint, str]:
    """Return the constraint, and whether it bounds the number of ones from below, above or both."""
    relation = _RELATION.search(statement)
    if relation is None:
        raise source.error("a constraint must end with >=, = or <=, a whole number and a semicolon", line)
    side, bound, signs, position = relation[1], int(relation[2]), {}, 0
    while position < relation.start():
        term = _TERM.match(statement, position)
        if term is None or (position and not term[1] and not term[2]):
            rest = reprlib.repr(statement[position:])
            raise source.error(f"expected a term such as +1 x3, or a semicolon before it, at {rest}", line)
        position, point, sign = term.end(), points[term[4]], int(term[1] + (term[2] or "1"))
        if abs(sign) > 1 or point in signs:
            raise source.error(f"{term[4]} counts more than once; only coefficients of +1 or -1 are read", line)
        if term[3]:  # ~x is 1 - x
            bound, sign = bound - sign, -sign
        if sign:
            signs[point] = sign
    if len(set(signs.values())) > 1:
        raise source.error("this constraint mixes +1 and -1, so it does not count the ones of a set of points", line)
    if -1 in signs.values():
        side, bound = {">=": "<=", "<=": ">=", "=": "="}[side], -bound
    low = 0 if side == "<=" else max(0, bound)
    high = len(signs) if side == ">=" else min(len(signs), bound)
    if low > high:
        low, high = len(signs) + 1, len(signs)
    return Constraint(tuple(sorted(signs)), low, high), side


def opb_lines(code: ConstraintCode) -> Iterator[str]:
    """Yield the strict form, which has only >= and =. An upper bound alone follows `>= 0`, so no two merge."""
    statements = []
    for points, low, high in code.constraints:
        terms = " ".join(f"+1 x{point + 1}" for point in points) or "+0 x1"
        statements.append(f"{terms} {'=' if low == high else '>='} {low} ;")
        if low < high < len(points):
            statements.append(f"{terms.replace('+', '-')} >= {-high} ;")
    yield f"* #variable= {code.length} #constraint= {len(statements)}"
    yield from statements
