"""The table of engines that every job with several methods has, and the one chooser.

Costs are nominal nanoseconds, reckoned from steps and never from the clock, so each run makes the same choice.
"""

import heapq
import logging
import math
import reprlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from codedesign_solvers.core.budget import Budget
from codedesign_solvers.core.errors import InvalidInput, TooLarge
from codedesign_solvers.core.portfolio import Work, throttled

Problem = TypeVar("Problem")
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
class Engine(Generic[Problem, Answer]):
    name: str
    takes: str
    """In words, what it applies to."""
    run: Callable[[Problem, Budget], Answer]
    """Raises `TooLarge` to give up, or `Postponed` to be asked again when it is the cheapest."""
    applies: Callable[[Problem], Any] = lambda problem: True
    cost: Callable[[Problem], float] = lambda problem: 0
    """A quick guess, erring low. Infinity makes the engine a last resort."""
    decisive: bool = False
    """Whether the others have no chance where this one gives up."""
    share: float = 1
    """Its weight in a portfolio."""


class EngineTable(Generic[Problem, Answer]):
    """The engines of one job. Of two that cost the same, the earlier is preferred."""

    def __init__(self, job: str, *engines: Engine[Problem, Answer]) -> None:
        self.job, self.engines = job, {engine.name: engine for engine in engines}

    def checked(self, method: Any) -> str:
        if not isinstance(method, str) or (method != "auto" and method not in self.engines):
            raise InvalidInput(f"method must be one of auto, {', '.join(self.engines)}, not {reprlib.repr(method)}")
        return method

    def candidates(self, problem: Problem, method: str = "auto") -> list[Engine[Problem, Answer]]:
        if self.checked(method) == "auto":
            return [engine for engine in self.engines.values() if engine.applies(problem)]
        if not self.engines[method].applies(problem):
            raise InvalidInput(f'the method "{method}" does not apply here: it takes {self.engines[method].takes}')
        return [self.engines[method]]

    def choose(
        self, problem: Problem, budget: Budget, method: str = "auto", without: Collection[str] = ()
    ) -> tuple[str, Answer]:
        """Return the name and the answer of the cheapest engine that succeeds.

        Each may spend what the next cheapest is thought to cost. The last one left has no such limit.
        """
        engines = [engine for engine in self.candidates(problem, method) if engine.name not in without]
        queue = sorted((engine.cost(problem), row) for row, engine in enumerate(engines))
        refusal, gave_way = TooLarge("no method applies"), {}
        while queue:
            budget.check()
            _, row = heapq.heappop(queue)
            engine = engines[row]
            try:
                answer = engine.run(problem, budget.allowing(nanoseconds=queue[0][0] if queue else math.inf))
            except Postponed as postponed:
                heapq.heappush(queue, (postponed.cost, row))
                gave_way[engine.name] = f"would take {postponed.cost / 1e9:.2g} s or more"
            except TooLarge as error:
                if engine.decisive:
                    raise
                refusal, gave_way[engine.name] = error, f"gave up, since {error}"
            else:
                if log.isEnabledFor(logging.INFO):
                    why = f"the cheapest of {', '.join(each.name for each in engines)}"
                    why = "as asked" if method != "auto" else why if len(engines) > 1 else "the only one that applies"
                    others = "".join(f"; {name} {how}" for name, how in gave_way.items() if name != engine.name)
                    log.info("%s by %s, %s%s", self.job, engine.name, why, others)
                return engine.name, answer
        raise refusal

    def portfolio(self: "EngineTable[Problem, Work]", problem: Problem, budget: Budget, method: str) -> list[Work]:
        """Return searches to `interleave`. Each starts once the others have spent what it is thought to cost."""
        engines = self.candidates(problem, method)
        log.info("%s by %s", self.job, ", ".join(engine.name for engine in engines))
        alone = len(engines) == 1
        return [
            throttled(each.run(problem, budget), delay=0 if alone else each.cost(problem) / 1e6, factor=1 / each.share)
            for each in engines
        ]
