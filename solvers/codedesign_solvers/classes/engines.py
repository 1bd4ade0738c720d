"""The table of engines that find the classes of words."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from codedesign_solvers.classes.arrays import MAX_CELLS, ArrayClasses
from codedesign_solvers.classes.blocks import BlockClasses
from codedesign_solvers.classes.distance_counts import distance_counts
from codedesign_solvers.core import Budget, Engine, EngineTable, InvalidInput, System, TooLarge, pack, require, unpack
from codedesign_solvers.counting import count_system
from codedesign_solvers.groups import symmetry_group, word_orbits
from codedesign_solvers.structure import Grid, find_array, is_disjoint

MAX_LISTED_CLASSES = 5_000_000
_ARRAYS_LISTED_UP_TO = 20_000
_WORDS_LISTED_IN_THE_TIME_OF_A_CLASS = 1000
_CLASSES_A_SLICE = 2**14

ClassList = Iterator[tuple[np.ndarray, int]]
"""A word and the size of each class."""


@dataclass
class Classification:
    """What is asked. `system` is None where the group is not the system's, and only the words will do."""

    length: int
    system: System | None
    words: Callable[[], np.ndarray]
    generators: Callable[[], np.ndarray]
    axis_swaps: bool = True
    complement: bool = False

    @cached_property
    def disjoint(self) -> bool:
        return (
            self.system is not None and self.system.plain and is_disjoint(self.system) and not self.system.contradictory
        )

    @cached_property
    def grid(self) -> Grid | None:
        return plane_grid(self.system) if self.system else None


def plane_grid(system: System) -> Grid | None:
    grid = find_array(system) if system.plain and system.length <= MAX_CELLS else None
    return grid if grid is not None and grid.points.ndim == 2 else None


class ListedWords(NamedTuple):
    packed: np.ndarray

    def profile(self, word: np.ndarray, budget: Budget) -> tuple[int, ...]:
        return tuple(distance_counts(pack(word[None]), self.packed, len(word), budget))


Profiler = ListedWords | ArrayClasses | BlockClasses


def _unlisted(asked: Classification, source: ArrayClasses | BlockClasses, budget: Budget) -> tuple[Profiler, ClassList]:
    orbits = _with_complements(source, source.orbits(budget)) if asked.complement else source.orbits(budget)
    return source, iter(sorted(orbits, key=lambda orbit: (orbit[1], orbit[0].tobytes())))


def _by_blocks(asked: Classification, budget: Budget) -> tuple[Profiler, ClassList]:
    assert asked.system
    return _unlisted(asked, BlockClasses(asked.system), budget)


def _by_orderly_generation(asked: Classification, budget: Budget) -> tuple[Profiler, ClassList]:
    assert asked.system and asked.grid
    if symmetry_group(asked.system, asked.axis_swaps).order < _WORDS_LISTED_IN_THE_TIME_OF_A_CLASS:
        require(math.inf, budget)
    if (size := count_system(asked.system, budget)) <= _ARRAYS_LISTED_UP_TO:
        require(math.inf, budget)
    return _unlisted(asked, ArrayClasses(asked.system, asked.grid, size, asked.axis_swaps), budget)


def _by_listing(asked: Classification, budget: Budget) -> tuple[Profiler, ClassList]:
    words = asked.words()
    firsts, sizes = word_orbits(words, asked.length, asked.generators(), asked.complement, budget)
    if len(firsts) > MAX_LISTED_CLASSES:
        raise TooLarge(f"this code has {len(firsts):,} classes, and at most {MAX_LISTED_CLASSES:,} are returned")

    def orbits() -> ClassList:
        for part in np.split(np.argsort(sizes, kind="stable"), range(_CLASSES_A_SLICE, len(sizes), _CLASSES_A_SLICE)):
            budget.check()
            yield from zip(unpack(words[firsts[part]], asked.length), sizes[part].tolist(), strict=True)

    return ListedWords(words), orbits()


def _with_complements(engine: ArrayClasses | BlockClasses, orbits: ClassList) -> ClassList:
    """Join each class to the class of its complements, which has the same size."""
    awaited: set[tuple] = set()
    for word, size in orbits:
        key, opposite = engine.key(word), engine.key(1 - word)
        if key in awaited:
            awaited.remove(key)
        elif key == opposite:
            yield word, size
        else:
            awaited.add(opposite)
            yield word, 2 * size
    if awaited:
        raise InvalidInput("the complement of a word is not in the code, so it cannot join classes")


CLASSIFIERS: EngineTable[Classification, tuple[Profiler, ClassList]] = EngineTable(
    "classes",
    Engine("blocks", "disjoint constraints under their whole group", _by_blocks, lambda p: p.disjoint, decisive=True),
    Engine(
        "orderly",
        f"a two-dimensional array of at most {MAX_CELLS:,} cells under its own group",
        _by_orderly_generation,
        applies=lambda p: p.grid,
        decisive=True,
    ),
    Engine("listing", "words that fit in memory", _by_listing, decisive=True),
)
