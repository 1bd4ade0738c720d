"""The table of listing engines. The clock plays no part in the choice, so the order of the words is repeatable."""

import math
from collections.abc import Iterator

import numpy as np

from codedesign_solvers.backends import suits_sat
from codedesign_solvers.core import UNLIMITED, Budget, Engine, EngineTable, System, TooLarge
from codedesign_solvers.diagrams import LayeredGraph, walk
from codedesign_solvers.listing.by_sat import SatLister
from codedesign_solvers.listing.jobs import Lister
from codedesign_solvers.listing.joining import join_within
from codedesign_solvers.listing.problem import ALGEBRAIC, Problem

SET_UP_COST = 1e7
FEW_STATES, _MANY_STATES = 2**19, 2**22
_MAX_LAYERS = 4096


class _Walker(Lister):
    def __init__(self, problem: Problem, budget: Budget) -> None:
        max_states = FEW_STATES if problem.algebraic else _MANY_STATES
        if problem.algebraic and not problem.ordering.may_fit(max_states):
            raise TooLarge("the layered graph would be too wide")
        self._graph = LayeredGraph(problem.system, max_states, budget, order=problem.ordering.points)

    def words(self, part: int, budget: Budget) -> Iterator[np.ndarray]:
        for batch in walk(self._graph):
            budget.check()
            yield batch


LISTERS: EngineTable[Problem, Lister] = EngineTable(
    "listing",
    Engine("join", ALGEBRAIC, lambda p, budget: join_within(p.join_plan, budget), lambda p: p.algebraic),
    Engine(
        "diagram",
        f"constraints on at most {_MAX_LAYERS:,} points, few of which are open at a time",
        _Walker,
        applies=lambda p: p.given.length <= _MAX_LAYERS,
        cost=lambda p: SET_UP_COST,
    ),
    Engine(
        "lattice",
        ALGEBRAIC,
        lambda p, budget: p.lattice.within(budget),
        applies=lambda p: p.algebraic,
        cost=lambda p: SET_UP_COST if p.suits_lattice else math.inf,
    ),
    Engine(
        "backtracking",
        "any constraints",
        lambda p, budget: p.backtracker.within(budget),
        cost=lambda p: math.inf if p.suits_lattice else SET_UP_COST,
    ),
    Engine(
        "sat",
        "constraints whose clauses fit in memory",
        lambda p, budget: SatLister(p.given),
        applies=lambda p: suits_sat(p.given),
        cost=lambda p: math.inf,
    ),
)


def choose_lister(system: System, budget: Budget = UNLIMITED, method: str = "auto") -> Lister:
    return LISTERS.choose(Problem(system, budget), budget, method)[1]


def batches(system: System, budget: Budget = UNLIMITED, method: str = "auto") -> Iterator[np.ndarray]:
    """Yield all solutions packed, with a batch, perhaps an empty one, after each slice of work."""
    lister = choose_lister(system, budget, method)
    for part in range(lister.parts):
        yield from lister.words(part, budget)
