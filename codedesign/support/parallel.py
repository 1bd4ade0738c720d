"""Independent parts of a job, on this machine's cores or on a cluster, with the same results either way."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput, OutOfTime
from codedesign_solvers.core import UNLIMITED, Budget, abandoned

Part = TypeVar("Part")
Result = TypeVar("Result")

_PARTS_IN_FLIGHT_ON_A_CLUSTER = 256
_POLL_SECONDS = 0.5


def worker_count(workers: int | None = None) -> int:
    """Return `workers`, or by default the number of cores that this process may use."""
    if workers is not None:
        return integer("workers", workers, 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_parts(
    work: Callable[[Part], Result],
    parts: Iterable[Part],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    ordered: bool = True,
    budget: Budget = UNLIMITED,
) -> Generator[Result, None, None]:
    """Yield `work(part)` for each part, in order or else as each ends. Only a few of the parts run ahead.

    Local workers are threads, since kernels release the GIL and a fork after OpenMP has started dies. Ctrl-C returns
    at once; running parts stop at their next look at any `Budget`. With an `executor`, `work` and the parts must
    pickle, and `OutOfTime` is raised if no result has come a little after the `budget` expired.
    """
    threads = worker_count(workers)
    if executor is not None and not hasattr(executor, "submit"):
        raise InvalidInput(f"executor must be an Executor, such as cluster(address) gives, not {executor!r}")
    if executor is None and threads == 1:
        yield from map(work, parts)
        return
    ahead = 2 * threads if executor is None else _PARTS_IN_FLIGHT_ON_A_CLUSTER
    # A part that ends with the budget needs a moment to hand in what it has. Local threads watch the budget themselves.
    grace = 0.3 + (budget.seconds or 0) / 2
    patience = Budget(None if executor is None or budget.seconds is None else budget.remaining + grace)
    running: deque[Future[Result]] = deque()

    def next_result() -> Result:
        awaited = [running[0]] if ordered else running
        while not (ended := wait(awaited, min(patience.remaining, _POLL_SECONDS), FIRST_COMPLETED).done):
            if patience.expired:
                raise OutOfTime(f"the workers gave no answer within {budget.seconds or 0:g} s; allow more seconds")
        future = ended.pop()
        running.remove(future)
        return future.result()

    with ExitStack() as cleanup:
        if executor is None:
            finished = threading.Event()
            executor = ThreadPoolExecutor(threads, initializer=abandoned.set, initargs=(finished,))
            cleanup.callback(finished.set)
            cleanup.callback(executor.shutdown, wait=False)
        cleanup.callback(lambda: [future.cancel() for future in running])
        for part in parts:
            running.append(executor.submit(work, part))
            if len(running) >= ahead:
                yield next_result()
        while running:
            yield next_result()


@contextmanager
def cluster(scheduler: str | None) -> Iterator[Executor | None]:
    """Yield an executor for the Dask `scheduler` at an address, or None (local cores) for no address.

    >>> with cluster(None) as executor:
    ...     print(executor)
    None
    """
    if scheduler is None:
        yield None
        return
    if not isinstance(scheduler, str):
        raise InvalidInput(f'scheduler must be an address such as "tcp://127.0.0.1:8786", not {scheduler!r}')
    try:
        from distributed import Client
    except ImportError:
        raise InvalidInput('a scheduler needs Dask: run pip install ".[cluster]" in the codedesign folder') from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False)  # by default Dask merges calls that look alike
        client.nthreads()  # a round trip lets cancelled parts settle, or the scheduler logs errors as we leave
