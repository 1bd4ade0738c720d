"""A code's words up to symmetry, and the distances around them."""

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from codedesign.analysis.listing import codewords
from codedesign.analysis.symmetry import Group, automorphisms
from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.support.amounts import amount
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.classes import (
    CLASSIFIERS,
    MAX_CELLS,
    Classification,
    ListedWords,
    Profiler,
    distance_counts,
    plane_grid,
)
from codedesign_solvers.core import UNLIMITED, Budget, progress
from codedesign_solvers.structure import is_disjoint

MAX_COMPARISONS = 10**12


@dataclass(eq=False)
class WordClass:
    """The `size` codewords that symmetries carry the word `representative` to."""

    size: int
    representative: np.ndarray
    _source: Profiler = field(repr=False)

    @cached_property
    def profile(self) -> tuple[int, ...]:
        """`profile[d]` codewords are at distance d from each word of the class. It is counted on first use."""
        return self._source.profile(self.representative, UNLIMITED)

    def __repr__(self) -> str:
        words = "1 word" if self.size == 1 else f"{amount(self.size)} words"
        more = "..." if len(self.representative) > 100 else ""
        return f"<WordClass: {words} like {bit_string(self.representative[:100])}{more}>"


def classes(
    code: ConstraintCode | Codebook,
    complement: bool = False,
    *,
    axis_swaps: bool = True,
    group: Any = None,
    method: str = "auto",
    seconds: float | None = None,
) -> list[WordClass]:
    """Return the orbits of the automorphism group on the words of a `code`, smallest first, within `seconds`.

    `complement` also joins each word to its complement. For a subgroup, turn off `axis_swaps` (rows and columns
    only), or give a `Group` or a list of permutations as `group`. `method` names the engine: blocks, orderly or
    listing.

    >>> import codedesign as cd
    >>> [(each.size, each.profile[4]) for each in classes(cd.hypercube_code(4))]
    [(18, 16), (72, 12)]
    """
    budget, code = Budget(seconds), require_words(code)
    if group is not None and not axis_swaps:
        raise InvalidInput("give either group or axis_swaps=False, not both")
    owner = symmetry_owner(code)
    given = None if group is None else _checked_generators(group, code.length)

    def words() -> np.ndarray:
        return (code if isinstance(code, Codebook) else _listed(code, budget)).packed

    def generators() -> np.ndarray:
        return (
            automorphisms(owner, axis_swaps=axis_swaps, seconds=budget.seconds_left).generators
            if given is None
            else given
        )

    system = owner.system.distinct() if group is None and isinstance(owner, ConstraintCode) else None
    budget.afford(system.reading_seconds if system else 0)
    asked = Classification(code.length, system, words, generators, axis_swaps, complement)
    source, orbits = CLASSIFIERS.choose(asked, budget, method)[1]
    return [WordClass(size, word, source) for word, size in orbits]


def distance_distribution(code: ConstraintCode | Codebook, *, seconds: float | None = None) -> tuple[Fraction, ...]:
    """Return, for each d, the mean number of words of a `code` at distance d from one of them, within `seconds`.

    An empty code gives zeros.

    >>> import codedesign as cd
    >>> distance_distribution(cd.hypercube_code(4))[4]
    Fraction(64, 5)
    """
    budget, code = Budget(seconds), require_words(code)
    owner = symmetry_owner(code)
    if isinstance(owner, Codebook):
        size = len(owner)
        _check_comparisons(size * size)
        pairs = np.array(distance_counts(owner.packed, owner.packed, owner.length, budget), object)
    else:
        found = classes(code, seconds=seconds)
        size, pairs = sum(each.size for each in found), np.zeros(code.length + 1, object)
        for each, profile in zip(found, profiles_of(found, budget), strict=True):
            pairs += each.size * np.array(profile, object)
    return tuple(Fraction(total, size or 1) for total in pairs)


def profiles_of(found: list[WordClass], budget: Budget) -> Iterator[tuple[int, ...]]:
    """Yield the profile of each of a code's classes, under a time limit."""
    if found and isinstance(found[0]._source, ListedWords):
        _check_comparisons(len(found) * len(found[0]._source.packed))
    with progress("Counting distances", len(found)) as advance:
        for each in found:
            yield each._source.profile(each.representative, budget)
            advance(1)


def _check_comparisons(pairs: int) -> None:
    if pairs > MAX_COMPARISONS:
        raise TooLarge(
            f"counting distances needs {pairs:.1e} comparisons of words, and the limit is {MAX_COMPARISONS:.0e}"
        )


def symmetry_owner(code: ConstraintCode | Codebook) -> ConstraintCode | Codebook:
    """Return whose symmetry counts: a code's complete codebook stands for the code."""
    if not isinstance(code := require_words(code), Codebook):
        return code
    return code.code if code.code is not None and code.complete else code


def needs_listing(code: ConstraintCode | Codebook) -> bool:
    """Say whether `classes` has to go through all the words, however many there are."""
    system = None if isinstance(code, Codebook) else code.system.distinct()
    return system is None or not system.plain or not (is_disjoint(system) or plane_grid(system))


def _listed(code: ConstraintCode, budget: Budget) -> Codebook:
    try:
        return codewords(code, seconds=budget.seconds_left)
    except TooLarge:
        raise TooLarge(
            "this code has too many words to list, and only disjoint constraints and two-dimensional arrays of up to "
            f"{MAX_CELLS:,} cells are classified without listing"
        ) from None


def _checked_generators(group: Any, length: int) -> np.ndarray:
    try:
        rows = np.array(group.generators if isinstance(group, Group) else group)
        rows = rows.reshape(0, length).astype(int) if rows.shape == (0,) else np.atleast_2d(rows)
        if rows.dtype.kind in "iu" and rows.shape[1:] == (length,) and (np.sort(rows) == np.arange(length)).all():
            return rows.astype(np.int64)
    except ValueError:
        pass
    raise InvalidInput(f"group must be a Group or permutations of 0 to {length - 1}, not {reprlib.repr(group)}")
