"""Large neighbourhood search: keep a random part of the best word, and solve for the rest. It proves nothing."""

import numpy as np

from codedesign_solvers.core import Budget, Work
from codedesign_solvers.optimum.orbits import ends_within
from codedesign_solvers.optimum.passes import TreeSearch
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import FREE
from codedesign_solvers.optimum.tuning import NEIGHBOURHOOD_GROWTH, NEIGHBOURHOOD_STEPS


def by_neighbourhoods(problem: Problem, budget: Budget) -> Work:
    """Only points with the rare value are kept. The share that is freed grows while the searches end in time."""
    search, random, freed = TreeSearch(problem), np.random.default_rng(0), 0.3
    steps = NEIGHBOURHOOD_STEPS + 2.0 * len(problem.system.rows)
    while True:
        values = np.full(problem.system.length, FREE, np.int8)
        if problem.word is not None:
            values[(problem.word == problem.rare_value) & (random.random(len(values)) > freed)] = problem.rare_value
        ended = yield from ends_within(search.below(values), steps * search.step_milliseconds)
        freed = min(1.0, freed * NEIGHBOURHOOD_GROWTH) if ended else max(0.01, freed / NEIGHBOURHOOD_GROWTH)
        steps *= 2 if problem.word is None and not ended else 1
        yield 0.05
