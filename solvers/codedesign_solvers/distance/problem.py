"""A system as the distance searches take it, and what counting alone says about it."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from codedesign_solvers.backends import suits_sat
from codedesign_solvers.core import Budget, Constraint, System
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.structure import (
    Quotient,
    Structure,
    binding,
    find_structure,
    is_parity,
    merged,
    quotient,
    tightened,
)

Spread = Callable[[str, Callable[[Any], Any], Sequence[Any]], Generator[tuple[float, Any], None, None]]
"""Runs `work(part)` for the parts of a named task. For each in order it yields the share of the part's time that was
waited for, and the result. Parts and results are plain data, so that they can be sent to workers and stored."""


def serially(task: str, work: Callable[[Any], Any], parts: Sequence[Any]) -> Generator[tuple[float, Any], None, None]:
    return ((1, work(part)) for part in parts)


@dataclass(frozen=True)
class Problem:
    """A system with one variable for each set of equal points. The bracket counts points, and holds whole words."""

    quotient: Quotient
    """Its plain constraints come first."""
    families: list[list[int]]
    """Sets of disjoint plain constraints."""
    bracket: Bracket
    spread: Spread = serially

    @property
    def system(self) -> System:
        return self.quotient.system

    @cached_property
    def linear(self) -> bool:
        """Whether there are only parities, so that the words are a coset of a linear code."""
        return not self.system.plain and all(map(is_parity, filter(binding, self.system.rows)))

    @cached_property
    def suits_sat(self) -> bool:
        return suits_sat(self.system)

    @property
    def size_factor(self) -> float:
        """How much longer set-up takes than on a small code."""
        return 1 + len(self.system.constraint_points.items) / 1000

    def offer(self, pair: np.ndarray) -> None:
        """Offer two solutions of the system."""
        self.bracket.offer(pair[:, self.quotient.variable_of])


def pose(system: System, bracket: Bracket, budget: Budget, counting: bool = True, spread: Spread = serially) -> Problem:
    """Return the problem. With `counting`, narrow the bracket and the constraints by what counting shows."""
    variable_of = np.arange(system.length)
    if not system.plain:
        budget.afford(8 * system.reading_seconds)
        whole = merged(system)
        system, variable_of = quotient(whole)
        if counting and system.contradictory:
            bracket.exclude_all("a constraint that allows none of its sums")
        elif counting and system.length < whole.length:  # merging points hides a net or an array
            _plain_part(whole, np.ones(1, int), bracket, budget, counting)
    structure = _plain_part(system, np.bincount(variable_of), bracket, budget, counting)
    wider = () if system.plain else tuple(row for row in system.rows if not isinstance(row, Constraint))
    system = System(system.length, structure.system.rows + wider) if wider else structure.system
    return Problem(Quotient(system, variable_of), structure.families, bracket, spread)


def _plain_part(system: System, sizes: np.ndarray, bracket: Bracket, budget: Budget, counting: bool) -> Structure:
    """Count with the plain constraints alone. They allow every word of the system, so their bounds hold for it."""
    if not system.plain:
        system = System(system.length, tuple(row for row in system.rows if isinstance(row, Constraint)))
    structure = find_structure(system, budget)
    if not counting and not system.contradictory:
        return structure
    partitions = structure.partitions
    already_tight = system.exact and len({structure.system.low[cover].sum() for cover in partitions}) < 2
    if not already_tight and (system := tightened(structure)) is not structure.system:
        structure = find_structure(system, budget)
        partitions = structure.partitions
        if system.contradictory:
            structure = structure._replace(reason="counting the ones in two ways")
    if structure.bound > system.length:
        bracket.exclude_all(structure.reason)
    else:
        least = int(sizes.min())
        bracket.require_multiple(2 * least if partitions and least == sizes.max() else np.gcd.reduce(sizes))
        bracket.exclude_below(structure.bound * least, structure.reason)
    return structure
