"""The table of engines that sample one component."""

from dataclasses import dataclass
from functools import cached_property

from codedesign_solvers.core import UNLIMITED, Budget, Engine, EngineTable, Postponed, System, TooLarge
from codedesign_solvers.ranking import number_system
from codedesign_solvers.sampling.exact import RankSampler, RejectionSampler
from codedesign_solvers.sampling.rows import plane_array, row_sampler
from codedesign_solvers.sampling.source import Source
from codedesign_solvers.sampling.tuning import LISTING_NANOSECONDS, QUICK_NANOSECONDS
from codedesign_solvers.sampling.weighted import ParticleSampler
from codedesign_solvers.structure import Grid

WEIGHTED = ("rows", "particles")


@dataclass
class Request:
    component: System
    clusters_matter: bool
    """Whether to refuse a sampler that may miss whole clusters of words."""

    @cached_property
    def grid(self) -> Grid | None:
        return plane_array(self.component, UNLIMITED)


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
    return RejectionSampler(request.component, budget)


SAMPLERS = EngineTable[Request, Source](
    "sampling",
    Engine("ranking", "any code", _by_ranking),
    Engine("rows", "plain two-dimensional arrays", _by_rows, lambda request: request.grid, lambda _: QUICK_NANOSECONDS),
    Engine("particles", "any code", _by_particles, cost=lambda _: QUICK_NANOSECONDS),
    Engine("rejection", "any code", _by_rejection, cost=lambda _: LISTING_NANOSECONDS),
)
