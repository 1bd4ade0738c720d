"""Run the parts of one large count or listing: side by side, with progress, and resuming from a journal."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from codedesign.codes.code import ConstraintCode
from codedesign.support.journal import Journal
from codedesign.support.parallel import run_parts
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget, progress
from codedesign_solvers.listing import Job

_WORTH_THREADS_SECONDS = 0.01
_FIRST_RELEASE = "0.1.0"
"""In the header of version 1. Later releases write the same, since a part's key says how the work was cut."""


def open_journal(path: PathLike | None, task: str, code: ConstraintCode) -> Journal:
    if path is None:
        return Journal(None, {})
    return Journal(path, {"task": task, "code": code.fingerprint, "release": _FIRST_RELEASE})


def signatures(journal: Journal, task: str) -> list[str]:
    """Return how the work was cut for the parts of a task that a journal holds, the commonest way first."""
    keys = (key.removeprefix(f"{task}/") for key in journal.done if key.startswith(f"{task}/"))
    return [signature for signature, _ in Counter(key.rpartition("/")[0] for key in keys).most_common()]


def finish_parts(
    task: str,
    job: Job,
    work: Callable[[int], Any],
    budget: Budget,
    *,
    journal: Journal,
    workers: int | None,
    executor: Executor | None,
) -> Iterator[Any]:
    """Yield `work(part)` for each part in order. Those that the journal holds are not done again."""
    keys = [f"{task}/{job.signature}/{part}" for part in range(job.parts)]
    missing = [part for part, key in enumerate(keys) if key not in journal.done]

    def fresh() -> Generator[Any, None, None]:
        started = time.monotonic()
        for done, part in enumerate(missing):
            if executor is not None or time.monotonic() - started > _WORTH_THREADS_SECONDS:
                yield from run_parts(work, missing[done:], workers=workers, executor=executor, budget=budget)
                return
            yield work(part)

    with progress(task, job.parts) as advance, closing(fresh()) as results:
        for key in keys:
            if key in journal.done:
                yield journal.done[key]
            else:
                result = next(results)
                journal.record(key, result)
                yield result
            advance(1)
