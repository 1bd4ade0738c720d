"""A portfolio of searches, interleaved on one thread."""

from collections.abc import Generator
from contextlib import closing

Work = Generator[float, None, None]
"""A search in slices. Each yields its nominal cost in milliseconds, reckoned from steps and never from the clock,
so that interleaved searches give the same answer on every run."""


def throttled(work: Work, *, delay: float = 0, factor: float = 1) -> Work:
    """Start a search `delay` nominal milliseconds late, and charge it `factor` times its costs."""
    with closing(work):
        yield delay
        for cost in work:
            yield cost * factor


def interleave(works: list[Work], *, first_wins: bool = False) -> Work:
    """Keep running the search that has been charged least, until all have ended, or one with `first_wins`.

    The searches may append others to `works`. Each slice yields how far the common clock moved, times their number.
    """
    charged: dict[Work, float] = {}
    now = 0.0
    try:
        while works:
            work = min(works, key=lambda work: charged.setdefault(work, now))
            yield (charged[work] - now) * len(works)
            now = charged[work]
            if (cost := next(work, None)) is not None:
                charged[work] += cost
            elif first_wins:
                return
            else:
                works.remove(work)
                del charged[work]
    finally:
        for work in works:
            work.close()
