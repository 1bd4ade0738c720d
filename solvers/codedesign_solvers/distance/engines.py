"""The minimum distance of a system. No method suits every code, so several take turns at narrowing one bracket."""

import functools
from collections.abc import Iterator
from contextlib import closing
from itertools import chain

import numpy as np

from codedesign_solvers.backends import decide, suits_sat
from codedesign_solvers.core import Budget, System, Work, interleave, throttled, unpack
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.extension import extend
from codedesign_solvers.distance.pairs import scan_pairs
from codedesign_solvers.distance.trades import SYMMETRIC_LENGTH, TradeSearch
from codedesign_solvers.distance.witnesses import quotient, wander
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.listing import choose_lister
from codedesign_solvers.structure import Structure, find_structure, tightened

_MOST_LISTED_LIMBS = 2**21
_LISTING_SLICE_COST = 10.0
_LISTING_PART_COST = 0.5  # a small code's parts end early in their first slice
_QUOTIENT_CHAINS = 8


def narrow(system: System, bracket: Bracket, budget: Budget, *, with_quotients: bool = True) -> Work:
    """Work until the bracket, which starts at 1, is closed."""
    structure = find_structure(system, budget)
    if (system := tightened(structure)) is not structure.system:
        if system.contradictory:
            bracket.exclude_all("counting the ones in two ways")
            return
        structure = find_structure(system, budget)
    system, bracket.even = structure.system, bool(structure.partitions)
    if structure.bound > system.length:
        bracket.exclude_all(structure.reason)
        return
    bracket.exclude_below(structure.bound, structure.reason)
    yield 0
    # The delays let an easy code finish before any costly set-up; the factors leave most of the time to the proofs.
    scale = _scale(system)
    listing_delay = min(system.length**3 / 12_000, 2 * system.length) + (0 if system.exact else 20)
    works = [
        _by_trades(structure, bracket, budget),
        throttled(_by_listing(system, bracket, budget), delay=listing_delay, factor=2),
        throttled(wander(system, bracket), delay=20 * scale, factor=16),
    ]
    if suits_sat(system):
        works.append(throttled(_by_two_copies(system, bracket), delay=50 * scale, factor=16))
    if with_quotients and system.length <= SYMMETRIC_LENGTH:
        works.append(throttled(_by_quotients(system, bracket, budget), delay=50, factor=4))
    with closing(interleave(works)) as turns:
        for cost in turns:
            if bracket.closed:
                return
            yield cost


def _scale(system: System) -> float:
    return 1 + len(system.constraint_points.items) / 1000


def _by_trades(structure: Structure, bracket: Bracket, budget: Budget) -> Work:
    """Exclude one size after another. The search goes on while trades wait, as a later one may extend at once."""
    system, unfit = structure.system, False
    search = TradeSearch(system, structure.families, budget)

    def find(size: int, waiting: list[Work]) -> Work:
        nonlocal unfit
        for cost, moves in search.trades(size):
            if moves is not None:
                waiting.insert(0, extend(system, moves, bracket))
                unfit = True
                cost += (len(waiting) - 1) ** 2 * _scale(system)  # or a flood of trades would starve each other
            yield cost

    while (size := bracket.lower) <= system.length:
        works: list[Work] = []
        works.append(find(size, works))
        with closing(interleave(works)) as turns:
            for cost in turns:
                yield cost
                if bracket.lower > size:
                    break
        reason = f"an exhaustive search of smaller trades{', up to symmetry' if search.used_symmetry else ''}"
        bracket.exclude_below(size + 1, reason + (", and SAT on those that fit no word" if unfit else ""))
        yield 0
    bracket.exclude_all("an exhaustive search of the trades, and SAT on those that fit no word")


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


def _by_two_copies(system: System, bracket: Bracket) -> Work:
    """Bisect with SAT on two copies of the system. Slow on designs, but it learns what irregular constraints force."""
    length = system.length

    def requirements(most: int) -> Iterator[tuple[list[int], int, int]]:
        for points, low, high in system.constraints:
            for first in 1, 1 + length:
                yield [first + point for point in points], low, high
        for x in range(1, length + 1):
            y, change = x + length, x + 2 * length
            for clause in [-x, y, change], [x, -y, change], [x, y, -change], [-x, -y, -change]:
                yield clause, 1, 3
        yield list(range(2 * length + 1, 3 * length + 1)), 1, most

    while True:
        most = length if bracket.upper is None else min((bracket.lower + bracket.upper) // 2, 2 * bracket.lower)
        values = yield from decide(3 * length, requirements(most))
        if values is not None:
            bracket.offer(values[: 2 * length].reshape(2, length))
        elif most == length:
            bracket.exclude_all("SAT on two copies of the constraints")
        else:
            bracket.exclude_below(most + 1, "SAT on two copies of the constraints")
        yield 1


def _by_quotients(system: System, bracket: Bracket, budget: Budget) -> Work:
    """Offer close pairs among the words that symmetries keep, from the smallest quotient of a chain to the largest."""
    generators = functools.cache(lambda system: IncidenceGraph(system, budget).generators())

    def descend(system: System, images: np.ndarray, random: np.random.Generator) -> Work:
        if (found := (yield from quotient(system, generators(system), random))) is None:
            return
        smaller, images, own = found[0], found[1][images], Bracket()
        yield from descend(smaller, images, random)
        with closing(narrow(smaller, own, budget, with_quotients=False)) as work:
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
