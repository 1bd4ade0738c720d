"""A code's graphs, for networkx."""

from collections import Counter
from itertools import combinations

import networkx

from codedesign.support.errors import TooLarge
from codedesign_solvers.core import System

MAX_EDGES = 5_000_000


def incidence_graph(system: System) -> networkx.Graph:
    graph = networkx.Graph()
    graph.add_nodes_from((("point", point) for point in range(system.length)), bipartite=0)
    for index, (points, low, high) in enumerate(system.constraints):
        graph.add_node(("constraint", index), bipartite=1, low=low, high=high)
        graph.add_edges_from((("point", point), ("constraint", index)) for point in points)
    return graph


def constraint_graph(system: System) -> networkx.Graph:
    if sum(len(constraint.points) ** 2 // 2 for constraint in system.constraints) > MAX_EDGES:
        raise TooLarge(f"the constraint graph would have over {MAX_EDGES:,} edges; use incidence_graph()")
    shared = Counter(pair for constraint in system.constraints for pair in combinations(constraint.points, 2))
    graph = networkx.empty_graph(system.length)
    graph.add_weighted_edges_from((*pair, times) for pair, times in shared.items())
    return graph
