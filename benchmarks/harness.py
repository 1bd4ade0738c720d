"""Side-by-side timing. Run a benchmark from the project's root: `python -m benchmarks.listing`."""

import resource
import time
from collections.abc import Callable, Iterable, Sequence

from threadpoolctl import threadpool_limits


def _cpu_clock() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cpu_seconds(job: Callable[[], object], *, repeats: int = 3, warm_up: bool = True) -> float:
    """Return the least CPU time of a job, over its threads and programs, after a run that compiles its kernels."""
    times = []
    with threadpool_limits(1):
        for _ in range(warm_up + repeats):
            started = _cpu_clock()
            job()
            times.append(_cpu_clock() - started)
    return min(times[warm_up:])


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
