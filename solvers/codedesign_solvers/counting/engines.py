"""Choose how to count a connected system, from its structure."""

import contextlib
import math
from dataclasses import dataclass

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge, pack
from codedesign_solvers.counting.arrays import count_array
from codedesign_solvers.counting.layers import count_stack
from codedesign_solvers.diagrams import count_layered, find_plane_array
from codedesign_solvers.estimation import seems_larger
from codedesign_solvers.groups import IncidenceGraph, orbit_labels, word_orbits
from codedesign_solvers.listing import (
    FEW_STATES,
    MAX_LENGTH,
    QUICK_STEPS,
    Block,
    Job,
    Joiner,
    is_algebraic,
    may_be_narrow,
    plan_join,
    tree_search,
)
from codedesign_solvers.structure import factors, find_array, narrowed

MAX_SEARCHED_WORDS = 1e13

_HANDFUL_OF_STATES, _SOME_STATES, _MOST_STATES = 2**12, 2**21, 2**28
_WORTH_SYMMETRY_STEPS = 3e7
_WORTH_A_LARGE_GRAPH_STEPS = 2e10
_CONSTRAINTS_TRIED = 12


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
        factor, repeats = factors(self.remainder(part))
        sizes = (_total(choose_counter(component, budget), budget) ** times for component, times in repeats)
        return int(self._block.weights[part]) * factor * math.prod(sizes)


def _total(job: Job, budget: Budget) -> int:
    return sum(job.count(part, budget) for part in range(job.parts))


def choose_counter(system: System, budget: Budget) -> Job:
    """Count a component at once where its structure allows, and otherwise return the work, in parts."""
    if array := find_plane_array(system):
        return Counted(count_array(array, _MOST_STATES, budget))
    system = narrowed(system)
    if system.contradictory:
        return Counted(0)
    grid = find_array(system)
    with contextlib.suppress(TooLarge):
        if grid and grid.points.ndim > 2 and system.length > 27:
            return Counted(count_stack(system, grid, budget))
    algebraic = is_algebraic(system)

    def by_layers(max_states: int) -> Counted | None:
        with contextlib.suppress(TooLarge):
            if not algebraic or may_be_narrow(system, max_states):
                return Counted(count_layered(system, max_states, budget))
        return None

    if counted := by_layers(_HANDFUL_OF_STATES):
        return counted
    plan = plan_join(system) if algebraic else None
    with contextlib.suppress(TooLarge):
        if plan and plan.steps <= QUICK_STEPS:
            return Joiner(plan, listing=False)
    if counted := by_layers(FEW_STATES if algebraic else _SOME_STATES):
        return counted

    if system.length > MAX_LENGTH and not may_be_narrow(system, _MOST_STATES):
        _refuse_if_hopeless(system, budget)
    search = tree_search(system)
    if search.seems_within(min(_WORTH_SYMMETRY_STEPS, plan.steps if plan else math.inf), budget):
        return search
    block = fewest_orbits(system, budget) if not plan or plan.steps > _WORTH_SYMMETRY_STEPS else None
    cases = Cases(system, block) if block else None
    if cases:
        plan = plan_join(system, block) if algebraic else None
        search = tree_search(cases.remainder(0))

    def searching_seems_within(steps: float) -> bool:
        return search.seems_within(steps / (cases.parts if cases else 1), budget)

    with contextlib.suppress(TooLarge):
        if plan and not searching_seems_within(plan.steps):
            return Joiner(plan, listing=False)
    if not searching_seems_within(_WORTH_A_LARGE_GRAPH_STEPS):
        if counted := by_layers(_MOST_STATES):
            return counted
        _refuse_if_hopeless(system, budget)
    return cases or search


def _refuse_if_hopeless(system: System, budget: Budget) -> None:
    if seems_larger(system, MAX_SEARCHED_WORDS, budget):
        raise TooLarge(f"over {MAX_SEARCHED_WORDS:.0e} words would have to be found one by one")


def fewest_orbits(system: System, budget: Budget) -> Block | None:
    """Return one choice from each orbit under a constraint's stabiliser, for the constraint where that saves most."""
    graph = IncidenceGraph(system, budget)
    index_of = {constraint.points: index for index, constraint in enumerate(system.constraints)}
    moves = [
        [index_of[tuple(sorted(permutation[point] for point in points))] for points in index_of]
        for permutation in graph.generators().tolist()
    ]
    if not moves:
        return None
    best, best_saving = None, 1.5
    for index in np.unique(orbit_labels(np.array(moves)))[:_CONSTRAINTS_TRIED]:
        if block := Block.of(system.constraints[index]):
            points = list(block.points)
            stabiliser = np.searchsorted(points, graph.generators(np.isin(range(system.length), points))[:, points])
            firsts, sizes = word_orbits(pack(block.choices), len(points), stabiliser, False, budget)
            if sizes.mean() > best_saving:
                best, best_saving = Block(block.points, block.choices[firsts], sizes.astype(np.int64)), sizes.mean()
    return best
