"""Branch and bound for one objective, in passes that lower the bound until it meets the best word."""

import math

import numpy as np

from codedesign_solvers.core import Budget, Work
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.branching import EXHAUSTED, IMPROVED, Trees, descend, start
from codedesign_solvers.optimum.orbits import Orbits
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import FREE, assume

_ALMOST_ONE = 0.999
"""Totals are whole, so a bound must be this far above one to promise a greater one."""


def by_branching(problem: Problem, budget: Budget) -> Work:
    """Each pass wants only totals from a floor up. That prunes hard even while the best word is poor, and what it
    teaches the pseudocosts makes the next tree smaller. The floors fall so that the last pass costs the most.
    """
    search, orbits = TreeSearch(problem), Orbits(problem)
    for cost in orbits.exhaust(search.below):
        yield cost
        if problem.word is not None and search.has_branched:
            break
    else:
        problem.close("branching")
    stride, last_cost = max(1, int((problem.bound - problem.value) * tuning.FIRST_STRIDE)), 0.0
    while not problem.closed:
        floor = problem.bound + 1 - stride
        search.floor, spent = floor if floor - problem.wanted > stride // 2 else problem.wanted, 0.0
        for cost in orbits.exhaust(search.below):
            spent += cost
            yield cost
        problem.limit(max(search.floor, problem.wanted) - 1, "branching")
        stride, last_cost = stride * (2 if spent < tuning.PASS_GROWTH * max(last_cost, 1) else 1), spent


class TreeSearch:
    """Offers the solutions that are wanted and reach `floor`."""

    def __init__(self, problem: Problem) -> None:
        trees, length = Trees(problem.system), problem.system.length
        self._problem, self._tree, self._gains = problem, trees.new(), problem.gains.astype(float)
        self._direction, self._word = np.random.default_rng(0).uniform(-1, 1, length), np.zeros(length, np.uint8)
        self.step_milliseconds = trees.step_cost / tuning.WORK_A_MILLISECOND
        self._largest = max(1, np.abs(self._gains).max())
        assume(self._tree.node, np.full(length, FREE, np.int8))
        self._forced_at_root = int(self._tree.node.cursor["assumed"][0])
        self.floor, self.has_branched = problem.wanted, False

    def below(self, values: np.ndarray) -> Work:
        """Search among those with these values, or anything where they are `FREE`."""
        problem, tree = self._problem, self._tree
        state, cursor = tree.states[0], tree.node.cursor[0]
        if not assume(tree.node, values):
            return
        start(tree, -math.inf, _ALMOST_ONE, math.inf)
        least, most = (self._largest * share for share in tuning.TILTS)
        state["tilt"] = min(most, max(least, (problem.wanted - problem.value) / (100 * len(values))))
        state["refresh_at"], outcome = 0, None
        while outcome != EXHAUSTED:
            state["best"], before = max(self.floor, problem.wanted) - 1, int(state["steps"])
            until = before + 1 + int(tuning.SLICE_MILLISECONDS / self.step_milliseconds)
            outcome = descend(tree, self._gains, self._direction, self._word, until)
            if outcome == IMPROVED:
                problem.offer(self._word)
            if cursor["assumed"] == self._forced_at_root and state["root_bound"] < problem.bound:
                problem.limit(math.floor(state["root_bound"]), "branching")
            self.has_branched |= bool(cursor["depth"] > cursor["assumed"])
            yield 0.03 + (int(state["steps"]) - before) * self.step_milliseconds
