"""The table of engines that find the classes of words."""

import contextlib
import functools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from codedesign_solvers.classes import tuning
from codedesign_solvers.classes.arrays import ArrayClasses
from codedesign_solvers.classes.blocks import BlockClasses
from codedesign_solvers.classes.distance_counts import distance_counts
from codedesign_solvers.classes.problem import Classification
from codedesign_solvers.classes.subgroups import Cosets
from codedesign_solvers.core import (
    Budget,
    Engine,
    EngineTable,
    InvalidInput,
    OutOfTime,
    System,
    TooLarge,
    log,
    pack,
    progress,
    require,
    unpack,
)
from codedesign_solvers.counting import count_system
from codedesign_solvers.generation import Found, Generation, suits_generation
from codedesign_solvers.groups import comparable, incidence_graph, word_orbits
from codedesign_solvers.listing import LISTERS, Problem

Batch = tuple[np.ndarray, list[int]]
"""A word and the size of some classes."""


class ListedWords:
    """Profiles by one scan of the words, which are listed when they are first needed."""

    def __init__(self, words: Callable[[Budget], np.ndarray] | np.ndarray) -> None:
        self._words = words

    @property
    def at_hand(self) -> bool:
        return not callable(self._words)

    def profile(self, word: np.ndarray, budget: Budget) -> tuple[int, ...]:
        if callable(self._words):
            self._words = self._words(budget)
        return tuple(distance_counts(pack(word[None]), self._words, len(word), budget))


Profiler = ListedWords | ArrayClasses | BlockClasses


class Classes(NamedTuple):
    profiler: Profiler
    batches: Iterator[Batch]
    in_order: bool = False
    """Whether the smallest come first."""


def _by_blocks(asked: Classification, budget: Budget) -> Classes:
    assert asked.system
    blocks = BlockClasses(asked.system)
    limit = min(tuning.MAX_BLOCK_CLASSES, tuning.MAX_REPRESENTATIVE_BITS // asked.length)
    if asked.most <= tuning.MAX_CLASSES and blocks.count > limit:
        raise TooLarge(f"this code has over {limit:,} classes, which is the limit at its length")
    batches = ((word[None], [size]) for word, size in blocks.orbits(budget))
    return Classes(blocks, _with_complements(asked, batches, blocks.key))


def _by_orderly_generation(asked: Classification, budget: Budget) -> Classes:
    assert asked.system and asked.grid
    array = ArrayClasses(asked.system, asked.grid, asked.axis_swaps)
    if array.order < tuning.WORTH_ORDERLY:
        require(math.inf, budget)
    size = None
    if asked.most < math.inf:  # a stream may be of an array too large to count
        if asked.length > tuning.QUICKLY_COUNTED_CELLS and asked.seems_over(asked.most):
            raise asked.too_many()
        if (size := array.size(budget)) <= tuning.ARRAYS_LISTED_UP_TO:
            require(math.inf, budget)
        if size > asked.most * array.order:
            raise asked.too_many()
    found = array.generation.classes(asked.run, budget)
    return Classes(array, _with_complements(asked, _checked(asked, found, array.order, size)))


def _by_generation(asked: Classification, budget: Budget) -> Classes:
    assert asked.system
    if asked.at_hand or asked.length < tuning.SHORTEST_GENERATED or asked.group.order < tuning.WORTH_GENERATION:
        require(math.inf, budget)
    generation = Generation(asked.system, asked.group, budget)
    if budget.limit("nanoseconds") < math.inf and _quicker_to_list(asked.system, generation, budget):
        require(math.inf, budget)
    if asked.seems_over(asked.most):
        raise asked.too_many()
    batches = _checked(asked, generation.classes(asked.run, budget), generation.order)
    return Classes(ListedWords(asked.words), _with_complements(asked, batches))


def _quicker_to_list(system: System, generation: Generation, budget: Budget) -> bool:
    words, search = generation.estimate(budget)
    cost = generation.cost(words, search)
    with contextlib.suppress(TooLarge):
        return words * tuning.LISTED_WORD < cost and bool(LISTERS.choose(Problem(system, budget), budget, at_most=cost))
    return False


def _by_splitting(asked: Classification, budget: Budget) -> Classes:
    assert asked.system
    if asked.at_hand or not asked.seems_over(Fraction(tuning.LISTED_UNDER_A_SUBGROUP, asked.group.order)):
        require(math.inf, budget)
    whole = replace(asked, generators=None)
    if whole.group.order > tuning.MAX_INDEX * asked.group.order:
        raise TooLarge(f"the group has an index of over {tuning.MAX_INDEX} in that of the constraints")
    if asked.seems_over(asked.most):
        raise asked.too_many()
    profiler, batches, _ = CLASSIFIERS.choose(whole, budget)[1]
    return Classes(profiler, Cosets(whole.group, asked.group, budget).split(asked.system, batches))


def _by_listing(asked: Classification, budget: Budget) -> Classes:
    words = asked.words(budget)
    generators = asked.group.generators if asked.generators is None else asked.generators
    firsts, sizes = word_orbits(words, asked.length, generators, asked.complement, budget)

    def batches() -> Iterator[Batch]:
        if len(firsts) > asked.most:
            raise asked.too_many()
        order = np.argsort(sizes, kind="stable")
        for start in range(0, len(order), tuning.CLASSES_A_SLICE):
            budget.check()
            part = order[start : start + tuning.CLASSES_A_SLICE]
            yield unpack(words[firsts[part]], asked.length), sizes[part].tolist()

    return Classes(ListedWords(words), batches(), in_order=True)


def _checked(asked: Classification, found: Iterable[Found], order: int, size: int | None = None) -> Iterator[Batch]:
    """Turn stabilisers into sizes, whose sum must be the count wherever one is in reach: the mass formula."""
    assert asked.system
    mass, count, cost, size_of = 0, 0, 0.0, functools.cache(order.__floordiv__)
    with progress("Classifying", size and 1) as advance:
        for words, stabilisers, spent in found:
            asked.budget.check()
            sizes = list(map(size_of, stabilisers))
            mass, count, cost = mass + sum(sizes), count + len(sizes), cost + spent
            if count > asked.most:
                raise asked.too_many()
            advance(sum(sizes) / size if size else len(sizes))
            yield words, sizes
    if size is None:
        seconds = min(tuning.LEAST_CHECK_SECONDS + tuning.CHECK_SHARE * cost / 1e9, asked.budget.remaining / 2)
        with contextlib.suppress(TooLarge, OutOfTime):
            size = count_system(asked.system, Budget(seconds), without=["classes"])
    if size not in (None, mass):
        raise AssertionError(f"the classes hold {mass} words, and the code has {size}")
    log.info("the sum of |G| / |stabiliser| %s", "has no count in reach" if size is None else "equals the count")


def _with_complements(
    asked: Classification, batches: Iterator[Batch], key: Callable[[np.ndarray], Hashable] | None = None
) -> Iterator[Batch]:
    """If asked, join each class to the class of its complements, which has the same size. `key` names a class."""
    if not asked.complement:
        yield from batches
        return
    assert asked.system
    graph = None if key else incidence_graph(comparable(asked.system), asked.axis_swaps, asked.budget)
    awaited: set[Hashable] = set()
    for words, sizes in batches:
        if not asked.system.satisfied_by(1 - words).all():
            raise InvalidInput("the complement of a word is not in the code, so it cannot join classes")
        for word, size in zip(words, sizes, strict=True):
            asked.budget.check()
            own, opposite = (
                graph.canonical_form(each).key if graph else key and key(each) for each in (word, 1 - word)
            )
            if own in awaited:
                awaited.remove(own)
            else:
                awaited |= {opposite} - {own}
                yield word[None], [size if own == opposite else 2 * size]


CLASSIFIERS: EngineTable[Classification, Classes] = EngineTable(
    "classes",
    Engine(
        "blocks",
        "disjoint constraints without weights, under their whole group",
        _by_blocks,
        applies=lambda p: p.disjoint,
        decisive=True,
    ),
    Engine(
        "orderly",
        f"a two-dimensional array of at most {tuning.MAX_CELLS:,} cells with ranges of sums, under its own group",
        _by_orderly_generation,
        applies=lambda p: p.grid and p.system and p.system.plain,
        decisive=True,
    ),
    Engine(
        "generation",
        "constraints under their own group",
        _by_generation,
        applies=lambda p: p.own and suits_generation(p.own),
        decisive=True,
    ),
    Engine(
        "subgroup",
        "a given group that keeps the constraints, without the complement",
        _by_splitting,
        applies=lambda p: p.system and p.generators is not None and not p.complement and p.keeps_constraints,
    ),
    Engine("listing", "words that fit in memory", _by_listing),
)
