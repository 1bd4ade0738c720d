"""Searches in which every subcode is a union of orbits of a prescribed group."""

import contextlib
import itertools
from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.orbits import MAX_ORBIT_WORDS, orbit_union
from codedesign.search.subcode_candidates import Candidates, fixed_candidates
from codedesign.search.tuning import FIXING_ELEMENTS, MAX_PRESCRIBED_CELLS, SIEVING_ELEMENTS
from codedesign.support.errors import TooLarge
from codedesign_solvers.core import Budget, Work, distinct_words, sort_keys, throttled
from codedesign_solvers.groups import as_rows, generated, random_elements
from codedesign_solvers.kernels import new_stream
from codedesign_solvers.subcodes import (
    ConstantWeight,
    Evolution,
    Found,
    Incumbent,
    ListedWords,
    Subgroups,
    Supply,
    good_orbits,
    least_of_orbits,
)

if TYPE_CHECKING:
    from codedesign.search.subcode_search import Search


class Start(NamedTuple):
    """Sorted words that keep the distance. The `generators` keep them and the code, and give any prescribed group."""

    words: np.ndarray
    generators: np.ndarray
    origin: str


def as_found(start: Start, subgroups: Subgroups) -> Found:
    """Give the words their group, or a part of it that can be listed."""
    rows = as_rows(start.generators, False)
    elements = subgroups.within(rows, MAX_PRESCRIBED_CELLS // 8 // rows.shape[1]).elements
    return Found(len(start.words), least_of_orbits(start.words, elements), elements, start.origin)


def under_prescribed_group(
    search: "Search",
    candidates: Candidates,
    supplies: list[Supply],
    incumbent: Incumbent,
    budget: Budget,
    random: np.random.Generator,
) -> list[Work]:
    """Return searches under the group, and under larger ones if it can be listed. `supplies` need no list."""
    code, words, subgroups = search.code, candidates.words, candidates.subgroups
    generators = as_rows(search.group, False)[1:]
    group = generated(generators, 1 + MAX_PRESCRIBED_CELLS // generators.shape[1])
    if not candidates.whole and not supplies and isinstance(code, ConstraintCode):
        elements = subgroups.of_prime_order(random_elements(generators, FIXING_ELEMENTS, new_stream(random)))
        words = distinct_words(np.concatenate([words, fixed_candidates(code, elements, budget)]))
    if not group.order:
        if search.start is not None:
            incumbent.offer(Found.plain(search.start.words, code.length, search.start.origin))
        return [_under_a_large_group(search, generators, words, supplies, incumbent, random)]
    subgroups.least = group
    start = None if search.start is None else as_found(search.start, subgroups)
    incumbent.offer(start or incumbent.best)

    def evolve() -> Work:
        if candidates.whole or not supplies:
            orbits = yield from good_orbits(words, group.elements, search.distance, candidates.whole)
            if not len(orbits.words):
                return
            supplies.insert(0, ListedWords(orbits.words, candidates.whole, search.distance))
        evolution = Evolution(supplies, search.distance, subgroups, incumbent, random)
        works.extend(evolution.works())
        yield from evolution.take(start) if start else ()

    works = [throttled(evolve(), factor=0.1)]
    return works


def _under_a_large_group(
    search: "Search",
    generators: np.ndarray,
    words: np.ndarray,
    supplies: list[Supply],
    incumbent: Incumbent,
    random: np.random.Generator,
) -> Work:
    """Few orbits keep the distance, so each is written out, and they are packed greedily in random orders."""
    orbits: list[np.ndarray] = []
    for turn in itertools.count():
        elements = np.vstack(
            [as_rows(search.group, False), random_elements(generators, SIEVING_ELEMENTS, new_stream(random))]
        )
        for supply in supplies if turn else ():
            assert isinstance(supply, ConstantWeight)
            words = yield from supply.fixed_words(elements, 5)
        words = (yield from good_orbits(words, elements, search.distance, False)).words
        while len(words := _outside(words, orbits)):
            orbit = yield from _orbit(words[:1], search, min(incumbent.upper, MAX_ORBIT_WORDS // words.shape[1]))
            words = words[1:] if orbit is None else _outside(words, [orbit])
            if orbit is not None and _keeps(orbit[0], orbit[1:], search.distance):
                orbits.append(orbit)
                incumbent.offer(Found.plain(orbit, search.code.length, "a search among orbits"))
        taken = words[:0]
        for orbit in sorted(orbits, key=lambda orbit: -len(orbit) * random.random() ** (turn % 3)):
            if _keeps(orbit[0], taken, search.distance):
                taken = np.concatenate([taken, orbit])
            yield 0.02 + taken.size / 200_000
        incumbent.offer(Found.plain(taken, search.code.length, "a search among orbits"))
        yield 1 + elements.size / 100_000


def _orbit(word: np.ndarray, search: "Search", most: int) -> Generator[float, None, np.ndarray | None]:
    orbit = None
    with contextlib.suppress(TooLarge):
        orbit = orbit_union(Codebook(word, search.code.length), list(search.group), most).packed.copy()
    yield 2 + (most if orbit is None else len(orbit)) * search.group.size / 50_000
    return orbit


def _outside(words: np.ndarray, orbits: list[np.ndarray]) -> np.ndarray:
    return words[~np.isin(sort_keys(words), sort_keys(np.concatenate([words[:0], *orbits])))]


def _keeps(word: np.ndarray, others: np.ndarray, distance: int) -> bool:
    return bool((np.bitwise_count(others ^ word).sum(axis=1, dtype=np.int32) >= distance).all())
