"""Stabiliser chains, by the Schreier-Sims method. A permutation is an int32 row, and `second[first]` is a product."""

import math

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, TooLarge
from codedesign_solvers.groups.incidence import orbit_labels
from codedesign_solvers.groups.tuning import ENTRIES_A_BATCH, MAX_CHAIN_ENTRIES, QUIET_DRAWS


class Level:
    """The subgroup that fixes every point before `base`, and the orbit of `base` under it."""

    def __init__(self, base: int, degree: int) -> None:
        self.base, self.orbit = base, [base]
        self.generators: list[np.ndarray] = []
        self.returns = np.arange(degree, dtype=np.int32)[None]
        """Row i carries `orbit[i]` to the base."""
        self.place = np.where(self.returns[0] == base, 0, -1)
        """Where each point is in the orbit, or -1."""

    def extend(self, generators: list[np.ndarray], room: int, budget: Budget) -> None:
        """Add generators, and refuse if the orbit then gains more than `room` points."""
        self.generators += generators
        returns, known = list(self.returns), len(self.orbit)
        for index, point in enumerate(self.orbit):  # the orbit grows meanwhile
            budget.check()
            for generator in generators if index < known else self.generators:
                if self.place[image := int(generator[point])] < 0:
                    self.place[image] = len(self.orbit)
                    self.orbit.append(image)
                    returns.append(np.empty_like(generator))
                    returns[-1][generator] = returns[index]
            if len(self.orbit) > known + room:
                raise TooLarge(f"this group's stabiliser chain would have over {MAX_CHAIN_ENTRIES:,} entries")
        if len(returns) > known:
            self.returns = np.array(returns)


class Chain:
    """The `levels` of a group. Each base is the least point that its level moves, so they depend on the group alone.

    Random elements build the chain. It is proved whole by reaching the `order`, if that is known, or the most that the
    orbits allow; otherwise by sifting every Schreier generator.
    """

    def __init__(self, generators: np.ndarray, order: int | None = None, budget: Budget = UNLIMITED) -> None:
        self.levels: list[Level] = []
        self._identity, self._budget = np.arange(generators.shape[1], dtype=np.int32), budget
        self._generators = generators = generators.astype(np.int32)
        ceiling = order or _greatest_order(generators)
        for generator in generators:
            if self.order < ceiling:
                self._absorb(generator)
        random, product, quiet = np.random.default_rng(0), self._identity, 0
        factors = [*generators, *generators[:1].repeat(4, axis=0)]
        while self.order < ceiling:
            changed, other = random.choice(len(factors), 2, replace=False)
            factors[changed] = factors[other][factors[changed]]
            product = factors[changed][product]
            quiet = 0 if self._absorb(product) else quiet + 1
            if quiet >= QUIET_DRAWS * (1 if order is None else len(factors)):
                if (missed := self._missed()) is None:
                    break
                self._absorb(missed)
                quiet = 0

    @property
    def order(self) -> int:
        return math.prod(len(level.orbit) for level in self.levels)

    def holds(self, permutations: np.ndarray, first_level: int = 0) -> np.ndarray:
        """Say of each row whether it is in the group of a level.

        Rows are only multiplied by elements of that group, so a point outside an orbit may take any of them.
        """
        for level in self.levels[first_level:]:
            starts = level.place[permutations[:, level.base]] * len(self._identity)
            permutations = level.returns.take(permutations + starts[:, None])
        return (permutations == self._identity).all(axis=1)

    def _absorb(self, element: np.ndarray) -> bool:
        """Sift an element, and make what is left of it a strong generator. Say whether the chain grew."""
        self._budget.check()
        by_base = {level.base: level for level in self.levels}
        while element[point := int((element != self._identity).argmax())] != point:
            if point not in by_base:
                index = sum(level.base < point for level in self.levels)
                self.levels.insert(index, Level(point, len(element)))
                for deeper in self.levels[index + 1 : index + 2]:
                    self.levels[index].generators += deeper.generators
            elif (place := by_base[point].place[element[point]]) >= 0:
                element = by_base[point].returns[place][element]
                continue
            room = MAX_CHAIN_ENTRIES // len(element) - sum(len(level.orbit) for level in self.levels)
            for level in self.levels:
                if level.base <= point:
                    before = len(level.orbit)
                    level.extend([element], room, self._budget)
                    room -= len(level.orbit) - before
            return True
        return False

    def _missed(self) -> np.ndarray | None:
        """Return a Schreier generator that does not sift, if there is one."""
        step = max(1, ENTRIES_A_BATCH // len(self._identity))
        for index, level in reversed(list(enumerate(self.levels))):
            for start in range(0, len(level.orbit), step):
                departures = np.argsort(level.returns[start : start + step])
                for generator in level.generators if index else self._generators:
                    self._budget.check()
                    products = generator[departures]
                    if not (held := self.holds(products, index)).all():
                        return products[held.argmin()]
        return None


def _greatest_order(generators: np.ndarray) -> int:
    """Return the number of permutations that keep the orbits; half of it if all the generators are even."""
    degree = generators.shape[1]
    order = math.prod(map(math.factorial, np.bincount(orbit_labels(generators)).tolist()))
    odd = any((degree - len(np.unique(orbit_labels(generator[None])))) % 2 for generator in generators)
    return order if odd else max(1, order // 2)
