"""The adapter for igraph's BLISS, on plain coloured graphs."""

import contextlib
import importlib.machinery
import importlib.util
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from codedesign_solvers.core import Budget, TooLarge

Answer = TypeVar("Answer")

_ALWAYS_QUICK_VERTICES, _MANY_VERTICES = 400, 10_000
_CALL_FROM_STDIN = "import pickle, sys; f, *a = pickle.load(sys.stdin.buffer); pickle.dump(f(*a), sys.stdout.buffer)"


def _load_igraph_core() -> Any:
    """Load igraph's extension without its package, whose drawing code imports pyplot and so doubles our start-up."""
    name = "igraph._igraph"
    if name not in sys.modules:
        package: Any = importlib.util.find_spec("igraph")
        spec: Any = importlib.machinery.PathFinder.find_spec(name, package.submodule_search_locations)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


class Graph:
    """A graph on the vertices 0 to `size` - 1. Each question takes a colour for every vertex."""

    def __init__(self, size: int, edges: np.ndarray) -> None:
        self.size, self.edges, _igraph = size, edges, _load_igraph_core()
        self._graph = _igraph.GraphBase(size, np.ascontiguousarray(edges, f"i{_igraph.INTEGER_SIZE // 8}").data)
        # The largest cell of a large graph, such as a codebook's words, has too many branches: split the smallest.
        self._splitting = "fs" if size > _MANY_VERTICES else "fl"
        _igraph.VertexSeq(self._graph)["vertex"] = range(size)

    def __reduce__(self) -> tuple:
        return Graph, (self.size, self.edges)

    def generators(self, colours: list[int]) -> np.ndarray:
        found = self._graph.automorphism_group(sh=self._splitting, color=colours)
        return np.array(found, np.int64).reshape(len(found), self.size)

    def group_order(self, colours: list[int]) -> int:
        return int(self._graph.count_automorphisms(sh=self._splitting, color=colours))

    def canonical_order(self, colours: list[int]) -> list[int]:
        # igraph's releases disagree on the direction of this permutation; `permute_vertices` always reads it right.
        canonical = self._graph.permute_vertices(self._graph.canonical_permutation(sh=self._splitting, color=colours))
        return _load_igraph_core().VertexSeq(canonical)["vertex"]

    def ask(self, question: Callable[["Graph", list[int]], Answer], colours: list[int], budget: Budget) -> Answer:
        """Answer in time or raise. BLISS has no time limit and holds the GIL, so only a process can be stopped."""
        if budget.seconds is None or self.size <= _ALWAYS_QUICK_VERTICES:
            try:
                with contextlib.suppress(ValueError):  # an order with more digits than this process reads from text
                    return question(self, colours)
            except SystemError as error:  # how igraph reports Ctrl-C inside BLISS
                raise error.__cause__ or error from None
        command = [sys.executable, "-P", "-X", "int_max_str_digits=0", "-c", _CALL_FROM_STDIN]
        call = pickle.dumps((question, self, colours))
        while True:
            budget.check()
            with contextlib.suppress(subprocess.TimeoutExpired):
                limit = min(budget.remaining, 1e6)
                child = subprocess.run(command, input=call, capture_output=True, timeout=limit)
                if child.returncode:
                    raise TooLarge(f"BLISS could not finish on this code's graph of {self.size:,} vertices")
                return pickle.loads(child.stdout)
