"""Branching on orbits (Ostrowski, Linderoth, Rossi and Smriglio), around any search that takes assumptions."""

import contextlib
import functools
from collections.abc import Callable, Generator

import numpy as np

from codedesign_solvers.core import GOLDEN_RATIO, TooLarge, Work
from codedesign_solvers.groups import IncidenceGraph, orbit_labels
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import FREE
from codedesign_solvers.optimum.tuning import (
    FIRST_PROBE_FACTOR,
    MOST_SYMMETRIC_LEVELS,
    PROBE_MILLISECONDS,
    REFINEMENTS,
    VERTICES_A_MILLISECOND,
)

Search = Callable[[np.ndarray], Work]
"""Offers every solution that is wanted among those with these values, which are closed under propagation."""


class Orbits:
    """Uses the automorphisms that keep the gains."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._colours = problem, np.unique(problem.gains, return_inverse=True)[1]
        self._node = problem.root.copy(problem.root.lower.copy(), problem.root.upper.copy())
        vertices = problem.system.length + len(problem.system.rows)
        self._cost = 0.2 + 300 * problem.system.reading_seconds + (vertices / VERTICES_A_MILLISECOND) ** 2
        self._labels = functools.lru_cache(2**22 // problem.system.length)(self._find_labels)

    def exhaust(self, search: Search) -> Work:
        """Do the work of `search` on the whole system, but for solutions with an image that it has seen."""
        yield from self._below(
            search, np.full(len(self._colours), FREE, np.int8), frozenset(), self._problem.rare_value
        )

    def _below(self, search: Search, assumed: np.ndarray, chosen: frozenset[int], rare: int) -> Work:
        """The `chosen` points were given the rare value by branching. A point has the other value only if every
        solution with the rare value there, and on all the chosen points, has been dealt with. That then holds for its
        whole orbit under the stabiliser of the chosen set.
        """
        if (values := self._node.forced(assumed)) is None:
            return
        with contextlib.closing(search(values)) as work:
            probe = max(PROBE_MILLISECONDS, self._cost) * (1 if chosen else FIRST_PROBE_FACTOR)
            if (yield from ends_within(work, probe)):
                return
            labels = self._labels(chosen)
            yield self._cost
            if np.bincount(labels[values == FREE], minlength=1).max() <= 1:
                yield from work
                return
        dealt_with = np.isin(labels, labels[values == 1 - rare])
        if (values[dealt_with] == rare).any():
            return
        values[dealt_with] = 1 - rare
        sizes = np.bincount(labels[values == FREE], minlength=1)
        for first in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)].tolist():
            orbit, child = np.flatnonzero((labels == first) & (values == FREE)), values.copy()
            child[orbit[0]] = rare
            yield from self._below(search, child, chosen | {int(orbit[0])}, rare)
            values[orbit] = 1 - rare
            yield 0.05
        if (values := self._node.forced(values)) is not None:
            yield from search(values)

    def _find_labels(self, chosen: frozenset[int]) -> np.ndarray:
        colours = 2 * self._colours
        colours[list(chosen)] += 1
        if len(chosen) < MOST_SYMMETRIC_LEVELS and (chosen or not self._plainly_rigid()):
            with contextlib.suppress(TooLarge):
                return orbit_labels(self._graph.generators(colours))
        return np.arange(len(colours))

    @functools.cached_property
    def _graph(self) -> IncidenceGraph:
        return IncidenceGraph(self._problem.system, self._problem.budget)

    def _plainly_rigid(self) -> bool:
        """Say whether hashing the neighbourhoods tells all points apart. Sums wrap modulo 2⁶⁴ on purpose."""
        hashes = self._colours.astype(np.uint64)
        for _ in range(REFINEMENTS):
            around = hashes
            for starts, indices, weights in self._node.rows, self._node.columns:
                terms = (around[indices] + np.abs(weights).astype(np.uint64)) * GOLDEN_RATIO
                around = np.add.reduceat(terms ^ terms >> np.uint64(29), starts[:-1])
            hashes = hashes * GOLDEN_RATIO + around
        return len(np.unique(hashes)) == len(hashes)


def ends_within(work: Work, milliseconds: float) -> Generator[float, None, bool]:
    """Run a search for so long, and say whether it ended."""
    for cost in work:
        yield cost
        if (milliseconds := milliseconds - cost) <= 0:
            return False
    return True
