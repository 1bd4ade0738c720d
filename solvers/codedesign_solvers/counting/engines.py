"""The table of engines that count a connected system."""

import contextlib
import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from codedesign_solvers.core import Budget, Engine, EngineTable, Postponed, System, TooLarge, require
from codedesign_solvers.counting import tuning
from codedesign_solvers.counting.arrays import count_array
from codedesign_solvers.counting.components import connected
from codedesign_solvers.counting.enumerators import (
    Polynomial,
    Sizes,
    Tally,
    by_macwilliams,
    by_substitution,
    polynomial,
    power_of_z,
)
from codedesign_solvers.counting.layers import count_by_layers
from codedesign_solvers.counting.orbits import fewest_orbits
from codedesign_solvers.diagrams import Array, count_layered, count_single, find_plane_array, words_by_weight
from codedesign_solvers.estimation import seems_larger
from codedesign_solvers.generation import ClassCounter, Runner, run_here, suits_generation
from codedesign_solvers.groups import Symmetry, symmetry_group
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
    require_sifting,
    resumed_method,
)
from codedesign_solvers.structure import Grid, find_array


class _Counting(Problem):
    """With `sizes`, the answer is the weight enumerator in which a 1 at point p weighs `sizes[p]`."""

    def __init__(
        self, given: System, budget: Budget, sizes: Sizes = (), signatures: Collection[str] = (), run: Runner = run_here
    ) -> None:
        super().__init__(given, budget, signatures)
        self.sizes, self.equal_sizes, self._run = sizes, len(set(sizes)) <= 1, run

    @cached_property
    def group(self) -> Symmetry:
        return symmetry_group(self.given, budget=self.budget)

    @cached_property
    def classes(self) -> ClassCounter:
        return ClassCounter(self.given, self.group, self._run, self.budget)

    @cached_property
    def array(self) -> Array | None:
        return find_plane_array(self.given, self.budget) if self.equal_sizes else None

    @cached_property
    def cube(self) -> Grid | None:
        suits = self.system.plain and not self.system.contradictory and not self.sizes
        grid = find_array(self.system, self.budget) if suits else None
        return grid if grid and grid.points.ndim > 2 else None

    @cached_property
    def block(self) -> Block | None:
        return None if self.system.contradictory else fewest_orbits(self.system, self.budget, self.sizes)

    @cached_property
    def first_case(self) -> TreeSearch:
        assert self.block
        case = Problem(Cases(self.system, self.block).remainder(0), self.budget)
        with contextlib.suppress(TooLarge):
            return case.search(case.best_search, tuning.SYMMETRY_COST)
        return case.backtracker

    def counted(self, count: Callable[[Sequence[int]], int]) -> Job:
        """Answer by an engine that can shift each point's share."""
        return Counted(by_substitution(count, self.sizes) if self.sizes else count(()))

    @cached_property
    def hopeless(self) -> bool:
        return seems_larger(self.system, tuning.MAX_SEARCHED_WORDS, self.budget)

    @property
    def long_and_wide(self) -> bool:
        return self.system.length > MAX_ALGEBRAIC_LENGTH and not self.ordering.may_fit(tuning.MOST_STATES)

    def require_hope(self, budget: Budget) -> None:
        """Refuse before a search without end, or before costly set-up."""
        if (budget.limit("nanoseconds") == math.inf or self.long_and_wide) and self.hopeless:
            raise TooLarge(f"over {tuning.MAX_SEARCHED_WORDS:.0e} words would have to be found one by one")


@dataclass(frozen=True)
class Counted(Job):
    """A count that needed no parts."""

    size: int | Polynomial

    def count(self, part: int, budget: Budget) -> int | Polynomial:
        return self.size


class Cases(Job):
    """One smaller system for each orbit of the ways to meet one constraint."""

    def __init__(self, system: System, block: Block, sizes: Sizes = ()) -> None:
        self._system, self._block, self._sizes, self.parts = system, block, sizes, len(block.choices)

    def remainder(self, part: int) -> System:
        return self._system.given(dict(zip(self._block.points, self._block.choices[part].tolist(), strict=True)))

    def count(self, part: int, budget: Budget) -> int | Polynomial:
        points, choices, orbits = self._block
        rest = tuple(size for point, size in enumerate(self._sizes) if point not in points)
        share = int(orbits[part]) * count_system(self.remainder(part), budget, rest)
        return share * power_of_z(int(np.take(self._sizes, points) @ choices[part])) if self._sizes else share


def _array_cost(problem: _Counting) -> float:
    """Only a very long array has so many layers that their overhead matters."""
    assert problem.array
    layers = len(problem.array.rows) * problem.array.width
    return tuning.LAYER_COST * layers if layers > tuning.MANY_LAYERS else 0


def _layers_cost(problem: _Counting) -> float:
    """A diagram is quicker on a tiny array, and on a long one with tiny layers."""
    assert problem.cube
    side = max(problem.cube.points.shape)
    return (
        0
        if problem.system.length > tuning.SMALL_CUBE and side <= tuning.SMALL_CUBE
        else tuning.SYMMETRY_COST + tuning.LAYER_COST * side**2
    )


def _by_binomials(problem: _Counting, budget: Budget) -> Job:
    (row,) = problem.given.rows
    if not problem.sizes:
        return Counted(count_single(row, budget))
    terms = dict(zip(row.sums, words_by_weight(len(row.points), row.sums, budget), strict=True))
    return Counted(polynomial((terms.get(ones, 0) for ones in range(len(row.points) + 1)), problem.sizes[0]))


def _by_elimination(problem: _Counting, budget: Budget) -> Job:
    equations = problem.parities
    if not equations.solvable or not problem.sizes:
        return Counted(equations.solvable << len(equations.information))
    if len(equations.pivots) > len(equations.information):
        raise TooLarge("the dual code is larger than the code")
    return Counted(by_macwilliams(equations, problem.sizes[0], budget))


def _by_array(problem: _Counting, budget: Budget) -> Job:
    array = problem.array
    assert array
    return problem.counted(lambda shifts: count_array(array, tuning.MOST_STATES, budget, *shifts[:1]))


def _by_layers(problem: _Counting, budget: Budget) -> Job:
    assert problem.cube
    return Counted(count_by_layers(problem.system, problem.cube, budget))


def _by_diagram(problem: _Counting, budget: Budget) -> Job:
    """Try a tiny graph at once, a small one when nothing is quick, and a large one when all else is slow."""
    small = FEW_STATES if problem.algebraic else tuning.SOME_STATES
    stages = [(SET_UP_COST, tuning.HANDFUL_OF_STATES), (tuning.LARGE_GRAPH_COST, small), (math.inf, tuning.MOST_STATES)]
    allowance = budget.limit("nanoseconds")
    next_cost, max_states = next((stage for stage in stages if allowance < stage[0]), stages[-1])
    doubtful = problem.algebraic or (max_states == tuning.MOST_STATES and problem.long_and_wide)
    try:
        if doubtful and not problem.ordering.may_fit(max_states):
            raise TooLarge("the layered graph would be too wide")
        return problem.counted(partial(count_layered, problem.system, max_states, budget, problem.ordering.points))
    except TooLarge:
        if max_states == tuning.MOST_STATES:
            raise
        raise Postponed(next_cost) from None


def _by_join(problem: _Counting, budget: Budget) -> Job:
    plan = problem.join_plan
    if not plan or plan.steps > tuning.SYMMETRY_COST:
        require(tuning.SYMMETRY_COST, budget)
        plan = plan_join(problem.system, problem.block) if problem.block else plan
    return join_within(plan, budget, listing=False)


def _by_orbits(problem: _Counting, budget: Budget) -> Job:
    problem.require_hope(budget)
    if not problem.block:
        raise TooLarge("no constraint has symmetries that save work")
    problem.first_case.within(budget, len(problem.block.choices))
    return Cases(problem.system, problem.block, problem.sizes)


def _by_classes(problem: _Counting, budget: Budget) -> Job:
    first_turn = "group" not in vars(problem)
    if problem.group.order < tuning.WORTH_CLASSES and first_turn:
        raise Postponed(math.inf)
    by_weight = problem.classes.words_by_weight(budget)
    return Counted(polynomial(by_weight, problem.sizes[0]) if problem.sizes else sum(by_weight))


def _by_listing(name: str) -> Engine[_Counting, Job]:
    """Count one by one with a listing engine. A long search gives way to the same search on orbits."""
    lister = LISTERS.engines[name]

    def run(problem: _Counting, budget: Budget) -> Job:
        problem.require_hope(budget)
        if name == "linear":
            require_sifting(len(problem.parities.information), budget)
        elif tuning.SYMMETRY_COST < budget.limit("nanoseconds") < math.inf and problem.block:
            raise Postponed(math.inf)
        job = lister.run(problem, budget)
        return Tally(job, problem.sizes) if problem.sizes else job

    return Engine(name, lister.takes, run, lister.applies, lister.cost)


COUNTERS: EngineTable[_Counting, Job] = EngineTable(
    "counting",
    Engine(
        "binomial",
        "a single constraint whose weights are 1",
        _by_binomials,
        applies=lambda p: len(p.given.rows) == 1 and not p.given.weighted and p.equal_sizes,
    ),
    Engine(
        "elimination",
        "parities alone",
        _by_elimination,
        applies=lambda p: not p.given.plain and p.affine and p.equal_sizes,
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
    Engine("join", ALGEBRAIC, _by_join, applies=lambda p: p.algebraic and not p.sizes),
    *map(_by_listing, ("linear", "backtracking", "cover", "lattice")),
    Engine("orbits", "constraints with symmetries", _by_orbits, cost=lambda p: tuning.SYMMETRY_COST),
    Engine(
        "classes",
        "constraints with a large group",
        _by_classes,
        applies=lambda p: p.equal_sizes and suits_generation(p.given),
        cost=lambda p: tuning.CLASSES_COST,
    ),
    _by_listing("sat"),
)


def choose_counter(
    component: System,
    budget: Budget,
    method: str = "auto",
    sizes: Sizes = (),
    signatures: Collection[str] = (),
    run: Runner = run_here,
    without: Collection[str] = (),
) -> Job:
    """Count a component at once where its structure allows, and otherwise return the work, in parts."""
    problem = _Counting(component, budget, sizes, signatures, run)
    return COUNTERS.choose(problem, budget, resumed_method(method, signatures), without=without)[1]


def second_counter(component: System, budget: Budget) -> tuple[str, Job]:
    """Return another engine than the one that `choose_counter` picks, or raise `TooLarge`."""
    problem = _Counting(component, budget)
    first, _ = COUNTERS.choose(problem, budget)
    return COUNTERS.choose(problem, budget, without=[first], at_most=tuning.RECOUNT_COST)


def count_system(system: System, budget: Budget, sizes: Sizes = (), without: Collection[str] = ()) -> Any:
    """Count any system on this thread, or with `sizes` return its weight enumerator."""
    total, components = connected(system, budget, sizes)
    for component, own, repeats in components:
        job = choose_counter(component, budget, sizes=own, without=without)
        total *= sum(job.count(part, budget) for part in range(job.parts)) ** repeats
    return total
