"""Count a system's automorphisms without BLISS, by individualising points and refining colours.

The order is the product of the orbit sizes down a chain of point stabilisers. A point joins an orbit only by a
permutation that is checked against the constraints, and is left out only after an exhaustive search. So the count is
exact, where Schreier-Sims on given generators would show only a lower bound.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, Ragged, System, TooLarge, sums_text
from codedesign_solvers.groups import comparable
from codedesign_solvers.kernels import inline, kernel
from codedesign_solvers.proofs.tuning import MOST_BASE_POINTS, MOST_REFINEMENTS, STEPS_A_REFINEMENT


class CountedGroup(NamedTuple):
    order: int
    generators: list[np.ndarray]


def count_automorphisms(system: System, budget: Budget, word: np.ndarray | None = None) -> CountedGroup:
    """Return the permutations that keep the set of constraints, and `word` too. The budget may limit `steps`."""
    system, kinds = comparable(system), dict[object, int]()
    terms: list[list[tuple[int, int]]] = [[] for _ in range(system.length)]
    for index, row in enumerate(system.rows):
        for point, weight in zip(row.points, row.weights, strict=True):
            terms[point].append((index, weight))
    alike = defaultdict(list)  # points that nothing tells apart are searched as one
    for point, holders in enumerate(terms):
        alike[tuple(holders), 0 if word is None else int(word[point])].append(point)
    twins = list(alike.values())
    budget.spend("steps", 8 * system.length * sum(len(points) > 1 for points in twins))
    members: list[dict[int, int]] = [{} for _ in system.rows]
    for number, (held_by, _) in enumerate(alike):
        for holder, weight in held_by:
            members[holder][number] = weight
    labels = [kinds.setdefault(sums_text(row), len(kinds)) for row in system.rows]
    colours = np.array([2 * len(points) + bit for (_, bit), points in alike.items()], np.uint64)
    order, moves = _Search(members, labels, colours, budget).count()

    listed, generators = np.concatenate(twins), []
    for move in moves:
        generators.append(np.empty(system.length, int))
        generators[-1][listed] = np.concatenate([twins[image] for image in move])
    for points in twins:
        order *= math.factorial(len(points))
        for cycle in [points[:2], points][: len(points) - 1]:
            generators.append(np.arange(system.length))
            generators[-1][cycle] = np.roll(cycle, 1)
    return CountedGroup(order, generators)


class _Search:
    def __init__(self, members: list[dict[int, int]], labels: list[int], colours: np.ndarray, budget: Budget) -> None:
        self._members, self._labels, self._given, self._budget = members, labels, colours, budget
        factors = (2 * Ragged.of([list(weights.values()) for weights in members]).items - 1).astype(np.uint64)
        self._arrays = *Ragged.of(list(map(list, members))), factors, np.array(labels, np.uint64)
        self._constraints = set(self._moved(lambda point: point))
        self._base: list[int] = []
        self._path = [self._refined(colours)]
        """The colours once the first 0, 1, 2... points of the base are told apart."""
        while True:
            _, firsts, sizes = np.unique(self._path[-1], return_index=True, return_counts=True)
            if sizes.max() == 1:
                break
            if len(self._base) == MOST_BASE_POINTS:
                raise TooLarge(f"its group needs a base of over {MOST_BASE_POINTS} points")
            self._base.append(int(firsts[sizes.argmax()]))
            self._path.append(self._refined(self._path[-1], self._base[-1]))
        self._sums = [colours.sum() for colours in self._path]

    def count(self) -> tuple[int, list[np.ndarray]]:
        order, generators, orbits = 1, [], np.arange(len(self._given))
        for level, base in reversed(list(enumerate(self._base))):
            excluded: list[int] = []
            for image in self._images(level, self._path[level]):
                if orbits[image] in orbits[[base, *excluded]]:
                    continue
                found = next(self._moves([*self._base[:level], image], self._path[level]), None)
                if found is None:
                    excluded.append(image)
                    continue
                generators.append(found)
                for point in np.flatnonzero(orbits != orbits[found]):
                    orbits[orbits == orbits[point]] = orbits[found[point]]
            order *= int((orbits == orbits[base]).sum())
        return order, generators

    def _images(self, level: int, colours: np.ndarray) -> list[int]:
        return np.flatnonzero(colours == self._path[level][self._base[level]]).tolist()

    def _moves(self, images: list[int], before: np.ndarray) -> Iterator[np.ndarray]:
        """Yield the automorphisms that carry the first points of the base to `images`."""
        level, colours = len(images), self._refined(before, images[-1])
        if colours.sum() != self._sums[level]:
            return
        if level < len(self._base):
            for image in self._images(level, colours):
                yield from self._moves([*images, image], colours)
            return
        move = np.argsort(colours)[np.argsort(np.argsort(self._path[-1]))]
        self._budget.spend("steps", 20 * len(self._arrays[1]))
        kept = move[self._base].tolist() == images and np.array_equal(self._given[move], self._given)
        if kept and self._constraints.issuperset(self._moved(move.tolist().__getitem__)):
            yield move

    def _moved(self, image_of: Callable[[int], int]) -> Iterator[tuple[int, frozenset]]:
        for label, weights in zip(self._labels, self._members, strict=True):
            yield label, frozenset(zip(map(image_of, weights), weights.values(), strict=True))

    def _refined(self, colours: np.ndarray, point: int = -1) -> np.ndarray:
        colours = colours.copy()
        rounds = _refine(colours, point, *self._arrays)
        self._budget.spend("steps", STEPS_A_REFINEMENT + rounds * (len(self._arrays[1]) + 10 * len(colours)))
        return colours


@inline
def _scrambled(value: np.uint64) -> np.uint64:
    value = (value + np.uint64(1)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(31)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(29)


@kernel
def _refine(
    colours: np.ndarray, point: int, starts: np.ndarray, members: np.ndarray, factors: np.ndarray, labels: np.ndarray
) -> int:
    """Give `point` a colour of its own, then mix neighbours' colours in until no class splits. Return the rounds.

    Nothing depends on how points are numbered, so an automorphism keeps the colours, and pruning by them is sound.
    Colours are hashes that wrap modulo 2⁶⁴ by design: a collision only prunes less. `factors` stand for the weights.
    """
    if point >= 0:
        colours[point] = _scrambled(~colours[point])
    classes = 0
    for done in range(1, MOST_REFINEMENTS):
        around = np.zeros_like(colours)
        for constraint in range(len(labels)):
            total = labels[constraint]
            for place in range(starts[constraint], starts[constraint + 1]):
                total += colours[members[place]] * factors[place]
            total = _scrambled(total)
            for place in range(starts[constraint], starts[constraint + 1]):
                around[members[place]] += total * factors[place]
        for each in range(len(colours)):
            colours[each] = _scrambled(_scrambled(colours[each]) + around[each])
        ordered = np.sort(colours)
        before, classes = classes, 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
        if classes == before or classes == len(colours):
            return done
    return MOST_REFINEMENTS
