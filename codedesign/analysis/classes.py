"""A code's words up to symmetry, and the distances around them."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from codedesign.analysis.class_search import classification, symmetry_owner
from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.designs.groups.group import Group
from codedesign.support import html
from codedesign.support.amounts import amount
from codedesign.support.errors import TooLarge
from codedesign.support.storage import PathLike
from codedesign_solvers.classes import (
    CLASS_COUNTERS,
    CLASSIFIERS,
    MAX_CLASSES,
    MAX_COMPARISONS,
    Classes,
    Classification,
    ListedWords,
    Profiler,
    disjoint,
    distance_counts,
    plane_grid,
)
from codedesign_solvers.core import UNLIMITED, Budget, System, progress
from codedesign_solvers.groups import symmetry_group

_SORTING_SECONDS_A_CLASS = 2e-6


@dataclass(eq=False)
class _Origin:
    """What the classes of one call share. The group's order is found only if it is asked for."""

    profiler: Profiler
    system: System | None
    generators: np.ndarray | None
    axis_swaps: bool
    complement: bool

    @cached_property
    def order(self) -> int:
        if self.generators is not None:
            return Group.unchecked(self.generators).order << self.complement
        assert self.system
        return symmetry_group(self.system, self.axis_swaps).order << self.complement


@dataclass(eq=False)
class WordClass:
    """The `size` codewords that symmetries carry the word `representative` to."""

    size: int
    representative: np.ndarray
    _origin: _Origin = field(repr=False)

    @property
    def stabiliser_order(self) -> int:
        """The number of symmetries that keep the representative. Where classes join complements, those count too."""
        return self._origin.order // self.size

    @cached_property
    def profile(self) -> tuple[int, ...]:
        """`profile[d]` codewords are at distance d from each word of the class. It is counted on first use."""
        return self._origin.profiler.profile(self.representative, UNLIMITED)

    def __repr__(self) -> str:
        words = "1 word" if self.size == 1 else f"{amount(self.size)} words"
        more = "..." if len(self.representative) > 100 else ""
        return f"<WordClass: {words} like {bit_string(self.representative[:100])}{more}>"

    def _repr_html_(self) -> str:
        facts = html.facts({"size": self.size, "stabiliser order": self.stabiliser_order})
        return html.card("Class of words", facts, html.word_picture(self.representative))


def classes(
    code: ConstraintCode | Codebook | str,
    complement: bool = False,
    *,
    axis_swaps: bool = True,
    group: Any = None,
    method: str = "auto",
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> list[WordClass]:
    """Return the orbits of the automorphism group on the words of a `code`, smallest first, within `seconds`.

    `complement` also joins each word to its complement. For a subgroup, turn off `axis_swaps` (rows and columns
    only), or give a `group` in any form. `method` names the engine: blocks, orderly, generation, subgroup or
    listing. A long search runs on `workers` threads or on an `executor`, and resumes from a `journal` file.

    >>> import codedesign as cd
    >>> [(each.size, each.stabiliser_order, each.profile[4]) for each in classes(cd.hypercube_code(4))]
    [(18, 64, 16), (72, 16, 12)]
    """
    with classification(code, complement, axis_swaps, group, seconds, workers, executor, journal) as asked:
        asked.most = MAX_CLASSES
        _, answer = CLASSIFIERS.choose(asked, asked.budget, method)
        found = list(_word_classes(asked, answer))
    if not answer.in_order:
        asked.budget.afford(_SORTING_SECONDS_A_CLASS * len(found))
        found.sort(key=lambda each: (each.size, each.representative.tobytes()))
    return found


def stream_classes(
    code: ConstraintCode | Codebook | str,
    complement: bool = False,
    *,
    axis_swaps: bool = True,
    group: Any = None,
    method: str = "auto",
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> Iterator[WordClass]:
    """Yield each class of the words of a `code` as soon as it is found, in the same order on every run.

    There is no limit on their number. If `seconds` pass before the last, it raises `OutOfTime`. `complement`,
    `axis_swaps`, `group`, `method`, `workers`, `executor` and `journal` are as for `classes`.

    >>> next(stream_classes("hypercube:12x12")).representative.sum().item()
    72
    """

    def search() -> Iterator[Any]:
        with classification(code, complement, axis_swaps, group, seconds, workers, executor, journal) as asked:
            _, answer = CLASSIFIERS.choose(asked, asked.budget, method)
            yield None
            yield from _word_classes(asked, answer)

    next(stream := search())  # bad arguments are refused now, not at the first class
    return stream


def count_classes(
    code: ConstraintCode | Codebook | str,
    complement: bool = False,
    *,
    axis_swaps: bool = True,
    group: Any = None,
    method: str = "auto",
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> int:
    """Return the number of classes of the words of a `code`, by Burnside's lemma where that applies.

    `method` names the engine: blocks, array, burnside or enumeration. `complement`, `axis_swaps`, `group`, `seconds`,
    `workers`, `executor` and `journal` are as for `classes`.

    >>> count_classes("hypercube:11x11", axis_swaps=False)
    156473848
    """
    with classification(code, complement, axis_swaps, group, seconds, workers, executor, journal) as asked:
        return CLASS_COUNTERS.choose(asked, asked.budget, method)[1]


def _word_classes(asked: Classification, answer: Classes) -> Iterator[WordClass]:
    origin = _Origin(answer.profiler, asked.system, asked.generators, asked.axis_swaps, asked.complement)
    for words, sizes in answer.batches:
        yield from (WordClass(size, word, origin) for word, size in zip(words, sizes, strict=True))


def distance_distribution(
    code: ConstraintCode | Codebook | str, *, seconds: float | None = None
) -> tuple[Fraction, ...]:
    """Return, for each d, the mean number of words of a `code` at distance d from one of them, within `seconds`.

    An empty code gives zeros.

    >>> import codedesign as cd
    >>> distance_distribution(cd.hypercube_code(4))[4]
    Fraction(64, 5)
    """
    budget, code = Budget(seconds), require_words(code)
    if isinstance(owner := symmetry_owner(code), Codebook):
        size = len(owner)
        _check_comparisons(size * size)
        pairs = np.array(distance_counts(owner.packed, owner.packed, owner.length, budget), object)
    else:
        found = classes(code, method="listing" if needs_listing(owner) else "auto", seconds=seconds)
        size, pairs = sum(each.size for each in found), np.zeros(code.length + 1, object)
        for each, profile in zip(found, profiles_of(found, budget), strict=True):
            pairs += each.size * np.array(profile, object)
    return tuple(Fraction(total, size or 1) for total in pairs)


def profiles_of(found: list[WordClass], budget: Budget) -> Iterator[tuple[int, ...]]:
    """Yield the profile of each of a code's classes, under a time limit."""
    if found and isinstance(found[0]._origin.profiler, ListedWords):
        _check_comparisons(len(found) * sum(each.size for each in found))
    with progress("Counting distances", len(found)) as advance:
        for each in found:
            yield each._origin.profiler.profile(each.representative, budget)
            advance(1)


def lists_for_profiles(found: list[WordClass]) -> bool:
    """Say whether the profiles of these classes would have their words listed first."""
    return any(
        isinstance(profiler := each._origin.profiler, ListedWords) and not profiler.at_hand for each in found[:1]
    )


def needs_listing(code: ConstraintCode | Codebook) -> bool:
    """Say whether profiles have to go through all the words, however many there are."""
    system = None if isinstance(code, Codebook) else code.system.distinct()
    return system is None or not (disjoint(system) or (system.plain and plane_grid(system)))


def _check_comparisons(pairs: int) -> None:
    if pairs > MAX_COMPARISONS:
        raise TooLarge(f"counting distances needs over {MAX_COMPARISONS:.0e} comparisons of words, which is the limit")
