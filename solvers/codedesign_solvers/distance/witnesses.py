"""Close pairs without proof, so that a search which runs out of time still has an upper bound."""

from collections.abc import Generator

import numpy as np

from codedesign_solvers.core import System, Work
from codedesign_solvers.distance.problem import Problem
from codedesign_solvers.distance.tabu import random_word, repair
from codedesign_solvers.distance.tuning import ELEMENTS_TRIED, SLICES_A_REPAIR
from codedesign_solvers.groups import orbit_labels


def by_tabu(problem: Problem) -> Work:
    """Find a word; then keep flipping one point and repairing the rest, which leads to a word nearby."""
    system, random = problem.system, np.random.default_rng(0)
    word = yield from repair(system, system.allowed, random_word(system, random), np.zeros(0, np.int64), random)
    while True:
        start, held = word.copy(), random.integers(system.length, size=1)
        start[held] ^= 1
        search = repair(system, system.allowed, start, held, random)
        try:
            for _ in range(SLICES_A_REPAIR + system.length // 16):
                yield next(search)
        except StopIteration as finished:
            problem.offer(np.array([word, finished.value]))
            word = finished.value
        yield 0.1


def fixed_words(
    system: System, generators: np.ndarray, random: np.random.Generator
) -> Generator[float, None, tuple[System, np.ndarray] | None]:
    """Return a smaller system and each point's image in it, such that `word[images]` lifts its words to this one's.

    Its points are the cycles of a symmetry that meet no constraint twice. In a net these are, say, the lines of an
    unused class, whose unions are words that no search finds unaided.
    """
    neighbours = {point for index in system.through[0] for point in system.rows[index].points}
    element = np.arange(system.length)
    for _ in range(ELEMENTS_TRIED if len(generators) and len(neighbours) < system.length else 0):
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
