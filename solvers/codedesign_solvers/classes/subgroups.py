"""Split the classes under a system's group G into those under a subgroup H of small index.

The class of a word w with stabiliser S splits as the double cosets HgS: the orbits of S on the cosets Hg.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.groups import Chain, IncidenceGraph, Symmetry, orbit_labels


class Cosets:
    def __init__(self, group: Symmetry, subgroup: Symmetry, budget: Budget) -> None:
        self._chain, self._budget = Chain(subgroup.generators, subgroup.order, budget), budget
        self._order, self._inverses = group.order, np.arange(group.generators.shape[1])[None]
        self._elements = [self._inverses[0]]
        for element in self._elements:
            for product in element[group.generators]:
                if self._number(product) < 0:
                    self._elements.append(product)
                    self._inverses = np.vstack([self._inverses, np.argsort(product)])

    def _number(self, element: np.ndarray) -> int:
        self._budget.check()
        inside = self._chain.holds(element[self._inverses])
        return int(inside.argmax()) if inside.any() else -1

    def split(
        self, system: System, batches: Iterable[tuple[np.ndarray, list[int]]]
    ) -> Iterator[tuple[np.ndarray, list[int]]]:
        """Turn words and sizes of classes under the group into those under the subgroup."""
        graph, index = IncidenceGraph(system, self._budget), len(self._elements)
        for words, sizes in batches:
            for word, size in zip(words, sizes, strict=True):
                self._budget.check()
                stabiliser = graph.generators(word) if size < self._order and index > 1 else ()
                moves = [[self._number(element[each]) for element in self._elements] for each in stabiliser]
                firsts, lengths = np.unique(orbit_labels(np.array(moves, int).reshape(-1, index)), return_counts=True)
                yield word[self._inverses[firsts]], [size * length // index for length in lengths.tolist()]
