"""Measure a search's candidates side by side, and end on time even if a cluster does not answer."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from itertools import tee

from codedesign.support.errors import OutOfTime
from codedesign.support.parallel import Part, Result, run_parts
from codedesign_solvers.core import Budget


def measure_all(
    work: Callable[[Part], Result],
    parts: Iterable[Part],
    budget: Budget,
    workers: int | None,
    executor: Executor | None,
) -> Generator[Result, None, None]:
    """Yield `work(part)` for every part, in order. `work` must be quick once the budget has expired.

    Parts that a cluster has not answered by then are done here, so that none is silently left out.
    """
    sent, unanswered = tee(parts)
    try:
        with closing(run_parts(work, sent, workers=workers, executor=executor, budget=budget)) as results:
            for result in results:
                next(unanswered)
                yield result
    except OutOfTime:
        yield from map(work, unanswered)
