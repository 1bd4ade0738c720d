"""The OPB form of pseudo-Boolean solvers, with unit coefficients. Point p is variable x(p + 1)."""

import re
import reprlib
from collections.abc import Iterator

from codedesign.codes.code import ConstraintCode, check_size
from codedesign.formats.source import Source
from codedesign_solvers.core import Constraint

_SIGN_OF_OPB = re.compile(r"#variable=|\bx[0-9]+\s*[<>]?=\s*[+-]?[0-9]+\s*;", re.IGNORECASE)
_DECLARED = re.compile(r"#(variable|constraint)=\s*([0-9]{1,9})", re.IGNORECASE)
_RELATION = re.compile(r"([<>]?=) ?([+-]?[0-9]{1,9}) ?$")
_TERM = re.compile(r" ?([+-]?) ?(?:([0-9]{1,9}) ?\*? ?)?(~?)x([1-9][0-9]{0,8})\b ?")


def is_opb(source: Source) -> bool:
    return source.path.suffix.lower() == ".opb" or _SIGN_OF_OPB.search(source.head) is not None


def read_opb(source: Source) -> ConstraintCode:
    """Return the feasible set; an objective is passed over. Two bounds in a row on the same points make a range."""
    source.require_design_size()
    declared = {name.lower(): int(count) for name, count in _DECLARED.findall(source.head)}
    length = declared.get("variable")
    constraints: list[Constraint] = []
    count, line, open_side = 0, 1, ""
    for line, statement in _statements(source):
        if statement.startswith(("min:", "max:")):
            continue
        count += 1
        constraint, side = _constraint(source, statement, line)
        if length is not None and constraint.points and constraint.points[-1] >= length:
            raise source.error(f"x{constraint.points[-1] + 1} is past the {length} variables of the first line", line)
        last = constraints[-1] if {side, open_side} == {">=", "<="} else None
        low, high = (max(last.low, constraint.low), min(last.high, constraint.high)) if last else (1, 0)
        if last and last.points == constraint.points and low <= high:
            constraints[-1], open_side = Constraint(last.points, low, high), ""
        else:
            constraints.append(constraint)
            open_side = side
    if count != declared.get("constraint", count):
        raise source.error(f"it ends after {count} constraints, but announces {declared['constraint']}", line)
    length = length or max((points[-1] + 1 for points, _, _ in constraints if points), default=0)
    if not length:
        raise source.error("it holds no constraints such as +1 x1 +1 x2 >= 1 ;")
    return ConstraintCode(length, constraints, name=source.path.name)


def _statements(source: Source) -> Iterator[tuple[int, str]]:
    """Yield what stands before each semicolon, with its first line. Comments, and titles above, are left out."""
    text = source.text.lower()
    check_size(1, text.count("x") // 2)
    pending: list[str] = []
    first = 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith(("*", "#", "%", "//", "```")) or not (
            first or re.search(r"(?<!\w)x[0-9]|[<>]=|min:", line)
        ):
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


def _constraint(source: Source, statement: str, line: int) -> tuple[Constraint, str]:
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
        position, point, sign = term.end(), int(term[4]) - 1, int(term[1] + (term[2] or "1"))
        if abs(sign) > 1 or point in signs:
            raise source.error(f"x{point + 1} counts more than once; only coefficients of +1 or -1 are read", line)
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
