"""Hypergraphs as hMETIS has them, or below a problem line such as `p hs 6 3`. Vertices count from 1."""

import re

from codedesign.codes.code import check_size
from codedesign.formats.incidence import Blocks
from codedesign.formats.number_rows import Numbers, below_titles, checked_block, number_rows
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, plain_rows

_PROBLEM = re.compile(r"^[ \t]*p[ \t]+([a-z]+)[ \t]+([0-9]{1,9})[ \t]+([0-9]{1,9})[ \t]*$", re.MULTILINE | re.I)
_PROBLEMS = ("hs", "ds", "td", "tw", "edge", "col")


def is_hypergraph(reading: Reading) -> bool:
    return reading.source.shows(_PROBLEM, "p", "P")


def read_hypergraph(reading: Reading) -> list[Blocks]:
    source = reading.source
    source.require_design_size()
    rows = [row for row in plain_rows(source.text) if row.cells[0].lower() != "c"]
    start = next((index for index, row in enumerate(rows) if _PROBLEM.match(row.text)), None)
    if start is None:
        length, edges = _hmetis(source, number_rows(source, below_titles(rows, source)))
    elif stray := below_titles(rows[:start], source):
        raise source.error("this line stands above the problem line; move it below", stray[0].line)
    else:
        length, edges = _below_a_problem_line(source, rows[start], rows[start + 1 :])
    check_size(length)
    blocks = [checked_block(source, edge, 1, length) for edge in edges]
    return [Blocks(length, blocks, [edge.line for edge in edges], "numbered from 1").with_points_as(reading.points)]


def _hmetis(source: Source, rows: list[Numbers]) -> tuple[int, list[Numbers]]:
    """The header is edges, vertices and a code: 1 for a weight before each edge, 10 for one a vertex after them."""
    line, header = rows[0] if rows else (1, [])
    if len(header) not in (2, 3) or header[2:] not in ([], [0], [1], [10], [11]):
        raise source.error("expected hMETIS's header: the edges, the vertices, and 1, 10 or 11 for weights", line)
    count, length, weights = [*header, 0][:3]
    source.require_count(count + length * (weights >= 10), len(rows) - 1, "lines below the header", line)
    if weights:
        source.note("left out the weights, which are costs and not bounds")
    for line, values in rows[1 + count :]:
        if len(values) != 1:
            raise source.error("expected the weight of one vertex", line)
    return length, [Numbers(line, values[weights % 10 :]) for line, values in rows[1 : 1 + count]]


def _below_a_problem_line(source: Source, problem: Row, rows: list[Row]) -> tuple[int, list[Numbers]]:
    _, kind, vertices, count = problem.tokens
    if kind.lower() not in _PROBLEMS:
        raise source.error(f"the problem {kind!r} is not known here; these are: {', '.join(_PROBLEMS)}", problem.line)
    source.require_count(int(count), len(rows), "edges", problem.line)
    edges = number_rows(source, [row._replace(cells=row.tokens[row.tokens[0].lower() == "e" :]) for row in rows])
    if kind.lower() != "hs" and (odd := next((edge for edge in edges if len(edge.values) != 2), None)):
        raise source.error("an edge of a graph has two vertices", odd.line)
    return int(vertices), edges
