"""Enough constant-weight words for a panel, or the reason why there are none."""

import bisect
import contextlib
import math
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from codedesign.catalog.stored_codes import stored_code
from codedesign.codes.bounds import johnson_bound, known_record
from codedesign.codes.codebook import Codebook
from codedesign.codes.families import kwta_code
from codedesign.codes.upper_bounds import upper_bound
from codedesign.panels import tuning
from codedesign.search.subcodes import best_subcode
from codedesign.support.errors import DoesNotExist, InvalidInput, NoKnownConstruction, OutOfTime, TooLarge
from codedesign_solvers.core import Budget


@dataclass(frozen=True)
class Need:
    """So many words of one weight at a distance. A search at one length may use the `effort`."""

    count: int
    weight: int
    distance: int
    effort: float
    random: np.random.Generator
    budget: Budget

    def __str__(self) -> str:
        return f"{self.count:,} words of weight {self.weight} at distance {self.distance}"

    def at_length(self, length: int) -> Codebook:
        """Return enough words, or raise an error that names a length that has them."""
        most, reason = self.bound(length)
        if most < self.count:
            self._fail(DoesNotExist, length, f"are impossible in {length} bits: {reason} allows {most:,}")
        if len(words := self.search(length)) < self.count:
            record = known_record(length, self.distance, self.weight)
            known = f", the largest code in {record.source} has {record.lower:,}" if record else ""
            found = f"the search reached {len(words):,}{known}, and no bound excludes them"
            self._fail(NoKnownConstruction, length, f"were not found in {length} bits: {found}")
        return words

    def shortest(self, above: int = 0) -> Codebook:
        """Return enough words of the least length at which they are found. No record is sought."""
        if self.count > 1 and self.distance > 2 * self.weight:
            raise DoesNotExist(f"{self} are impossible at any length: two differ in at most {2 * self.weight} bits")
        lengths = range(max(self.weight, above + 1), tuning.MAX_LENGTH + 1)
        length = lengths.start + bisect.bisect_left(lengths, self.count, key=self._johnson)
        while length <= tuning.MAX_LENGTH:
            record, growth = known_record(length, self.distance, self.weight), 1.0
            if (record is None or record.lower >= self.count) and self.bound(length)[0] >= self.count:
                if len(words := self.search(length)) >= self.count:
                    return words
                # Sizes grow about as this power of the length.
                growth = (self.count / len(words)) ** (1 / (self.weight + 1 - (self.distance + 1) // 2))
            length = max(length + 1, math.floor(length * growth))
        raise TooLarge(f"{self} were not found in up to {tuning.MAX_LENGTH:,} bits; raise the weight")

    def bound(self, length: int) -> tuple[int, str]:
        """Return the most words that there can be, and what says so."""
        if length < self.weight:
            return 0, "the weight"
        return upper_bound(length, self.distance, self.weight)

    def _johnson(self, length: int) -> int:
        self.budget.check()
        return johnson_bound(length, self.distance, self.weight)

    def search(self, length: int) -> Codebook:
        """Return enough words, or else the most that were found."""
        with contextlib.suppress(InvalidInput):  # none is stored
            if len(stored := stored_code(length, self.distance, self.weight)) >= self.count:
                return stored
        code, seconds = kwta_code(length, self.weight), self.budget.seconds_left
        words = best_subcode(code, self.distance, seconds, self.random, effort=self.effort, goal=self.count)
        self.budget.check()  # a search that the clock cut short says nothing of the length
        return words

    def _fail(self, kind: type[InvalidInput], length: int, verdict: str) -> NoReturn:
        advice = "no length that would do was found"
        with contextlib.suppress(OutOfTime, TooLarge):
            advice = f"length {self.shortest(length).length} would do"
        raise kind(f"{self} {verdict}; {advice}")
