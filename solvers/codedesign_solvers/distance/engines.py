"""The minimum distance of a system. No method suits every code, so a portfolio of them narrows one bracket."""

import functools
from collections.abc import Collection
from contextlib import closing
from itertools import chain
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import suits_sat
from codedesign_solvers.core import Budget, Engine, EngineTable, System, Work, interleave, unpack
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.pairs import scan_pairs
from codedesign_solvers.distance.trades import SYMMETRIC_LENGTH, by_trades, size_factor
from codedesign_solvers.distance.two_copies import by_two_copies
from codedesign_solvers.distance.witnesses import quotient, wander
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.listing import choose_lister
from codedesign_solvers.structure import Structure, find_structure, tightened

_MOST_LISTED_LIMBS = 2**21
_LISTING_SLICE_COST = 10.0
_LISTING_PART_COST = 0.5  # a small code's parts end early in their first slice
_QUOTIENT_CHAINS = 8


class _Problem(NamedTuple):
    structure: Structure
    bracket: Bracket

    @property
    def system(self) -> System:
        return self.structure.system


def narrow(
    system: System, bracket: Bracket, budget: Budget, method: str = "auto", without: Collection[str] = ()
) -> Work:
    """Work until the bracket, which starts at 1, is closed. A named method gets no help from counting arguments."""
    structure = find_structure(system, budget)
    if method == "auto" or system.contradictory:
        if (system := tightened(structure)) is not structure.system:
            if system.contradictory:
                bracket.exclude_all("counting the ones in two ways")
                return
            structure = find_structure(system, budget)
        bracket.even = bool(structure.partitions)
        if structure.bound > system.length:
            bracket.exclude_all(structure.reason)
            return
        bracket.exclude_below(structure.bound, structure.reason)
    yield 0
    with closing(DISTANCE_SEARCHES.portfolio(_Problem(structure, bracket), budget, method, without)) as slices:
        for cost in slices:
            if bracket.closed:
                return
            yield cost


def _by_listing(system: System, bracket: Bracket, budget: Budget) -> Work:
    """Compare all the words if they are few. If not, the first ones still give an upper bound."""
    found: list[np.ndarray] = []
    lister, limbs = choose_lister(system, budget), 0
    for rank, batch in chain.from_iterable(enumerate(lister.words(part, budget)) for part in range(lister.parts)):
        if len(batch):
            found.append(batch)
            limbs += batch.size
            if len(batch) > 1:
                bracket.offer(unpack(batch[:2], system.length))
        if limbs > _MOST_LISTED_LIMBS:
            return
        yield _LISTING_SLICE_COST if rank else _LISTING_PART_COST
    if sum(map(len, found)) > 1:
        yield from scan_pairs(np.concatenate(found), system.length, bracket)
    bracket.exclude_all("listing every word")


def _by_quotients(system: System, bracket: Bracket, budget: Budget) -> Work:
    """Offer close pairs among the words that symmetries keep, from the smallest quotient of a chain to the largest."""
    generators = functools.cache(lambda system: IncidenceGraph(system, budget).generators())

    def descend(system: System, images: np.ndarray, random: np.random.Generator) -> Work:
        if (found := (yield from quotient(system, generators(system), random))) is None:
            return
        smaller, images, own = found[0], found[1][images], Bracket()
        yield from descend(smaller, images, random)
        with closing(narrow(smaller, own, budget, without=["quotients"])) as work:
            for cost in work:
                yield cost
                if bracket.upper is not None and own.lower * np.bincount(images).min() >= bracket.upper:
                    break
        if own.pair is not None:
            bracket.offer(own.pair[:, images])

    chains = [
        descend(system, np.arange(system.length), np.random.default_rng(seed)) for seed in range(_QUOTIENT_CHAINS)
    ]
    yield from interleave(chains)


# The costs let an easy code finish before any costly set-up; the shares leave most of the time to the proofs.
DISTANCE_SEARCHES: EngineTable[_Problem, Work] = EngineTable(
    "distance",
    Engine("trades", "any constraints", lambda p, budget: by_trades(p.structure, p.bracket, budget)),
    Engine(
        "listing",
        "any constraints",
        lambda p, budget: _by_listing(p.system, p.bracket, budget),
        cost=lambda p: 1e6 * (min(p.system.length**3 / 12_000, 2 * p.system.length) + (0 if p.system.exact else 20)),
        share=1 / 2,
    ),
    Engine(
        "tabu",
        "any constraints",
        lambda p, budget: wander(p.system, p.bracket),
        cost=lambda p: 2e7 * size_factor(p.system),
        share=1 / 16,
    ),
    Engine(
        "sat",
        "constraints whose clauses fit in memory",
        lambda p, budget: by_two_copies(p.system, p.bracket),
        applies=lambda p: suits_sat(p.system),
        cost=lambda p: 5e7 * size_factor(p.system),
        share=1 / 16,
    ),
    Engine(
        "quotients",
        f"constraints on at most {SYMMETRIC_LENGTH:,} points",
        lambda p, budget: _by_quotients(p.system, p.bracket, budget),
        applies=lambda p: p.system.length <= SYMMETRIC_LENGTH,
        cost=lambda p: 5e7,
        share=1 / 4,
    ),
)
