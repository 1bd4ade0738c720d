"""Search for the groups whose orbits pack best.

Several searches share the time. One climbs from the trivial group, and one from subgroups of the best groups so far.
One packs those subgroups at length, mostly starting from the larger group's subcode. Two more use no symmetry.
"""

import bisect
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Work, sort_keys, throttled
from codedesign_solvers.groups import ListedGroup, whole_orbits
from codedesign_solvers.subcodes.checksums import best_labels, close_differences, commonest_checksum
from codedesign_solvers.subcodes.incumbent import Incumbent
from codedesign_solvers.subcodes.orbits import Orbits, good_orbits
from codedesign_solvers.subcodes.subgroups import Subgroups
from codedesign_solvers.subcodes.tabu import Packing
from codedesign_solvers.subcodes.tuning import ELITE, MAX_MODULUS, SAMPLED_IMAGES, STEPS_A_CLIMB, WORDS_AN_EXTRA_STEP

_NO_START = np.zeros(0, np.int64)


class _Trial(NamedTuple):
    size: int
    kind: tuple[int, ...]
    """Equal for conjugate groups, and seldom for others."""
    group: ListedGroup
    words: np.ndarray


@dataclass
class _Branch:
    group: ListedGroup
    words: np.ndarray
    merit: float = 1
    tries: int = 0

    @property
    def promise(self) -> float:
        """Favour groups that pack well, are new, and leave few words to sieve."""
        return self.merit / (1 + self.tries) ** 2 / (3000 + len(self.words)) ** 0.5


class Evolution:
    """`words` are sorted and distinct. They are `closed` under the group, or else a sample of such a set."""

    def __init__(
        self,
        words: np.ndarray,
        closed: bool,
        distance: int,
        subgroups: Subgroups,
        incumbent: Incumbent,
        random: np.random.Generator,
    ) -> None:
        self._words, self._closed, self._distance = words, closed, distance
        self._subgroups, self._incumbent, self._random = subgroups, incumbent, random
        self._elite: list[_Trial] = []
        self._visits: Counter[tuple[int, ...]] = Counter()
        self._spent = 0.0

    def works(self) -> list[Work]:
        """Return searches to interleave; some never end."""
        works = [
            throttled(self._timed(self.adopt(self._words)), factor=3),
            throttled(self._timed(self._refine()), factor=1.5),
        ]
        if self._closed:
            works.append(throttled(self._by_checksums(), delay=30, factor=0.3))
        if len(self._subgroups.generators) > 1:
            works += [self._timed(self._explore()), throttled(self._timed(self._mutate()), delay=5)]
        return works

    def adopt(self, words: np.ndarray) -> Work:
        """Pack some of the words, sorted, without symmetry. A good result is refined later like any other."""
        orbits = Orbits(np.array(words), np.ones(len(words), np.int32))
        yield from self._pack(self._subgroups.trivial, orbits, 0.3, _NO_START, in_order=True)

    def _timed(self, work: Work) -> Work:
        for cost in work:
            cost, self._subgroups.cost = cost + self._subgroups.cost / 1e6, 0
            self._spent += cost
            yield cost

    def _explore(self) -> Work:
        while True:
            yield from self._climb(self._subgroups.trivial)

    def _mutate(self) -> Work:
        while True:
            group = self._favourite().group if self._elite else self._subgroups.trivial
            yield from self._climb(self._subgroups.smaller(group, self._random.choice([0, 1, 1, 1, 2, 2])))

    def _refine(self) -> Work:
        while not self._elite:
            yield 1
        while True:
            trial, start = self._favourite(), _NO_START
            group = self._subgroups.smaller(trial.group, self._random.choice([0, 1, 1, 1, 2, 3]))
            yield 0.02
            if self._random.random() * self._first_fill(len(self._words) / group.order) > 1 + self._spent / 30:
                continue
            orbits = yield from self._orbits(group, self._words)
            if self._closed and self._random.random() < 0.7:
                keys, wanted = sort_keys(orbits.words), sort_keys(whole_orbits(trial.words, trial.group.elements))
                places = np.searchsorted(keys, wanted) % len(keys)
                start = places[keys[places] == wanted]
                yield 0.03 + len(wanted) / 1e4
            patience = (1 + self._spent / 100) * 2 ** self._random.uniform(-5, 0)
            yield from self._pack(group, orbits, patience, start, in_order=self._random.random() < 0.2)

    def _by_checksums(self) -> Work:
        """Try moduli that would give about the best size or more, ever more seldom while that brings nothing."""
        length, count = self._subgroups.generators.shape[1] - 2, len(self._words)
        differences = yield from close_differences(self._words, length, self._distance, self._random)
        record, failures = 0.0, 0
        while differences is not None:
            highest = min(1.1 * count / self._incumbent.size, MAX_MODULUS)
            promise, labels, modulus = yield from best_labels(differences, highest, self._random)
            failures += 1
            yield 100 * failures**2
            if count * promise > max(record, 0.7 * self._incumbent.size):
                record, failures = count * promise, 0
                yield count * length / 2e6
                yield from self.adopt(commonest_checksum(self._words, labels, modulus))

    def _climb(self, base: ListedGroup) -> Work:
        """Try a random tree of groups above one, packing briefly those that leave few enough orbits."""
        words = self._words if base.order == 1 else (yield from self._orbits(base, self._words)).words
        tree = [_Branch(base, words)]
        for _ in range(STEPS_A_CLIMB + min(len(words), len(self._words) // 4) // WORDS_AN_EXTRA_STEP):
            promises = np.cumsum([branch.promise for branch in tree])
            parent = tree[np.searchsorted(promises, self._random.random() * promises[-1])]
            parent.tries += 1
            group = self._subgroups.larger(parent.group)
            yield 0.02
            if group is None:
                continue
            orbits = yield from self._orbits(group, parent.words if self._closed else self._words)
            if orbits.sizes.sum() <= 0.8 * self._incumbent.size:
                continue
            tree.append(_Branch(group, orbits.words))
            affordable = self._first_fill(len(orbits.words)) < 0.3 + self._spent / 500
            if affordable and self._random.random() * self._visits[_kind(group, orbits)] < 1:
                in_order = self._random.random() < 0.3
                size = yield from self._pack(group, orbits, 0.2 + self._spent / 10_000, _NO_START, in_order)
                tree[-1].merit = (size / self._incumbent.size / 0.8) ** 2

    def _favourite(self) -> _Trial:
        return self._elite[int((len(self._elite) + 1) ** self._random.random()) - 1]

    def _first_fill(self, orbits: float) -> float:
        """Guess the nominal milliseconds until a packing of so many orbits is full."""
        pairs = orbits * self._incumbent.size
        return pairs / 2e8 + min(pairs / 2e7, len(self._words) / 10_000)

    def _orbits(self, group: ListedGroup, words: np.ndarray) -> Generator[float, None, Orbits]:
        if not self._closed:
            words = words[:: 1 + len(words) * group.order // SAMPLED_IMAGES]
        return good_orbits(words, group.elements, self._distance, self._closed)

    def _pack(
        self, group: ListedGroup, orbits: Orbits, patience: float, start: np.ndarray, in_order: bool
    ) -> Generator[float, None, int]:
        if not len(orbits.words):
            return 0
        kind = _kind(group, orbits)
        self._visits[kind] += 1
        packing = Packing(orbits, group.elements, self._distance, self._random, start, in_order)
        yield 0.08 + len(orbits.words) / 1e5
        for cost in packing.run(patience):
            if packing.size > self._incumbent.size:
                self._incumbent.offer(packing.size, packing.best(), group.elements)
            yield cost
        rival = next((trial for trial in self._elite if trial.kind == kind), None)
        if rival is None or rival.size <= packing.size:
            self._elite = [trial for trial in self._elite if trial is not rival]
            trial = _Trial(packing.size, kind, group, packing.best())
            bisect.insort_left(self._elite, trial, key=lambda trial: -trial.size)
            del self._elite[ELITE:]
        return packing.size


def _kind(group: ListedGroup, orbits: Orbits) -> tuple[int, ...]:
    return group.order, len(orbits.sizes), int(orbits.sizes.sum())
