"""Words of a whole system, put together from those of its components."""

from collections.abc import Collection

import numpy as np

from codedesign_solvers.core import Budget, System, progress
from codedesign_solvers.ranking import FreeRanking, Ranking, parts_of
from codedesign_solvers.sampling.engines import SAMPLERS, WEIGHTED, Request
from codedesign_solvers.sampling.exact import RankSampler
from codedesign_solvers.sampling.source import Draw, Source


class ProductSampler:
    """Draws from `parts`: the source of each different component, with a row of points for each of its copies."""

    def __init__(self, parts: list[tuple[Source, np.ndarray]], methods: Collection[str] = ()) -> None:
        self._parts, self.length = parts, sum(places.size for _, places in parts)
        self.method = ", ".join(name for name in SAMPLERS.engines if name in methods) or "ranking"
        self.exact = all(source.exact for source, _ in parts)
        self.nanoseconds = sum(source.nanoseconds * len(places) for source, places in parts)

    def draw(self, count: int, random: np.random.Generator, budget: Budget) -> Draw:
        words, weights = np.empty((count, self.length), np.uint8), None if self.exact else np.ones(count)
        with progress("Sampling", count * self.length) as advance:
            for source, places in self._parts:
                copies, size = places.shape
                whole = size == self.length
                pieces, filled = words if whole else np.empty((count * copies, size), np.uint8), 0
                while filled < len(pieces):
                    drawn = source.draw(len(pieces) - filled, random, budget)
                    pieces[filled : filled + len(drawn.words)] = drawn.words
                    if weights is not None and drawn.weights is not None and (drawn.weights > 1).any():
                        np.multiply.at(weights, (filled + np.arange(len(drawn.words))) // copies, drawn.weights)
                    filled += len(drawn.words)
                    advance(drawn.words.size)
                if not whole:
                    words[:, places.ravel()] = pieces.reshape(count, places.size)
        return Draw(words, weights)


def ranking_sampler(ranking: Ranking) -> ProductSampler:
    return ProductSampler([(RankSampler(ranking), np.arange(ranking.length)[None])])


def system_sampler(
    system: System, method: str, budget: Budget, *, exact: bool, clusters_matter: bool
) -> ProductSampler:
    """Choose an engine for each different component. If `exact`, the weighted ones are left out."""
    components, free = parts_of(system, budget)
    copies: dict[System, list[list[int]]] = {}
    for points, component in components:
        copies.setdefault(component, []).append(points)
    parts, methods = [], set()
    for component, places in copies.items():
        name, source = SAMPLERS.choose(Request(component, clusters_matter), budget, method, without=WEIGHTED * exact)
        parts.append((source, np.array(places)))
        methods.add(name)
    if free:
        parts.append((RankSampler(FreeRanking(len(free))), np.array([free])))
    return ProductSampler(parts, methods)
