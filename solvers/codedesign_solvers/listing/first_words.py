"""Some of the solutions, where listing them all may never end."""

import contextlib
import math
from collections.abc import Iterator
from itertools import cycle, product, repeat

import numpy as np

from codedesign_solvers.backends import suits_sat
from codedesign_solvers.core import Budget, System, TooLarge, pack
from codedesign_solvers.estimation import ParticleFilter
from codedesign_solvers.listing import tuning
from codedesign_solvers.listing.by_sat import SatLister
from codedesign_solvers.listing.engines import batches
from codedesign_solvers.listing.problem import Problem
from codedesign_solvers.structure import quotient, split


def eager_batches(system: System, budget: Budget) -> Iterator[np.ndarray]:
    """Yield all solutions like `batches`, but if few come, add a pruned lattice search, sampling and SAT."""
    searched, given, words = batches(system, budget), [], 0
    for batch in searched:
        yield batch
        given.append(batch)
        words += len(batch)
        if words > tuning.ENOUGH_WORDS:
            yield from searched
        elif len(given) > tuning.PATIENCE_SLICES:
            yield from _round_robin([*_other_sources(system, budget), searched], np.concatenate(given))
            return


def _other_sources(system: System, budget: Budget) -> list[Iterator[np.ndarray]]:
    reduced = quotient(system)
    problem, sources = Problem(reduced.system, budget), []
    if problem.best_search == "lattice":
        with contextlib.suppress(TooLarge):
            sources.append(problem.lattice(math.inf).likeliest_first(budget))
    if not (sources and problem.system.weighted):  # neither of these has a chance against weighted equations
        sources += [_sampled(problem.system, budget)]
        sources += [SatLister(problem.system).words(0, budget)] if suits_sat(problem.system) else []
    return [map(reduced.lifted, source) for source in sources]


def _sampled(system: System, budget: Budget) -> Iterator[np.ndarray]:
    """Yield random solutions without end, the same ones on every run."""
    parts, random = split(system, budget), np.random.default_rng(0)
    if parts is None:
        return
    try:
        filters = [(points, ParticleFilter(component, budget)) for points, component in parts.components]
    except TooLarge:  # ending would say that there are no more
        yield from repeat(pack(np.empty((0, system.length), np.uint8)))
    particles = tuning.FIRST_PARTICLES
    while True:
        words = random.integers(0, 2, (max(1, tuning.POINTS_A_DRAW // system.length), system.length), np.uint8)
        for row, (points, each) in product(range(len(words)), filters):
            word = each.run(particles, random, budget).word
            if word is None:
                words, particles = words[:row], min(2 * particles, tuning.MOST_PARTICLES)
                break
            words[row, points] = word
        yield pack(words)


def _round_robin(sources: list[Iterator[np.ndarray]], given: np.ndarray) -> Iterator[np.ndarray]:
    """Yield what is new from each source in turn. When one ends, it has given everything."""
    seen = {word.tobytes() for word in given}
    for source in cycle(sources):
        if (batch := next(source, None)) is None:
            return
        fresh = batch[[word.tobytes() not in seen for word in batch]]
        seen.update(word.tobytes() for word in fresh)
        yield fresh
