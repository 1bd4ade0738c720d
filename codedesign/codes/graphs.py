"""A code's graphs, for networkx."""

from collections import Counter
from itertools import combinations

import networkx

from codedesign.support.errors import TooLarge
from codedesign_solvers.core import Constraint, System, sums_text

MAX_EDGES = 5_000_000


def incidence_graph(system: System) -> networkx.Graph:
    """An edge has its point's `weight`. A constraint has its `k` as text, and if it is plain its `low` and `high`."""
    graph = networkx.Graph()
    graph.add_nodes_from((("point", point) for point in range(system.length)), bipartite=0)
    for index, row in enumerate(system.rows):
        ends = {"low": row.low, "high": row.high} if isinstance(row, Constraint) else {}
        graph.add_node(("constraint", index), bipartite=1, k=sums_text(row), **ends)
        terms = zip(row.points, row.weights, strict=True)
        graph.add_weighted_edges_from((("point", point), ("constraint", index), weight) for point, weight in terms)
    return graph


def constraint_graph(system: System) -> networkx.Graph:
    """An edge's `weight` counts the shared constraints, and its `overlap` adds up the products of the two weights."""
    if sum(len(row.points) ** 2 // 2 for row in system.rows) > MAX_EDGES:
        raise TooLarge(f"the constraint graph would have over {MAX_EDGES:,} edges; use incidence_graph()")
    overlap = shared = Counter(pair for row in system.rows for pair in combinations(row.points, 2))
    if system.weighted:
        overlap = Counter()
        for row in system.rows:
            for pair, (one, other) in zip(combinations(row.points, 2), combinations(row.weights, 2), strict=True):
                overlap[pair] += one * other
    graph = networkx.empty_graph(system.length)
    graph.add_edges_from((*pair, {"weight": times, "overlap": overlap[pair]}) for pair, times in shared.items())
    return graph
