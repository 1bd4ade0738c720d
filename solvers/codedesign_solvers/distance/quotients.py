"""Close pairs among the words that symmetries keep: an upper bound where no search finds a word unaided."""

import functools
from collections.abc import Callable, Generator
from contextlib import closing

import numpy as np

from codedesign_solvers.core import Budget, System, Work, interleave
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.problem import Problem
from codedesign_solvers.groups import IncidenceGraph, orbit_labels


def by_quotients(problem: Problem, budget: Budget, narrow: Callable[[System, Bracket], Work]) -> Work:
    """Offer close pairs among the words that symmetries keep, from the smallest quotient of a chain to the largest."""
    bracket, generators = problem.bracket, functools.cache(lambda system: IncidenceGraph(system, budget).generators())

    def descend(system: System, images: np.ndarray, random: np.random.Generator) -> Work:
        if (found := (yield from _fixed_words(system, generators(system), random))) is None:
            return
        smaller, images, own = found[0], found[1][images], Bracket()
        yield from descend(smaller, images, random)
        with closing(narrow(smaller, own)) as work:
            for cost in work:
                yield cost
                if bracket.upper is not None and own.lower * np.bincount(images).min() >= bracket.upper:
                    break
        if own.pair is not None:
            bracket.offer(own.pair[:, images])

    randoms = map(np.random.default_rng, range(tuning.QUOTIENT_CHAINS))
    yield from interleave([descend(*problem.quotient, random) for random in randoms])


def _fixed_words(
    system: System, generators: np.ndarray, random: np.random.Generator
) -> Generator[float, None, tuple[System, np.ndarray] | None]:
    """Return a smaller system and each point's image in it, such that `word[images]` lifts its words to this one's.

    Its points are the cycles of a symmetry that meet no constraint twice. In a net these are, say, the lines of an
    unused class, whose unions are words that no search finds unaided.
    """
    neighbours = {point for index in system.through[0] for point in system.rows[index].points}
    element = np.arange(system.length)
    for _ in range(tuning.ELEMENTS_TRIED if len(generators) and len(neighbours) < system.length else 0):
        for index in random.integers(len(generators), size=5):
            element = generators[index][element]
        cycle = [0]
        while element[cycle[-1]]:
            cycle.append(element[cycle[-1]])
        yield 0.02
        for stride in range(1, len(cycle)):
            if len(cycle) % stride or not neighbours.isdisjoint(cycle[stride::stride]):
                continue
            power = element
            for _ in range(stride - 1):
                power = element[power]
            images = np.unique(orbit_labels(power[None]), return_inverse=True)[1]
            yield 0.1 + len(system.rows) / 200
            if all(len(set(images[list(row.points)].tolist())) == len(row.points) for row in system.rows):
                return system.identified(images.tolist()), images
    return None
