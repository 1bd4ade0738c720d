"""A long search for a distance: its parts side by side, and what it has proved in a journal."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, NamedTuple

from codedesign.codes.code import ConstraintCode
from codedesign.codes.display import bit_string
from codedesign.support.arguments import bit_rows
from codedesign.support.errors import InvalidInput
from codedesign.support.journal import Journal
from codedesign.support.parallel import run_parts
from codedesign_solvers.core import Budget, Work, fingerprint
from codedesign_solvers.distance import Bracket

_CLUSTER_WIDTH = 32
"""The workers that an executor is taken to have, in sharing this thread's time with the searches that stay here."""


class DistanceJob(NamedTuple):
    journal: Journal
    workers: int
    executor: Executor | None
    budget: Budget

    def spread(
        self, task: str, work: Callable[[Any], Any], parts: Sequence[Any]
    ) -> Generator[tuple[float, Any], None, None]:
        """Yield the share of each part's time that was waited for, and its result. A stored part takes none."""
        keys = [f"{task}/{fingerprint(repr(tuple(part)))[:32]}" for part in parts]
        missing = [part for part, key in zip(parts, keys, strict=True) if key not in self.journal.done]
        share = 1 / (self.workers if self.executor is None else _CLUSTER_WIDTH)
        results = run_parts(work, missing, workers=self.workers, executor=self.executor, budget=self.budget)
        with closing(results):
            for key in keys:
                if key in self.journal.done:
                    yield 0, self.journal.done[key]
                else:
                    self.journal.record(key, result := next(results))
                    yield share, result

    def resumed(self, work: Work, code: ConstraintCode, bracket: Bracket) -> Work:
        """Start a search from the bounds that the journal holds, and record each better one."""
        for key, value in self.journal.done.items():
            kind, _, bound = key.partition("/")
            if kind == "upper":
                pair = bit_rows("word", value, code.length)
                if len(pair) != 2 or value[0] == value[1] or not code.contains(pair).all():
                    raise InvalidInput("the journal holds a pair that is not two codewords; choose another path")
                bracket.offer(pair)
            elif kind == "lower":
                bracket.exclude_all(value) if bound == "all" else bracket.exclude_below(int(bound), value)
        recorded = set(self.journal.done)
        with closing(work):
            while True:
                cost = None if bracket.closed else next(work, None)
                if bracket.pair is not None and (key := f"upper/{bracket.upper}") not in recorded:
                    recorded.add(key)
                    self.journal.record(key, [bit_string(word) for word in bracket.pair])
                if (key := f"lower/{'all' if bracket.no_pair else bracket.lower}") not in recorded:
                    recorded.add(key)
                    self.journal.record(key, bracket.reason)
                if cost is None:
                    return
                yield cost
