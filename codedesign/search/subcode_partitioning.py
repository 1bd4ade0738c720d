"""The partitioning construction of constant-weight codes with distance 4."""

import functools
import itertools
from collections.abc import Callable

import numpy as np

from codedesign.analysis.listing import codewords
from codedesign.codes.bounds import johnson_bound
from codedesign.codes.families import kwta_code
from codedesign.designs.groups import modular
from codedesign.search.subcode_neighbours import Cell
from codedesign.search.tuning import BEST_HALF, MAX_PARTITIONED_LENGTH
from codedesign_solvers.core import Work, interleave, pack
from codedesign_solvers.subcodes import Evolution, Found, Incumbent, ListedWords, Subgroups, partition

Take = Callable[[Found], Work]


def by_partitioning(length: int, weight: int, best: Incumbent, take: Take, random: np.random.Generator) -> Work:
    """Build codes of distance 4 from two halves, whose words are each partitioned into such codes.

    Class i of the left half is joined to class i of the right, for all left weights of one parity. Two words with the
    same weights then differ in both halves or lie in one class, and other words differ by 2 in each half's weight.
    """
    half = functools.cache(lambda points, ones: _Half(points, ones, random))

    def classes(points: int, ones: int) -> list[np.ndarray]:
        flip = pack(np.full((1, points), 2 * ones > points))[0, 0]
        return [each ^ flip for each in half(points, min(ones, points - ones)).classes]

    def sides(left: int, parity: int) -> list[tuple[Cell, Cell]]:
        weights = range(parity, min(left, weight) + 1, 2)
        return [((left, ones), (length - left, weight - ones)) for ones in weights if weight - ones <= length - left]

    def pairs(option: tuple[int, int]) -> list[tuple[np.ndarray, np.ndarray]]:
        return [pair for one, other in sides(*option) for pair in zip(classes(*one), classes(*other), strict=False)]

    def count(option: tuple[int, int]) -> int:
        return sum(len(one) * len(other) for one, other in pairs(option))

    lefts = range(max(length // 2 - 2, length - max(BEST_HALF, (length + 1) // 2), 2), length // 2 + 1)
    options, taken = list(itertools.product(lefts, range(2))) if length <= MAX_PARTITIONED_LENGTH else [], 0
    for turn in itertools.count() if options else ():
        cells = {(n, min(w, n - w)) for option in options for both in sides(*option) for n, w in both}
        for cell in sorted(cells):
            yield from half(*cell).improve()
        options = sorted(options, key=count, reverse=True)[: max(len(options) - 1, 2)]
        if count(options[0]) > taken:
            taken, left = count(options[0]), options[0][0]
            words = [(one[:, None] | other >> np.uint64(left)).ravel() for one, other in pairs(options[0])]
            origin = f"the partitioning construction on {left} + {length - left} points"
            yield taken / 10_000
            yield from take(Found.plain(np.concatenate(words)[:, None], length, origin))
        if turn and taken < 0.93 * best.size:
            return
        yield 20 * turn


class _Half:
    """The best partition so far of the words of one short length and weight."""

    def __init__(self, length: int, weight: int, random: np.random.Generator) -> None:
        self.classes: list[np.ndarray] = []
        self._words, self._random = codewords(kwta_code(length, weight), workers=1).packed.copy(), random
        self._best = Incumbent(Found.plain(self._words[:1], length, ""), johnson_bound(length, 4, weight), "")
        subgroups = Subgroups(modular.symmetric(length), False, random)
        self._slices = interleave(
            Evolution([ListedWords(self._words, True, 4)], 4, subgroups, self._best, random).works()
        )

    def improve(self) -> Work:
        best, spent = self._best, 0.0
        yield 0 if self.classes else 5
        while spent < len(self._words) / 40 and best.size < best.upper:
            spent += (cost := next(self._slices))
            yield cost
        found = yield from partition(self._words, best.best.words(), best.best.length, self._random)
        self.classes = max(self.classes, found, key=lambda classes: sum(len(each) ** 2 for each in classes))
