"""The table of listing engines. The clock plays no part in the choice, so the order of the words is repeatable."""

import contextlib
import math
from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np

from codedesign_solvers.backends import suits_sat
from codedesign_solvers.core import UNLIMITED, Budget, Engine, EngineTable, Postponed, System, TooLarge
from codedesign_solvers.diagrams import LayeredGraph, walk
from codedesign_solvers.listing.by_sat import SatLister
from codedesign_solvers.listing.jobs import Lister
from codedesign_solvers.listing.joining import join_within
from codedesign_solvers.listing.linear import LinearLister
from codedesign_solvers.listing.problem import ALGEBRAIC, Problem
from codedesign_solvers.listing.tuning import (
    BATCH_LIMBS,
    COST_A_STATE,
    FEW_STATES,
    MANY_STATES,
    MAX_LAYERS,
    MAX_PATIENT_LENGTH,
    PATIENCE_A_POINT,
    QUICK_JOIN,
    SET_UP_COST,
)
from codedesign_solvers.structure import Quotient, quotient


class _Walker(Lister):
    def __init__(self, problem: Problem, budget: Budget) -> None:
        most = FEW_STATES if problem.algebraic else MANY_STATES
        if problem.algebraic and not problem.ordering.may_fit(most):
            raise TooLarge("the layered graph would be too wide")
        charge = COST_A_STATE / 5 if problem.algebraic else COST_A_STATE  # the bound above has ruled out most failures
        states = int(min(most, budget.limit("nanoseconds") / charge))
        try:
            self._graph = LayeredGraph(problem.system, states, budget, order=problem.ordering.points)
        except TooLarge:
            if states == most:
                raise
            raise Postponed(4 * charge * states) from None

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        for batch in walk(self._graph):
            budget.check()
            yield batch


class _Lifted(Lister):
    """Lists a quotient, and gives back full words."""

    def __init__(self, lister: Lister, reduced: Quotient) -> None:
        self._lister, self._quotient, self.parts = lister, reduced, lister.parts

    @property
    def signature(self) -> str:
        return self._lister.signature

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        return (
            self._quotient.lifted(words)
            for batch in self._lister.words(part, budget)
            for words in np.array_split(batch, 1 + len(batch) * len(self._quotient.variable_of) // (64 * BATCH_LIMBS))
        )


def _search_cost(problem: Problem) -> float:
    """A specialised search goes before the layered graph, unless a quick join says that the system is a loose one."""
    if problem.best_search == "lattice" and not problem.system.weighted:
        return 2 * SET_UP_COST if problem.join_plan and problem.join_plan.steps < QUICK_JOIN else SET_UP_COST / 2
    return SET_UP_COST if problem.best_search == "backtracking" else SET_UP_COST / 2


def _search(name: str, takes: str, applies: Callable[[Problem], Any]) -> Engine[Problem, Lister]:
    return Engine(
        name,
        takes,
        lambda p, budget: p.search(name, budget.limit("nanoseconds") / 2).within(budget),
        applies,
        cost=lambda p: _search_cost(p) if p.best_search == name else math.inf,
    )


LISTERS: EngineTable[Problem, Lister] = EngineTable(
    "listing",
    Engine(
        "linear",
        "parities, with any other constraints",
        lambda p, budget: LinearLister(p.system, p.parities, budget),
        lambda p: p.has_parities,
    ),
    Engine("join", ALGEBRAIC, lambda p, budget: join_within(p.join_plan, budget), lambda p: p.algebraic),
    Engine(
        "diagram",
        f"constraints on at most {MAX_LAYERS:,} points, few of which are open at a time",
        _Walker,
        applies=lambda p: p.given.length <= MAX_LAYERS,
        cost=lambda p: SET_UP_COST,
    ),
    _search("backtracking", "any constraints", lambda p: True),
    _search("cover", "weights of 1, with few enough points times constraints", lambda p: p.fits_bitsets),
    _search("lattice", ALGEBRAIC, lambda p: p.algebraic),
    Engine(
        "sat",
        "constraints whose clauses fit in memory",
        lambda p, budget: SatLister(p.given),
        applies=lambda p: suits_sat(p.given),
        cost=lambda p: math.inf,
    ),
)

_METHOD_OF = {
    "Backtracker": "backtracking",
    "LatticeLister": "lattice",
    "Joiner": "join",
    "_Walker": "diagram",
    "Cases": "orbits",
}


def resumed_method(method: str, signatures: Collection[str]) -> str:
    """Return the engine whose parts a journal holds, since the default may since have become another."""
    written = [_METHOD_OF.get(signature.split("/")[0], "auto") for signature in signatures]
    return written[0] if method == "auto" and written else method


def patience(system: System) -> float:
    """Return the nominal nanoseconds of work that are worth doing before an estimate of whether it can ever end."""
    return PATIENCE_A_POINT * system.length * (system.length <= MAX_PATIENT_LENGTH)


def choose_lister(
    system: System,
    budget: Budget = UNLIMITED,
    method: str = "auto",
    signatures: Collection[str] = (),
    before_long_work: Callable[[], None] | None = None,
) -> Lister:
    """`before_long_work` is called if no engine is quick, so that it may refuse."""
    reduced, method, lister = quotient(system), resumed_method(method, signatures), None
    problem = Problem(reduced.system, budget, signatures)
    if before_long_work and patience(system):
        with contextlib.suppress(TooLarge):
            lister = LISTERS.choose(problem, budget, method, at_most=patience(system))[1]
    if before_long_work and not lister:
        before_long_work()
    lister = lister or LISTERS.choose(problem, budget, method)[1]
    return lister if reduced.system is system else _Lifted(lister, reduced)


def batches(system: System, budget: Budget = UNLIMITED, method: str = "auto") -> Iterator[np.ndarray]:
    """Yield all solutions packed, with a batch, perhaps an empty one, after each slice of work."""
    lister = choose_lister(system, budget, method)
    for part in range(lister.parts):
        yield from lister.words(part, budget)
