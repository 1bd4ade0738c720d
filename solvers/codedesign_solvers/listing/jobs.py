"""What the listing engines have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from codedesign_solvers.core import Budget, Postponed, require
from codedesign_solvers.listing.tuning import MOST_PARTS, NANOSECONDS_A_PART, NANOSECONDS_A_SLICE


class Job(ABC):
    """Work on the solutions of one system, in `parts` disjoint parts that can be done side by side."""

    parts = 1

    @property
    def signature(self) -> str:
        """Equal for two jobs on a system only if their parts are the same, so that one can resume the other.

        Journals store it. An engine that cuts its work in a new way needs a new signature.
        """
        return f"{type(self).__name__}/{self.parts}"

    @abstractmethod
    def count(self, part: int, budget: Budget) -> Any:
        """Return this part's share of the number of solutions, or of their weight enumerator."""


class Lister(Job):
    """A job that gives the solutions themselves."""

    @abstractmethod
    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        """Yield packed batches in a fixed order. An empty batch stands for a slice of work that found nothing."""

    def count(self, part: int, budget: Budget) -> int:
        return sum(map(len, self.words(part, budget)))


def split_levels(freedom: int) -> int:
    """Return how many top decisions choose the part, in a search with about that many in all. Journals rely on it."""
    return min(max((freedom - 18) // 3, 0), 7)


class TreeSearch(Lister):
    """A depth-first search whose parts are subtrees. Small trees stay whole."""

    NANOSECONDS_A_STEP: ClassVar[int]
    _cost: float | None = None

    @abstractmethod
    def slices(self, part: int, steps: int) -> Iterator[np.ndarray]:
        """Yield what each further `steps` steps find."""

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        for batch in self.slices(part, NANOSECONDS_A_SLICE // self.NANOSECONDS_A_STEP):
            yield batch
            budget.check()

    def _share_out(self) -> None:
        """Cut the search into the most parts, unless one of them is over at once. `slices` must deal them evenly."""
        self.parts = MOST_PARTS
        looks = 8
        taken = len(list(islice(self.slices(0, NANOSECONDS_A_PART // looks // self.NANOSECONDS_A_STEP), looks + 1)))
        if taken <= looks:
            self.parts, self._cost = 1, MOST_PARTS * NANOSECONDS_A_PART * (taken - 0.75) / looks

    def within(self, budget: Budget, copies: int = 1) -> Self:
        """Give way to other engines unless that many such searches seem to fit, judging by the first part."""
        if (allowance := budget.limit("nanoseconds")) == math.inf:
            return self
        if self._cost is not None:
            require(self._cost * copies / 5, budget)  # it errs high, since each part walks the top of the tree
            return self
        share = 2 * allowance / copies / self.parts
        slices = math.ceil(share / NANOSECONDS_A_SLICE)
        for taken, _ in enumerate(self.slices(0, 1 + int(share / slices) // self.NANOSECONDS_A_STEP)):
            budget.check()
            if taken == slices:
                raise Postponed(2 * allowance)
        return self
