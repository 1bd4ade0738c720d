"""What is asked about classes, and what the engines want to know of it, each worked out once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from codedesign_solvers.classes.tuning import MAX_CELLS, MAX_CLASSES
from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.estimation import seems_larger
from codedesign_solvers.generation import Runner, complemented
from codedesign_solvers.groups import Chain, Symmetry, comparable, symmetry_group
from codedesign_solvers.listing import Job
from codedesign_solvers.structure import Grid, find_array, is_disjoint


@dataclass
class Classification:
    length: int
    system: System | None
    """Without repeats. None for words that are no system's."""
    words: Callable[[Budget], np.ndarray]
    """Gives all the words packed. It pickles, since profiles call it later."""
    at_hand: bool
    """Whether they are listed already."""
    generators: np.ndarray | None
    """Of the group, unless that is the system's own."""
    axis_swaps: bool
    complement: bool
    budget: Budget
    run: Runner
    add_up: Callable[[Job], Any]
    """These two do the work of generation and the parts of a job, on whatever workers there are."""
    most: float = math.inf
    """With more classes than this, the answer is `TooLarge`."""

    @cached_property
    def own(self) -> System | None:
        """The system, if the group is its own."""
        return self.system if self.generators is None else None

    @cached_property
    def group(self) -> Symmetry:
        if self.generators is not None:
            return Symmetry(Chain(self.generators, None, self.budget).order, self.generators)
        assert self.system
        return symmetry_group(self.system, self.axis_swaps, self.budget)

    @cached_property
    def disjoint(self) -> bool:
        return self.own is not None and disjoint(self.own)

    @cached_property
    def grid(self) -> Grid | None:
        return plane_grid(self.own) if self.own else None

    @cached_property
    def keeps_constraints(self) -> bool:
        """Whether the group, and the complement if it is asked for, keep the set of constraints."""
        assert self.system
        images = [] if self.generators is None else list(self.generators)
        self.budget.afford((len(images) + 1) * 3 * self.system.reading_seconds)
        rows = set(comparable(self.system).rows)
        moved = [*map(self.system.reordered, images), *([complemented(self.system)] if self.complement else [])]
        return all(set(comparable(system).rows) == rows for system in moved)

    def too_many(self) -> TooLarge:
        advice = (
            "stream_classes and count_classes go further" if self.most <= MAX_CLASSES else "stream_classes has no limit"
        )
        return TooLarge(f"this code has over {self.most:,} classes; {advice}")

    def seems_over(self, classes: float | Fraction) -> bool:
        """Say whether the words seem too many to lie in that many classes."""
        assert self.system
        words = max(1, int(Fraction(min(classes, 2**self.length)) * self.group.order))
        return words < 2**self.length and seems_larger(self.system, words, self.budget)


def disjoint(system: System) -> bool:
    return not system.weighted and not system.contradictory and is_disjoint(system)


def plane_grid(system: System) -> Grid | None:
    grid = find_array(system) if system.length <= MAX_CELLS and not system.contradictory else None
    return grid if grid is not None and grid.points.ndim == 2 else None
