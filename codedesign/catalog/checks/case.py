"""An entry under examination, and the facts about its code that several checks share."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from codedesign.analysis.counting import recount
from codedesign.analysis.symmetry import structure
from codedesign.catalog.entry import Entry
from codedesign.catalog.study import MAX_WORDS_LISTED, Study
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.support.amounts import amount
from codedesign.support.errors import CodeDesignError, OutOfTime, TooLarge
from codedesign_solvers.core import Budget, distinct_words
from codedesign_solvers.proofs import CountedGroup, count_automorphisms, orbit_numbers

QUICK_LENGTH = 49
QUICK_SIZE = 10_000

GROUP_STEPS = 10**9  # about two seconds
_SECONDS_TO_TRY = 5
_MOST_BITS_LISTED = 2**28


class Finding(NamedTuple):
    fault: str | None
    method: str
    repeated: bool = False
    """Whether it rests on the method that made the claim."""


class Size(NamedTuple):
    value: int
    method: str
    repeated: bool


class Case:
    def __init__(self, entry: Entry, folder: Path, quick: bool, budget: Budget) -> None:
        self.entry, self.folder, self.quick, self.budget = entry, folder, quick, budget

    @property
    def seconds(self) -> float | None:
        return self.budget.seconds_left

    @property
    def seconds_to_try(self) -> float:
        """The time for an attempt that may come to nothing."""
        return min(_SECONDS_TO_TRY, self.budget.remaining)

    @cached_property
    def study(self) -> Study:
        return Study(self.entry)

    @cached_property
    def size_in_reach(self) -> int | None:
        with suppress(OutOfTime, TooLarge):
            return self.study.size(self.seconds_to_try)
        self.budget.check()
        return None

    @property
    def quick_size(self) -> int | None:
        return self.size_in_reach if self.entry.length <= QUICK_LENGTH or self.entry.words is not None else None

    @property
    def small(self) -> bool:
        return self.entry.length <= QUICK_LENGTH and self.quick_size is not None and self.quick_size <= QUICK_SIZE

    @property
    def thorough(self) -> bool:
        return not self.quick or self.small

    @cached_property
    def size(self) -> Size:
        if self.entry.words is not None:
            return Size(len(set(self.entry.words)), "counting the stored words", False)
        with suppress(OutOfTime):
            if self.thorough and (found := recount(self.study.code, self.seconds_to_try)):
                return Size(found[0], f"counting with another engine ({found[1]})", False)
        return Size(self.study.size(self.seconds), "counting again", True)

    @cached_property
    def words(self) -> Codebook | None:
        """All the words, checked against the constraints and the size, or None if they are too many.

        That none is missing rests on `size`, so whatever uses them is repeated if that is.
        """
        if self.entry.words is not None:
            return self.study.book()
        if self.entry.size is None:  # then a count may never end
            return None
        if self.size.value > min(MAX_WORDS_LISTED, _MOST_BITS_LISTED // self.entry.length):
            return None
        book = self.study.book(self.seconds)
        if not (self.holds(book) and len(book) == len(distinct_words(book.packed)) == self.size.value):
            raise CodeDesignError("the listing and the count of its words disagree; please report this code")
        return book

    @cached_property
    def group(self) -> CountedGroup | None:
        """The automorphisms, found without the engine that entries are made with, if that is in reach."""
        with suppress(TooLarge):
            return count_automorphisms(structure(self.study.subject), self.budget.allowing(steps=GROUP_STEPS))
        return None

    @cached_property
    def orbits(self) -> np.ndarray | None:
        """The number of the class of each of `words`."""
        if self.words is None or self.group is None:
            return None
        return orbit_numbers(self.words.packed, self.group.generators, self.budget)

    def holds(self, words: Codebook) -> bool:
        if words.length != self.entry.length:
            return False
        if self.entry.words is not None:
            return set(map(bit_string, words)) <= set(self.entry.words)
        for batch in words.batches(1 + 2**23 // words.length):
            self.budget.check()
            if not self.study.code.system.satisfied_by(batch).all():
                return False
        return True


def differs(claimed: object, found: object) -> str | None:
    shown = [amount(value) if isinstance(value, int) else value for value in (claimed, found)]
    return None if claimed == found else f"claimed {shown[0]}, recomputed {shown[1]}"
