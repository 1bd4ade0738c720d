"""Engines that need no search of their own: sorting, the layered graph, and listing every word."""

import contextlib

import numpy as np

from codedesign_solvers.core import Budget, TooLarge, Work, unpack
from codedesign_solvers.diagrams import LayeredGraph, order_points
from codedesign_solvers.listing import batches
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.problem import Problem


def by_sorting(problem: Problem, budget: Budget) -> Work:
    """The system is one constraint with weights of 1 on all its points."""
    order, sums = np.argsort(-problem.gains, kind="stable"), np.array(problem.system.rows[0].sums)
    totals = np.append(0, problem.gains[order].cumsum())
    problem.offer(np.argsort(order) < sums[totals[sums].argmax()])
    problem.close("sorting")
    yield 0.02


def by_diagram(problem: Problem, budget: Budget) -> Work:
    """Find the longest path of the layered graph. A try cannot pause, so it is charged beforehand."""
    ordering, length = order_points(problem.system, budget), problem.system.length
    for states in filter(ordering.may_fit, tuning.DIAGRAM_STATES):
        yield (
            min(states, ordering.state_bound * length) if problem.system.plain else states
        ) / tuning.STATES_A_MILLISECOND
        with contextlib.suppress(TooLarge):
            graph = LayeredGraph(problem.system, states, budget, order=ordering.points)
            if not graph.empty:
                problem.offer(_longest_path(graph, problem.gains, budget))
            problem.close("diagram")
            return


def _longest_path(graph: LayeredGraph, gains: np.ndarray, budget: Budget) -> np.ndarray:
    ahead, choices = np.array([-np.inf, 0]), []
    for point, table in zip(graph.order[::-1], graph.tables[::-1], strict=True):
        budget.check()
        if_zero, if_one = ahead[table[:, 0]], ahead[table[:, 1]] + gains[point]
        ahead = np.maximum(if_zero, if_one)
        choices.append(if_one > if_zero)
    word, state = np.empty(len(gains), np.uint8), 1
    for point, table, choice in zip(graph.order, graph.tables, choices[::-1], strict=True):
        word[point] = choice[state]
        state = table[state, word[point]]
    return word


def by_listing(problem: Problem, budget: Budget) -> Work:
    with contextlib.suppress(TooLarge):
        for batch in batches(problem.system, budget):
            if len(batch):
                words = unpack(batch, problem.system.length)
                problem.offer(words[np.einsum("wp,p->w", words, problem.gains).argmax()])
            yield tuning.BATCH_MILLISECONDS
        problem.close("listing")
