"""List the trades of each size, up to symmetry."""

from collections.abc import Iterator
from contextlib import closing
from functools import cached_property

import numpy as np

from codedesign_solvers.core import Budget, System, Work, interleave
from codedesign_solvers.distance.bounds import Bracket
from codedesign_solvers.distance.extension import extend
from codedesign_solvers.distance.trade_kernel import FINISHED, FOUND, Layout, Walk, advance
from codedesign_solvers.groups import IncidenceGraph, orbit_labels
from codedesign_solvers.structure import Structure

_STEPS_A_MILLISECOND = 300_000
_STEPS_A_SLICE = 2 * _STEPS_A_MILLISECOND
_SYMMETRIC_DEPTH = 4  # deeper, finding a stabiliser costs more than it saves
SYMMETRIC_LENGTH = 1024  # past this, BLISS takes longer than the searches that it would shorten
_STABILISER_COST = 0.25
_PLAIN_MILLISECONDS = 2.0  # an easier search is over before the group could be found

Step = tuple[float, np.ndarray | None]
"""The nominal milliseconds spent, and the moves of a trade if one was found."""


class TradeSearch:
    """Searches that share their set-up and their stabilisers. `families` are lists of disjoint constraints."""

    def __init__(self, system: System, families: list[list[int]], budget: Budget) -> None:
        self._system, self._budget = system, budget
        count = len(system.constraints)
        family_of, member = np.full(count, len(families)), np.full((len(families), system.length), count)
        for number, family in enumerate(families):
            family_of[family] = number
            for index in family:
                member[number, list(system.constraints[index].points)] = index
        capacity = np.minimum(system.high, np.diff(system.constraint_points.starts) - system.low)
        slack = system.high - system.low
        self._layout = Layout(*system.constraint_points, *system.point_constraints, slack, capacity, family_of, member)
        self._orbits: dict[bytes, np.ndarray | None] = {}
        self.used_symmetry = False

    def trades(self, size: int) -> Iterator[Step]:
        """If the minimum distance is `size`, the difference of some closest pair is among the trades yielded."""
        nothing_blocked = np.zeros(2 * self._system.length, np.int64)
        if not self.used_symmetry:
            spent = 0.0
            for step in self._plain([], nothing_blocked, size):
                yield step
                spent += step[0] + (step[1] is not None)
                if spent > _PLAIN_MILLISECONDS and self._has_symmetry:
                    break
            else:
                return
        self.used_symmetry = True
        yield from self._symmetric([], nothing_blocked, size)

    @cached_property
    def _graph(self) -> IncidenceGraph:
        return IncidenceGraph(self._system)

    @cached_property
    def _has_symmetry(self) -> bool:
        """Only this first question is held to the budget, which takes a worker process; stabilisers are easier."""
        return self._system.length <= SYMMETRIC_LENGTH and IncidenceGraph(self._system, self._budget).order() > 1

    def _orbits_keeping(self, colours: np.ndarray) -> np.ndarray | None:
        key = colours.tobytes()
        if key not in self._orbits:
            generators = self._graph.generators(colours)
            self._orbits[key] = orbit_labels(generators) if len(generators) else None
        return self._orbits[key]

    def _symmetric(self, made: list[int], blocked: np.ndarray, size: int) -> Iterator[Step]:
        """Branch on one move of each orbit of the group that keeps the moves made and the moves blocked.

        A trade with another move of that orbit has an image with this one, so later branches block the whole orbit.
        """
        colours = blocked[0::2] + 2 * blocked[1::2]
        colours[[move >> 1 for move in made]] = [4 + (move & 1) for move in made]
        orbits = self._orbits_keeping(colours) if len(made) < min(_SYMMETRIC_DEPTH, size) else None
        yield _STABILISER_COST, None
        if orbits is None:
            yield from self._plain(made, blocked, size)
            return
        blocked = blocked.copy()
        for move in self._branches(made, blocked, size):
            if not blocked[move]:
                yield from self._symmetric([*made, move], blocked, size)
                blocked.reshape(-1, 2)[orbits == orbits[move >> 1], move & 1 if made else slice(None)] = 1

    def _branches(self, made: list[int], blocked: np.ndarray, size: int) -> list[int]:
        walk = self._start(made, blocked, size)
        for depth in range(len(made)):
            advance(self._layout, walk, np.array(made, np.int64), size, 1)
            if walk.depth[0] <= depth:
                return []
        return walk.stack[walk.starts[len(made)] : walk.starts[len(made) + 1]].tolist()

    def _plain(self, made: list[int], blocked: np.ndarray, size: int) -> Iterator[Step]:
        walk, forced = self._start(made, blocked, size), np.array(made, np.int64)
        while True:
            status, left = advance(self._layout, walk, forced, size, _STEPS_A_SLICE)
            cost = 0.02 + (_STEPS_A_SLICE - left) / _STEPS_A_MILLISECOND
            yield cost, walk.stack[walk.cursors[:size]] if status == FOUND else None
            if status == FINISHED:
                return
            if walk.starts[walk.depth[0] + 1] + 2 * len(blocked) > len(walk.stack):
                walk = walk._replace(stack=np.tile(walk.stack, 2))

    def _start(self, made: list[int], blocked: np.ndarray, size: int) -> Walk:
        first = made[:1] or np.arange(0, len(blocked), 2)
        stack, starts = np.zeros(4 * len(blocked), np.int64), np.zeros(size + 2, np.int64)
        stack[: len(first)], starts[1] = first, len(first)
        owed = np.repeat(np.append(-self._layout.slack, 0), 2).reshape(-1, 2)
        family_owed = np.zeros((len(self._layout.member) + 1, 2), np.int64)
        depth, cursors = np.zeros(1, np.int64), np.zeros(size + 1, np.int64)
        return Walk(depth, stack, starts, cursors, blocked.copy(), np.zeros_like(owed), owed, family_owed)


def size_factor(system: System) -> float:
    """Return how much longer set-up takes than on a small code."""
    return 1 + len(system.constraint_points.items) / 1000


def by_trades(structure: Structure, bracket: Bracket, budget: Budget) -> Work:
    """Exclude one size after another. The search goes on while trades wait, as a later one may extend at once."""
    system, unfit = structure.system, False
    search = TradeSearch(system, structure.families, budget)

    def find(size: int, waiting: list[Work]) -> Work:
        nonlocal unfit
        for cost, moves in search.trades(size):
            if moves is not None:
                waiting.insert(0, extend(system, moves, bracket))
                unfit = True
                cost += (len(waiting) - 1) ** 2 * size_factor(system)  # or a flood of trades would starve each other
            yield cost

    while (size := bracket.lower) <= system.length:
        works: list[Work] = []
        works.append(find(size, works))
        with closing(interleave(works)) as slices:
            for cost in slices:
                yield cost
                if bracket.lower > size:
                    break
        reason = f"an exhaustive search of smaller trades{', up to symmetry' if search.used_symmetry else ''}"
        bracket.exclude_below(size + 1, reason + (", and SAT on those that fit no word" if unfit else ""))
        yield 0
    bracket.exclude_all("an exhaustive search of the trades, and SAT on those that fit no word")
