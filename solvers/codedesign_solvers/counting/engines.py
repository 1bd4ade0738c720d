"""The table of engines that count a connected system."""

import contextlib
import math
from dataclasses import dataclass
from functools import cached_property

from codedesign_solvers.core import Budget, Engine, EngineTable, Postponed, System, TooLarge, require
from codedesign_solvers.counting.arrays import count_array
from codedesign_solvers.counting.layers import count_by_layers
from codedesign_solvers.counting.orbits import fewest_orbits
from codedesign_solvers.diagrams import Array, count_layered, count_single, find_plane_array
from codedesign_solvers.estimation import seems_larger
from codedesign_solvers.listing import (
    ALGEBRAIC,
    FEW_STATES,
    LISTERS,
    MAX_ALGEBRAIC_LENGTH,
    SET_UP_COST,
    Block,
    Job,
    Problem,
    TreeSearch,
    join_within,
    plan_join,
)
from codedesign_solvers.structure import Grid, factors, find_array

MAX_SEARCHED_WORDS = 1e13

_HANDFUL_OF_STATES, _SOME_STATES, _MOST_STATES = 2**12, 2**21, 2**28
_SYMMETRY_COST = 3e7
_LARGE_GRAPH_COST = 2e10
_MANY_LAYERS, _LAYER_COST = 10**5, 3e4
_SMALL_CUBE = 27


class _Counting(Problem):
    @cached_property
    def array(self) -> Array | None:
        return find_plane_array(self.given, self.budget)

    @cached_property
    def cube(self) -> Grid | None:
        grid = None if self.system.contradictory else find_array(self.system, self.budget)
        return grid if grid and grid.points.ndim > 2 else None

    @cached_property
    def block(self) -> Block | None:
        return None if self.system.contradictory else fewest_orbits(self.system, self.budget)

    @cached_property
    def first_case(self) -> TreeSearch:
        assert self.block
        case = Problem(Cases(self.system, self.block).remainder(0), self.budget)
        with contextlib.suppress(TooLarge):
            if case.suits_lattice:
                return case.lattice
        return case.backtracker

    @cached_property
    def hopeless(self) -> bool:
        return seems_larger(self.system, MAX_SEARCHED_WORDS, self.budget)

    @property
    def long_and_wide(self) -> bool:
        return self.system.length > MAX_ALGEBRAIC_LENGTH and not self.ordering.may_fit(_MOST_STATES)

    def require_hope(self, budget: Budget) -> None:
        """Refuse before a search without end, or before costly set-up."""
        if (budget.limit("nanoseconds") == math.inf or self.long_and_wide) and self.hopeless:
            raise TooLarge(f"over {MAX_SEARCHED_WORDS:.0e} words would have to be found one by one")


@dataclass(frozen=True)
class Counted(Job):
    """A count that needed no parts."""

    size: int

    def count(self, part: int, budget: Budget) -> int:
        return self.size


class Cases(Job):
    """One smaller system for each orbit of the ways to meet one constraint."""

    def __init__(self, system: System, block: Block) -> None:
        self._system, self._block, self.parts = system, block, len(block.choices)

    def remainder(self, part: int) -> System:
        return self._system.given(dict(zip(self._block.points, self._block.choices[part].tolist(), strict=True)))

    def count(self, part: int, budget: Budget) -> int:
        return int(self._block.weights[part]) * count_system(self.remainder(part), budget)


def _array_cost(problem: _Counting) -> float:
    """Only a very long array has so many layers that their overhead matters."""
    assert problem.array
    layers = len(problem.array.rows) * problem.array.width
    return _LAYER_COST * layers if layers > _MANY_LAYERS else 0


def _layers_cost(problem: _Counting) -> float:
    """A diagram is quicker on a tiny array, and on a long one with tiny layers."""
    assert problem.cube
    side = max(problem.cube.points.shape)
    return 0 if problem.system.length > _SMALL_CUBE and side <= _SMALL_CUBE else _SYMMETRY_COST + _LAYER_COST * side**2


def _by_array(problem: _Counting, budget: Budget) -> Job:
    assert problem.array
    return Counted(count_array(problem.array, _MOST_STATES, budget))


def _by_layers(problem: _Counting, budget: Budget) -> Job:
    assert problem.cube
    return Counted(count_by_layers(problem.system, problem.cube, budget))


def _by_diagram(problem: _Counting, budget: Budget) -> Job:
    """Try a tiny graph at once, a small one when nothing is quick, and a large one when all else is slow."""
    small = FEW_STATES if problem.algebraic else _SOME_STATES
    stages = [(SET_UP_COST, _HANDFUL_OF_STATES), (_LARGE_GRAPH_COST, small), (math.inf, _MOST_STATES)]
    allowance = budget.limit("nanoseconds")
    next_cost, max_states = next((stage for stage in stages if allowance < stage[0]), stages[-1])
    doubtful = problem.algebraic or (max_states == _MOST_STATES and problem.long_and_wide)
    try:
        if doubtful and not problem.ordering.may_fit(max_states):
            raise TooLarge("the layered graph would be too wide")
        return Counted(count_layered(problem.system, max_states, budget, problem.ordering.points))
    except TooLarge:
        if max_states == _MOST_STATES:
            raise
        raise Postponed(next_cost) from None


def _by_join(problem: _Counting, budget: Budget) -> Job:
    plan = problem.join_plan
    if not plan or plan.steps > _SYMMETRY_COST:
        require(_SYMMETRY_COST, budget)
        plan = plan_join(problem.system, problem.block) if problem.block else plan
    return join_within(plan, budget, listing=False)


def _by_orbits(problem: _Counting, budget: Budget) -> Job:
    problem.require_hope(budget)
    if not problem.block:
        raise TooLarge("no constraint has symmetries that save work")
    problem.first_case.within(budget, len(problem.block.choices))
    return Cases(problem.system, problem.block)


def _by_listing(name: str) -> Engine[_Counting, Job]:
    """Count one by one with a listing engine. A long search gives way to the same search on orbits."""
    lister = LISTERS.engines[name]

    def run(problem: _Counting, budget: Budget) -> Job:
        problem.require_hope(budget)
        if _SYMMETRY_COST < budget.limit("nanoseconds") < math.inf and problem.block:
            raise Postponed(math.inf)
        return lister.run(problem, budget)

    return Engine(name, lister.takes, run, lister.applies, lister.cost)


COUNTERS: EngineTable[_Counting, Job] = EngineTable(
    "counting",
    Engine(
        "binomial",
        "a single constraint",
        lambda p, budget: Counted(count_single(p.given.constraints[0], budget)),
        applies=lambda p: len(p.given.constraints) == 1,
    ),
    Engine(
        "array",
        "a two-dimensional array",
        _by_array,
        applies=lambda p: p.array,
        cost=_array_cost,
        decisive=True,
    ),
    Engine(
        "layers",
        "an array of three or more dimensions",
        _by_layers,
        applies=lambda p: p.cube,
        cost=_layers_cost,
    ),
    Engine("diagram", "constraints of which few are open at a time", _by_diagram),
    Engine("join", ALGEBRAIC, _by_join, applies=lambda p: p.algebraic),
    _by_listing("lattice"),
    _by_listing("backtracking"),
    Engine("orbits", "constraints with symmetries", _by_orbits, cost=lambda p: _SYMMETRY_COST),
    _by_listing("sat"),
)


def choose_counter(component: System, budget: Budget, method: str = "auto") -> Job:
    """Count a component at once where its structure allows, and otherwise return the work, in parts."""
    return COUNTERS.choose(_Counting(component, budget), budget, method)[1]


def second_counter(component: System, budget: Budget, at_most: float) -> tuple[str, Job]:
    """Return another engine than the one that `choose_counter` picks, or raise `TooLarge`."""
    problem = _Counting(component, budget)
    first, _ = COUNTERS.choose(problem, budget)
    return COUNTERS.choose(problem, budget, without=[first], at_most=at_most)


def count_system(system: System, budget: Budget) -> int:
    """Count any system on this thread."""
    size, components = factors(system, budget)
    for component, repeats in components:
        job = choose_counter(component, budget)
        size *= sum(job.count(part, budget) for part in range(job.parts)) ** repeats
    return size
