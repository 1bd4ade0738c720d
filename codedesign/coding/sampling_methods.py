"""The table of samplers, and a code's components drawn with them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.numbering import number_system, number_words, parts_of
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget, Engine, EngineTable, Postponed, System, progress
from codedesign_solvers.ranking import FreeRanking
from codedesign_solvers.sampling import (
    LISTING_NANOSECONDS,
    QUICK_NANOSECONDS,
    Draw,
    ParticleSampler,
    RankSampler,
    RejectionSampler,
    Source,
    relaxed,
    row_sampler,
)
from codedesign_solvers.structure import Grid, find_array

WEIGHTED = ("rows", "particles")


@dataclass
class Request:
    component: System
    clusters_matter: bool
    """Whether to refuse a sampler that may miss whole clusters of words."""

    @cached_property
    def grid(self) -> Grid | None:
        return find_array(self.component) if len(self.component.through[0]) == 2 else None


def _by_ranking(request: Request, budget: Budget) -> Source:
    quick = budget.limit("nanoseconds") < LISTING_NANOSECONDS
    try:
        return RankSampler(number_system(request.component, budget, quick=quick))
    except TooLarge:
        if quick:
            raise Postponed(LISTING_NANOSECONDS) from None
        raise


def _by_rows(request: Request, budget: Budget) -> Source:
    assert request.grid
    return row_sampler(request.component, request.grid, budget)


def _by_particles(request: Request, budget: Budget) -> Source:
    sampler = ParticleSampler(request.component, budget)
    if sampler.glassy and request.clusters_matter:
        raise TooLarge("its words lie in so many clusters that particles may miss most of them")
    return sampler


def _by_rejection(request: Request, budget: Budget) -> Source:
    return RejectionSampler(request.component, number_system(relaxed(request.component), budget, quick=True), budget)


SAMPLERS = EngineTable[Request, Source](
    "sampling",
    Engine("ranking", "any code", _by_ranking),
    Engine("rows", "two-dimensional arrays", _by_rows, lambda request: request.grid, lambda _: QUICK_NANOSECONDS),
    Engine("particles", "any code", _by_particles, cost=lambda _: QUICK_NANOSECONDS),
    Engine("rejection", "any code", _by_rejection, cost=lambda _: LISTING_NANOSECONDS),
)


class CodeSampler:
    """Independent words of a whole code. Unless `exact` is asked for, some may have a weight above 1."""

    def __init__(
        self,
        code: ConstraintCode | Codebook,
        method: str,
        budget: Budget,
        *,
        exact: bool,
        clusters_matter: bool = False,
    ) -> None:
        if SAMPLERS.checked(method) in WEIGHTED and exact:
            raise InvalidInput(f'the method "{method}" is not exact; choose another, or do not insist on exact words')
        self.length = code.length
        self._parts: list[tuple[Source, np.ndarray]] = []
        """Each different component's sampler, and a row of points for each of its copies."""
        methods = set()
        if isinstance(code, Codebook):
            if method not in ("auto", "ranking"):
                raise InvalidInput(f'a list of words is sampled by "ranking", not by "{method}"')
            self._parts.append((RankSampler(number_words(code, budget)), np.arange(code.length)[None]))
        else:
            components, free = parts_of(code.system)
            copies: dict[System, list[list[int]]] = {}
            for points, component in components:
                copies.setdefault(component, []).append(points)
            for component, places in copies.items():
                name, source = SAMPLERS.choose(
                    Request(component, clusters_matter), budget, method, without=WEIGHTED * exact
                )
                self._parts.append((source, np.array(places)))
                methods.add(name)
            if free:
                self._parts.append((RankSampler(FreeRanking(len(free))), np.array([free])))
        self.method = ", ".join(name for name in SAMPLERS.engines if name in methods) or "ranking"
        self.exact = all(source.exact for source, _ in self._parts)
        self.nanoseconds = sum(source.nanoseconds * len(places) for source, places in self._parts)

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
