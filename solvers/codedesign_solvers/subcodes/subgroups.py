"""Random small subgroups of a code's symmetry group, grown one prime step at a time."""

import math

import numpy as np

from codedesign_solvers.groups import ListedGroup, Symmetry, as_rows, generated, orbit_labels, random_elements
from codedesign_solvers.kernels import new_stream, new_table
from codedesign_solvers.subcodes.normalisers import (
    add_cosets,
    find_normaliser,
    mark_normalisers,
    most_fixed,
    prime_steps,
)
from codedesign_solvers.subcodes.tuning import (
    CANDIDATES,
    COSET_SAMPLE,
    JOINS,
    MAX_GROUP_CELLS,
    MAX_SUBGROUP_ORDER,
    NORMALISERS,
    STOCK_CELLS,
    TARGETS,
)

MAX_LENGTH = 512
"""Longer codes are searched without symmetry."""


def spanning(elements: np.ndarray) -> ListedGroup:
    """Return the group that has these elements, with a few of them as its generators."""
    random, group = np.random.default_rng(0), generated(elements[:1], 1)
    while group.order < len(elements):
        kept = group.generators[group.order == 1 :]
        tries = (np.vstack([kept, elements[row]]) for row in random.integers(len(elements), size=3))
        group = max([group, *(generated(each, len(elements)) for each in tries)], key=lambda found: found.order)
    return group


class Subgroups:
    """Draws subgroups of one group that hold the `least`. `cost` adds up the nominal nanoseconds that this takes."""

    def __init__(self, symmetry: Symmetry, complement: bool, random: np.random.Generator) -> None:
        self.generators = as_rows(symmetry.generators, complement)
        self.cost, self._random, self._state = 0.0, random, new_stream(random)
        self._width = self.generators.shape[1]
        self._max_order = min(MAX_SUBGROUP_ORDER, MAX_GROUP_CELLS // self._width)
        self.least = self.trivial = self._generated(self.generators[:1], 1)
        self._colours = orbit_labels(self.generators)
        sizes = np.bincount(self._colours[:-2]).tolist()
        self._is_symmetric = symmetry.order == math.prod(map(math.factorial, sizes))
        cells = STOCK_CELLS // (8 if self._is_symmetric else 1)  # there, normalisers are built and not sought
        stock = random_elements(self.generators, min(2 + cells // self._width, 8 * symmetry.order), self._state)
        self._stock = np.concatenate([self.of_prime_order(stock[: len(stock) // 2]), stock])

    def some_elements(self, count: int) -> np.ndarray:
        """Return the identity and random elements, `count` in all."""
        return np.vstack([self.trivial.elements, self._stock[::-1][: max(count - 1, 0)]])

    def of_prime_order(self, elements: np.ndarray) -> np.ndarray:
        """Return a power of each element that has prime order, where one turns up."""
        return self._prime_steps(elements.copy(), self.trivial)[0]

    def smaller(self, group: ListedGroup, steps: int) -> ListedGroup:
        """Step down to random proper subgroups, often large ones, or as far as the least group."""
        kept = self.least.generators[self.least.order == 1 :]
        for _ in range(steps):
            found = [self.least]
            for _ in range(self._random.integers(1, 7) if group.order > self.least.order else 0):
                chosen = self._random.integers(group.order, size=self._random.integers(1, len(group.generators) + 1))
                found.append(self._generated(np.vstack([group.elements[chosen], kept]), group.order // 2))
            group = max(found, key=lambda subgroup: subgroup.order)
        return group

    def within(self, generators: np.ndarray, most: int) -> ListedGroup:
        """Return the group that some elements generate, or if its order is over `most` a random subgroup of it."""
        found = [self.least, self._generated(generators, most)]
        for _ in range(0 if found[-1].order else JOINS // 3):
            pair, kept = random_elements(generators, 40, self._state)[::20], self.least.generators
            powers = self.of_prime_order(pair)
            chosen = np.vstack([powers[:1], powers[1:] if self._random.random() < 0.7 else pair[1:], kept])
            found.append(self._generated(chosen, most))
        return max(found, key=lambda subgroup: subgroup.order)

    def larger(self, group: ListedGroup, most: float = math.inf) -> ListedGroup | None:
        """Return a random group just above this one, of order up to `most`, if one turns up.

        Adding elements that normalise the group reaches every solvable group; blind joins reach some of the others.
        """
        most, kept = int(min(most, self._max_order)), group.generators[group.order == 1 :]
        if 2 * group.order > most:
            return None
        candidates, primes = self._prime_steps(self._normalisers(group), group)
        candidates, primes = candidates[primes * group.order <= most], primes[primes * group.order <= most]
        if len(candidates) and (self._is_symmetric or self._random.random() < 0.8):
            row = self._choose(candidates, primes, group)
            elements = np.empty((group.order * primes[row], self._width), np.int32)
            add_cosets(candidates[row], group.elements, elements, table := new_table(len(elements)))
            self.cost += 10_000 + 3 * elements.size
            return ListedGroup(np.vstack([candidates[row], kept]), elements, table)
        for step in self._stock[self._random.integers(len(self._stock), size=0 if self._is_symmetric else JOINS)]:
            # The new generator goes first, since only new elements can rule out a word that the group let pass.
            found = self._generated(np.vstack([step, kept]), min(30 * group.order, most))
            if found.order > group.order:
                return found
        return None

    def _generated(self, generators: np.ndarray, most: int) -> ListedGroup:
        group = generated(generators, most)
        self.cost += 4000 + (group.order * len(generators) or most) * (20 + 2 * self._width)
        return group

    def _prime_steps(self, candidates: np.ndarray, group: ListedGroup) -> tuple[np.ndarray, np.ndarray]:
        primes = np.zeros(len(candidates), np.int64)
        powers = prime_steps(candidates, group.elements, group.table, primes, self._state)
        self.cost += 15_000 + 2 * powers * self._width
        return candidates[primes > 0], primes[primes > 0]

    def _choose(self, candidates: np.ndarray, primes: np.ndarray, group: ListedGroup) -> int:
        """Give each prime a chance, and favour few fixed points: moving few points brings a word near its image."""
        fixed = np.zeros(len(candidates), np.int64)
        most_fixed(candidates, group.elements, fixed)
        self.cost += 70_000 + min(group.order, COSET_SAMPLE) * candidates.size
        options: dict[tuple[int, int], dict[int, int]] = {}
        for row, (*kind, count) in enumerate(np.column_stack([primes, candidates[:, -1], fixed]).tolist()):
            options.setdefault(tuple(kind), {})[count] = row
        promise = np.array([(1 - min(rows) / self._width) ** 3 for rows in options.values()])
        rows = list(options.values())[np.searchsorted(promise.cumsum(), self._random.random() * promise.sum())]
        return rows[sorted(rows)[(self._random.geometric(0.7) - 1) % len(rows)]]

    def _normalisers(self, group: ListedGroup) -> np.ndarray:
        """Return random elements that normalise the group."""
        if group.order == 1 or not self._is_symmetric:
            marks = np.ones(len(self._stock), bool)
            if group.order > 1:
                mark_normalisers(self._stock, group.generators, group.elements, group.table, marks)
                self.cost += 2 * self._stock.size
            rows = np.flatnonzero(marks)
            return self._stock[rows[self._random.integers(len(rows), size=CANDIDATES if len(rows) else 0)]]
        generators = group.generators
        targets = group.elements[self._random.integers(group.order, size=(NORMALISERS, len(generators), TARGETS))]
        targets[:2, :, 0] = generators  # these two centralise, so they never fail
        found = np.empty((NORMALISERS, self._width), np.int32)
        fits = [
            find_normaliser(generators, wanted, self._colours, row, self._state)
            for wanted, row in zip(targets, found, strict=True)
        ]
        self.cost += 50_000 + 600 * len(generators) * self._width
        return random_elements(found[fits], CANDIDATES, self._state)
