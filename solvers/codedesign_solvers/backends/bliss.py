"""The adapter for igraph's BLISS, on plain coloured graphs."""

import contextlib
import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

import codedesign_solvers
from codedesign_solvers.backends.tuning import ALWAYS_QUICK_VERTICES, MANY_VERTICES
from codedesign_solvers.backends.worker import in_worker
from codedesign_solvers.core import Budget

Answer = TypeVar("Answer")


@functools.cache
def _igraph() -> Any:
    """igraph imports pyplot if it can, which takes ten times as long as igraph itself. Our own processes spare that."""
    with contextlib.ExitStack() as cleanup:
        if codedesign_solvers.owns_process and "matplotlib" not in sys.modules:
            sys.modules["matplotlib"] = None  # type: ignore[assignment]
            cleanup.callback(sys.modules.pop, "matplotlib")
        import igraph
    return igraph


class Graph:
    """A graph on the vertices 0 to `size` - 1. Each question takes a colour for every vertex."""

    def __init__(self, size: int, edges: np.ndarray) -> None:
        self.size, self.edges = size, edges
        self._splitting = "fs" if size > MANY_VERTICES else "fl"

    def __reduce__(self) -> tuple:
        return Graph, (self.size, self.edges)

    @functools.cached_property
    def _graph(self) -> Any:
        graph = _igraph().GraphBase(self.size, _igraph().utils.numpy_to_contiguous_memoryview(self.edges))
        _igraph().VertexSeq(graph)["vertex"] = range(self.size)
        return graph

    def generators(self, colours: list[int]) -> np.ndarray:
        found = self._graph.automorphism_group(sh=self._splitting, color=colours)
        return np.array(found, np.int64).reshape(len(found), self.size)

    def group_order(self, colours: list[int]) -> int:
        return int(self._graph.count_automorphisms(sh=self._splitting, color=colours))

    def canonical_order(self, colours: list[int]) -> list[int]:
        # igraph's releases disagree on the direction of this permutation; `permute_vertices` always reads it right.
        canonical = self._graph.permute_vertices(self._graph.canonical_permutation(sh=self._splitting, color=colours))
        return _igraph().VertexSeq(canonical)["vertex"]

    def ask(self, question: Callable[["Graph", list[int]], Answer], colours: list[int], budget: Budget) -> Answer:
        """Answer within the budget, or raise `OutOfTime`."""
        if budget.seconds is None or self.size <= ALWAYS_QUICK_VERTICES:
            try:
                with contextlib.suppress(ValueError):  # an order with more digits than this process reads from text
                    return question(self, colours)
            except SystemError as error:  # how igraph reports Ctrl-C inside BLISS
                raise error.__cause__ or error from None
        return in_worker(question, self, colours, budget=budget)
