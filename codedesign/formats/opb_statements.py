"""The grammar of OPB: comments, an objective, and comparisons of weighted sums, each up to a semicolon."""

import re
import reprlib
from collections.abc import Iterator
from typing import NamedTuple

from codedesign.codes.code import check_size
from codedesign.formats.opb_writer import Comparison
from codedesign.formats.points import natural_order
from codedesign.formats.source import Source
from codedesign.formats.syntax.titles import is_prose

_RELATION = re.compile(r"([<>]?=) ?([+-]?[0-9]{1,40})")
_VARIABLE = re.compile(r"[A-Za-z_][\w.\[\]]*")
_NUMBERED = re.compile(r"[xX]([1-9][0-9]{0,8})")
_TERM = re.compile(rf" ?([+-]?) ?(?:([0-9]{{1,40}}) ?\*? ?)?(~?)({_VARIABLE.pattern}) ?")
_STRICT_TERMS = re.compile(r"(?:[+-]?+[0-9]{1,40}+ x[0-9]++ )++")
_PART_OF_A_STATEMENT = re.compile(r"(?<!\w)x[0-9]|[<>]=|;|m(?:in|ax):|(?<!\S)[-+][0-9]", re.IGNORECASE)
_SUMS_NOTE = re.compile(r"\s*\* *allowed sums:(.*)", re.IGNORECASE)


class Statement(NamedTuple):
    line: int
    text: str
    sums: str | None
    """What a comment of ours, above it, gives as the allowed sums."""

    @property
    def is_objective(self) -> bool:
        return self.text[:4].lower() in ("min:", "max:") and "=" not in self.text


def statements_in(source: Source) -> Iterator[Statement]:
    """Yield what stands before each semicolon. Comments, and titles above, are left out."""
    check_size(1, source.text.count("x") // 2)
    pending: list[str] = []
    first, sums = 0, None
    for number, line in enumerate(source.text.split("\n"), 1):
        if line.lstrip().startswith(("*", "#", "%", "//", "```")) or not line.strip(" \t-="):
            sums = note[1].strip().lower() if (note := _SUMS_NOTE.match(line)) else sums
        elif not first and is_prose(line) and not _PART_OF_A_STATEMENT.search(line):
            source.note(f"skipped line {number} as a title")
        else:
            for place, part in enumerate(line.split(";")):
                if place and pending:
                    yield Statement(first, " ".join(pending), sums)
                    pending, sums = [], None
                if words := part.split():
                    first = first if pending else number
                    pending += words
    if pending:
        raise source.error("this constraint does not end with a semicolon", first)


def numbered_variables(source: Source, statements: list[Statement], declared: int | None) -> dict[str, int]:
    """Number the variables from 0: all are x1, x2 and so on, or none is, and they go by their names."""
    bodies = [statement.text for statement in statements]
    if statements and statements[0].is_objective:
        bodies[0] = bodies[0][4:]
    names = dict.fromkeys(_VARIABLE.findall(" ".join(dict.fromkeys(" ".join(bodies).split()))))
    numbers = {name: int(match[1]) - 1 for name in names if (match := _NUMBERED.fullmatch(name))}
    if names and not numbers:
        numbers = {name: number for number, name in enumerate(sorted(names, key=natural_order))}
        source.note("numbered the variables in the order of their names")
    for name in names:
        if name not in numbers or (declared is not None and numbers[name] >= declared):
            line = next(
                each.line for each, body in zip(statements, bodies, strict=True) if name in _VARIABLE.findall(body)
            )
            if name in numbers:
                raise source.error(f"{name} is past the {declared} variables of the first line", line)
            raise source.error(f"expected a term such as +1 x3, with variables from x1, not {reprlib.repr(name)}", line)
    return numbers


def comparison_in(source: Source, statement: Statement, variables: dict[str, int]) -> Comparison:
    line, text, _ = statement
    start = text.rfind("=")
    start -= text[start - 1 : start] in ("<", ">")
    relation = _RELATION.fullmatch(text, start)
    if start < 0 or relation is None:
        raise source.error("a constraint must end with >=, = or <=, a whole number and a semicolon", line)
    weights, constant = linear_sum(source, text[:start], line, variables)
    return Comparison(weights, relation[1], int(relation[2]) - constant)


def linear_sum(source: Source, text: str, line: int, variables: dict[str, int]) -> tuple[dict[int, int], int]:
    """Return the weights that are not 0, and a constant, since ~x is 1 - x."""
    if _STRICT_TERMS.fullmatch(text):
        words = text.split()
        weights = dict(zip(map(variables.__getitem__, words[1::2]), map(int, words[::2]), strict=True))
        if 2 * len(weights) == len(words) and all(weights.values()):
            return weights, 0
    weights, constant, position = {}, 0, 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term[1] and not term[2]):
            rest, product = reprlib.repr(text[position:]), "; products of variables are not read" * bool(term)
            raise source.error(f"expected a term such as +1 x3, or a semicolon before it, at {rest}{product}", line)
        position, variable, weight = term.end(), variables[term[4]], int(term[1] + (term[2] or "1"))
        constant += weight * bool(term[3])
        weights[variable] = weights.get(variable, 0) + (-weight if term[3] else weight)
    return {variable: weight for variable, weight in weights.items() if weight}, constant
