"""The numbering of a code's words. Stored data relies on it, so the engine that is chosen never changes it.

docs/encoding.md defines it, and tests/stored/encoding-vectors-v1.json pins it.
"""

import contextlib
import math
import reprlib
import weakref
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget, System, distinct_words, limb_count, progress
from codedesign_solvers.diagrams import LayeredGraph, find_plane_array, point_order, priced
from codedesign_solvers.estimation import rough_log_count
from codedesign_solvers.listing import batches
from codedesign_solvers.ranking import (
    ArrayRanking,
    Beginnings,
    CaseRanking,
    FreeRanking,
    LayeredRanking,
    ListedRanking,
    ProductRanking,
    Ranking,
    SingleRanking,
    TabledRanking,
    find_beginnings,
    gather_sorted,
)
from codedesign_solvers.structure import Parts, split

MAX_STATES, _WIDE_LAYER = 2**25, 2**21
MAX_LISTED_BYTES, MAX_LISTED_LENGTH = 2**32, 1024
_FEW_STATES, _FEW_WORDS, _FEW_BATCHES = 2**21, 2**22, 300
DEFAULT_SECONDS = 300

_in_use: weakref.WeakValueDictionary[System, Ranking] = weakref.WeakValueDictionary()
"""An encoder and a sampler of one code share their tables."""


def require_words(code: object) -> ConstraintCode | Codebook:
    if not isinstance(code, ConstraintCode | Codebook):
        raise InvalidInput(f"expected a ConstraintCode or a Codebook, not {reprlib.repr(code)}")
    return code


def parts_of(system: System) -> Parts:
    parts = split(system)
    if parts is None:
        raise _no_words()
    return parts


def _no_words() -> InvalidInput:
    return InvalidInput("the code has no words; loosen or drop a constraint")


def number_words(code: ConstraintCode | Codebook, budget: Budget) -> Ranking:
    """Return the numbering of a code that has words, or raise `TooLarge`."""
    if isinstance(code, ConstraintCode):
        return number_system(code.system, budget)
    if not len(code):
        raise InvalidInput("the codebook has no words")
    return ListedRanking(distinct_words(code.packed), np.arange(code.length))


def number_system(system: System, budget: Budget, *, quick: bool = False) -> Ranking:
    """Number a system's solutions. If `quick`, give up where that would take more than a few seconds."""
    components, free = parts_of(system)
    rankings = {}
    for component in sorted(dict.fromkeys(component for _, component in components), key=lambda each: each.length):
        known = None if quick else _in_use.get(component)  # what `quick` refuses must not depend on other objects
        rankings[component] = _in_use[component] = known or _number_component(component, budget, quick)
    parts = [(points, rankings[component]) for points, component in components]
    if free:
        parts.append((free, FreeRanking(len(free))))
    return parts[0][1] if len(parts) == 1 else ProductRanking(parts)


def _number_component(system: System, budget: Budget, quick: bool) -> Ranking:
    budget.check()
    if array := find_plane_array(system):
        ranking = None if array.unbalanced else ArrayRanking(array, _FEW_STATES if quick else MAX_STATES, budget)
        if not ranking or not ranking.size:
            raise _no_words()
        return TabledRanking(ranking)
    if len(system.constraints) == 1:
        _, low, high = system.constraints[0]
        if system.length * min(high, system.length - low) > _FEW_STATES:
            return SingleRanking(system.constraints[0], budget)
    long = system.length > MAX_LISTED_LENGTH
    with contextlib.suppress(TooLarge):
        return _by_graph(system, MAX_STATES if long and not quick else _FEW_STATES, budget)
    if long:
        raise TooLarge(f"its graph is too wide, and only codes of up to {MAX_LISTED_LENGTH:,} points are listed")
    order = point_order(system)
    rough_size = math.exp(min(rough_log_count(system, budget), 99))
    max_words = (8 * _FEW_WORDS if quick else MAX_LISTED_BYTES) // (8 * limb_count(system.length))
    listable, ordered = rough_size <= 2 * max_words, system.reordered(order)
    beginnings = find_beginnings(ordered, budget) if listable else None
    with contextlib.suppress(TooLarge):
        if rough_size > _FEW_WORDS and not (quick or beginnings):
            return _by_graph(system, MAX_STATES, budget)
    if not listable:
        raise _too_many_words()
    with progress("Listing", rough_size / (beginnings.saving if beginnings else 1) or None) as advance:
        listing = _Listing(max_words, _FEW_BATCHES if quick else math.inf, advance, budget)
        return _by_list(ordered, np.array(order), beginnings, listing)


def _by_graph(system: System, max_states: int, budget: Budget) -> Ranking:
    # A wide layer has many wide neighbours, the more so the larger the bound on the states: give up at the first.
    bound, _ = priced(system, point_order(system), max_states**2)
    budget.check()
    graph = LayeredGraph(system, max_states, budget, _WIDE_LAYER if bound < max_states**2 else _WIDE_LAYER // 8)
    if graph.empty:
        raise _no_words()
    return TabledRanking(LayeredRanking(graph, budget))


@dataclass
class _Listing:
    """Lists systems, with one allowance of words and of slices of work for them all."""

    words_left: int
    slices_left: float
    advance: Callable[[float], None]
    budget: Budget

    def __call__(self, system: System) -> np.ndarray:
        return gather_sorted(map(self._charged, batches(system, self.budget)), system.length, self.budget)

    def _charged(self, batch: np.ndarray) -> np.ndarray:
        self.words_left, self.slices_left = self.words_left - len(batch), self.slices_left - 1
        if min(self.words_left, self.slices_left) < 0:
            raise _too_many_words()
        self.advance(len(batch))
        return batch


def _by_list(system: System, order: np.ndarray, beginnings: Beginnings | None, listing: _Listing) -> Ranking:
    max_words = listing.words_left
    ranking = CaseRanking(system, order, beginnings, listing) if beginnings else ListedRanking(listing(system), order)
    if not ranking.size:
        raise _no_words()
    if ranking.size > max_words:
        raise _too_many_words()
    if isinstance(ranking, CaseRanking) and ranking.size <= _FEW_WORDS:
        return ranking.listed(listing.budget)
    return ranking


def _too_many_words() -> TooLarge:
    return TooLarge(f"its graph is too wide, and a list of its words needs more than {MAX_LISTED_BYTES >> 30} GB")
