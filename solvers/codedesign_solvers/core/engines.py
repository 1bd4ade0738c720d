"""The table of engines that every job with several methods has, and the one chooser.

Costs are nominal nanoseconds, reckoned from steps and never from the clock, so each run makes the same choice.
"""

import heapq
import itertools
import logging
import math
import reprlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from codedesign_solvers.core.budget import Budget
from codedesign_solvers.core.portfolio import Work, interleave, throttled
from codedesign_solvers.errors import InvalidInput, TooLarge

Question = TypeVar("Question")
Answer = TypeVar("Answer")

log = logging.getLogger("codedesign")


class Postponed(Exception):
    """Raised by an engine that finds it would cost more than its budget's `nanoseconds`."""

    def __init__(self, cost: float) -> None:
        self.cost = cost


def require(cost: float, budget: Budget) -> None:
    """Give way to the other engines, unless none of them is cheaper than this."""
    if cost > budget.limit("nanoseconds"):
        raise Postponed(cost)


@dataclass(frozen=True)
class Engine(Generic[Question, Answer]):
    name: str
    takes: str
    """In words, what it applies to."""
    run: Callable[[Question, Budget], Answer]
    """Raises `TooLarge` to give up, or `Postponed` to be asked again when it is the cheapest."""
    applies: Callable[[Question], Any] = lambda problem: True
    cost: Callable[[Question], float] = lambda problem: 0
    """A quick guess, erring low. Infinity makes the engine a last resort."""
    decisive: bool = False
    """Whether the others have no chance where this one gives up."""
    share: float = 1
    """Its weight in a portfolio."""


class EngineTable(Generic[Question, Answer]):
    """The engines of one job. Of two that cost the same, the earlier is preferred."""

    def __init__(self, job: str, *engines: Engine[Question, Answer]) -> None:
        self.job, self.engines = job, {engine.name: engine for engine in engines}

    def checked(self, method: Any) -> str:
        if not isinstance(method, str) or (method != "auto" and method not in self.engines):
            raise InvalidInput(f"method must be one of auto, {', '.join(self.engines)}, not {reprlib.repr(method)}")
        return method

    def candidates(self, problem: Question, method: str = "auto") -> Iterator[Engine[Question, Answer]]:
        for engine in self.engines.values() if self.checked(method) == "auto" else [self.engines[method]]:
            if engine.applies(problem):
                yield engine
            elif method != "auto":
                raise InvalidInput(f'the method "{method}" does not apply here: it takes {engine.takes}')

    def choose(
        self,
        problem: Question,
        budget: Budget,
        method: str = "auto",
        *,
        without: Collection[str] = (),
        at_most: float = math.inf,
    ) -> tuple[str, Answer]:
        """Return the name and the answer of the cheapest engine that succeeds at a cost of `at_most`.

        Each may spend what the next cheapest is thought to cost, and the last one left has no such limit. An engine
        that claims to cost nothing is tried before the later rows are looked at.
        """
        waiting = (engine for engine in self.candidates(problem, method) if engine.name not in without)
        queue: list[tuple[float, int, Engine[Question, Answer]]] = []
        rows, refusal, gave_way = itertools.count(), TooLarge("no method is in reach"), {}
        while True:
            budget.check()
            for engine in waiting:
                heapq.heappush(queue, (engine.cost(problem), next(rows), engine))
                if not queue[0][0] and method == "auto":
                    break
            if not queue or queue[0][0] > at_most:
                raise refusal
            cost, row, engine = heapq.heappop(queue)
            allowance = 0 if not cost and method == "auto" else queue[0][0] if queue else math.inf
            try:
                answer = engine.run(problem, budget.allowing(nanoseconds=min(allowance, at_most)))
            except Postponed as postponed:
                heapq.heappush(queue, (postponed.cost, row, engine))
                gave_way[engine.name] = f"needs over {postponed.cost / 1e9:.2g} s" if postponed.cost < math.inf else ""
            except TooLarge as error:
                if engine.decisive and not without:
                    raise
                refusal, gave_way[engine.name] = error, f"gave up, since {error}"
            else:
                why = "as asked" if method != "auto" else f"the cheapest method for {engine.takes}"
                others = (f"; {name} {how}" for name, how in gave_way.items() if how and name != engine.name)
                log.info("%s by %s, %s%s", self.job, engine.name, why, "".join(others))
                return engine.name, answer

    def portfolio(
        self: "EngineTable[Question, Work]", problem: Question, budget: Budget, method: str, without: Collection[str]
    ) -> Work:
        """Interleave the engines. Each starts once the others have spent what it is thought to cost."""
        engines = [engine for engine in self.candidates(problem, method) if engine.name not in without]
        if not without:
            why = "interleaved, since any of them may end first" if method == "auto" else "as asked"
            log.info("%s by %s, %s", self.job, ", ".join(engine.name for engine in engines), why)
        delays = [engine.cost(problem) / 1e6 if method == "auto" else 0 for engine in engines]
        starts = zip(engines, delays, strict=True)
        return interleave([throttled(e.run(problem, budget), delay=delay, factor=1 / e.share) for e, delay in starts])
