"""The subgroup that keeps a colouring of the points, by backtracking through a stabiliser chain."""

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget
from codedesign_solvers.groups.chain import Chain
from codedesign_solvers.groups.incidence import Symmetry, orbit_labels


def colour_stabiliser(group: Symmetry, colours: np.ndarray, budget: Budget = UNLIMITED) -> Symmetry:
    """Return the elements that keep each point's colour. Colours are numbered from 0."""
    listed = np.lexsort((colours, np.bincount(colours)[colours]))  # a point of a rare colour has few images to try
    number = np.argsort(listed)
    chain = Chain(number[group.generators[:, listed]], group.order, budget)
    order, generators = _Search(chain, colours[listed], budget).run()
    return Symmetry(order, listed[generators[:, number]])


class _Search:
    """Looks for the elements that carry a recolouring of the points back to the given colours.

    The group of a level keeps the colours on each of its orbits as a multiset, so a branch ends where those differ.
    """

    def __init__(self, chain: Chain, colours: np.ndarray, budget: Budget) -> None:
        self._levels, self._colours, self._budget = chain.levels, colours, budget
        self._points = np.arange(len(colours))
        below = [orbit_labels(np.array(level.generators)) for level in chain.levels[1:]]
        self._offsets = [labels * len(colours) for labels in [*below, self._points]]
        self._wanted = [np.sort(offsets + colours) for offsets in self._offsets]

    def run(self) -> Symmetry:
        order, found, labels = 1, np.empty((0, len(self._points)), np.int64), self._points
        for depth, level in reversed(list(enumerate(self._levels))):
            excluded: list[int] = []
            for place in self._places(depth, self._colours):
                if labels[level.orbit[place]] in labels[[level.base, *excluded]]:
                    continue
                if (element := self._completed(depth, place)) is None:
                    excluded.append(level.orbit[place])
                else:
                    found = np.vstack([found, element])
                    labels = orbit_labels(found)
            order *= int((labels == labels[level.base]).sum())
        return Symmetry(order, found)

    def _places(self, depth: int, colours: np.ndarray) -> np.ndarray:
        """Return the places in a level's orbit whose return to the base leaves the colours within reach."""
        self._budget.check()
        level = self._levels[depth]
        places = np.flatnonzero(colours[level.orbit] == self._colours[level.base])
        reached = np.sort(self._offsets[depth][level.returns[places]] + colours)
        return places[(reached == self._wanted[depth]).all(axis=1)]

    def _completed(self, depth: int, place: int) -> np.ndarray | None:
        """Return an element that keeps the colours and starts with this return, if there is one."""
        waiting = [(depth, place, self._points)]
        while waiting:
            depth, place, element = waiting.pop()
            element = self._levels[depth].returns[place][element]
            if depth + 1 == len(self._levels):
                return element
            colours = np.empty_like(self._colours)
            colours[element] = self._colours
            waiting += [(depth + 1, place, element) for place in self._places(depth + 1, colours)[::-1]]
        return None
