"""The minimum distance of a system. No method suits every code, so a portfolio of them narrows one bracket."""

from collections.abc import Collection
from contextlib import closing
from functools import partial
from itertools import chain

import numpy as np

from codedesign_solvers.core import Budget, Engine, EngineTable, System, TooLarge, Work, limb_count, throttled, unpack
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.information_sets import by_information_sets
from codedesign_solvers.distance.pairs import scan_pairs
from codedesign_solvers.distance.problem import Problem, Spread, pose, serially
from codedesign_solvers.distance.quotients import by_quotients
from codedesign_solvers.distance.trades import by_trades
from codedesign_solvers.distance.two_copies import by_two_copies
from codedesign_solvers.listing import choose_lister
from codedesign_solvers.structure import implied_parity

_NEVER = 1e20
"""The cost of an engine that should run only when it is named."""


def narrow(
    system: System,
    bracket: Bracket,
    budget: Budget,
    method: str = "auto",
    without: Collection[str] = (),
    spread: Spread = serially,
) -> Work:
    """Work until the bracket, which starts at 1, is closed. A named method gets no help from counting arguments."""
    problem = pose(system, bracket, budget, method == "auto", spread)
    if bracket.closed:
        return
    yield 0
    with closing(DISTANCE_SEARCHES.portfolio(problem, budget, method, without)) as slices:
        for cost in slices:
            if bracket.closed:
                return
            yield cost


def _by_listing(problem: Problem, budget: Budget) -> Work:
    """Compare all the words if they are few. If not, the first ones still give an upper bound."""
    found: list[np.ndarray] = []
    words, length = 0, len(problem.quotient.variable_of)
    try:
        lister = choose_lister(problem.system, budget)
    except TooLarge:
        return
    for rank, batch in chain.from_iterable(enumerate(lister.words(part, budget)) for part in range(lister.parts)):
        if len(batch):
            found.append(batch)
            words += len(batch)
            if len(batch) > 1:
                problem.offer(unpack(batch[:2], problem.system.length))
        if words * limb_count(length) > tuning.MOST_LISTED_LIMBS:
            return
        yield tuning.LISTING_SLICE_COST if rank else tuning.LISTING_PART_COST
    if words > 1:
        yield from scan_pairs(problem.quotient.lifted(np.concatenate(found)), length, problem.bracket)
    problem.bracket.exclude_all("listing every word")


def _short_linear(problem: Problem) -> bool:
    return problem.linear and problem.system.length <= tuning.SHORT_LINEAR_CODE


def _listing_cost(system: System) -> float:
    return 1e6 * (min(system.length**3 / 12_000, 2 * system.length) + (0 if system.exact else 20))


# The costs let an easy code finish before any costly set-up; the shares leave most of the time to the proofs.
DISTANCE_SEARCHES: EngineTable[Problem, Work] = EngineTable(
    "distance",
    Engine(
        "trades",
        "any constraints",
        by_trades,
        cost=lambda p: _NEVER if _short_linear(p) else 0,
    ),
    Engine(
        "information-sets",
        "constraints that are not all plain, some of which fix a parity",
        by_information_sets,
        applies=lambda p: (
            p.linear or (not p.system.plain and any(implied_parity(r) is not None for r in p.system.rows))
        ),
        cost=lambda p: 0 if _short_linear(p) else 5e6 * p.size_factor,
    ),
    Engine(
        "listing",
        "any constraints",
        _by_listing,
        cost=lambda p: _NEVER if p.linear else _listing_cost(p.system),
        share=1 / 2,
    ),
    Engine(
        "sat",
        "constraints whose clauses fit in memory",
        lambda p, budget: throttled(by_two_copies(p), factor=1 if p.system.plain else tuning.WIDE_SAT_DISCOUNT),
        applies=lambda p: p.suits_sat,
        cost=lambda p: _NEVER if p.linear else 5e7 * p.size_factor,
        share=1 / 16,
    ),
    Engine(
        "quotients",
        f"constraints on at most {tuning.SYMMETRIC_LENGTH:,} points",
        lambda p, budget: by_quotients(p, budget, partial(narrow, budget=budget, without=["quotients"])),
        applies=lambda p: p.system.length <= tuning.SYMMETRIC_LENGTH,
        cost=lambda p: _NEVER if p.linear else 5e7,
        share=1 / 4,
    ),
)
