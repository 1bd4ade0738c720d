"""Count a code's words exactly."""

from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np

from codedesign.analysis.class_search import run_tasks
from codedesign.analysis.jobs import finish_parts, open_journal, signatures
from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign.support.journal import Journal
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget
from codedesign_solvers.counting import COUNTERS, Counted, Sizes, choose_counter, connected, polynomial, second_counter


def count(
    code: ConstraintCode | str,
    seconds: float | None = 60,
    *,
    method: str = "auto",
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> int:
    """Return the exact number of words of a `code`, or raise `TooLarge` or `OutOfTime`. `seconds=None` sets no limit.

    `method` names the engine: binomial, elimination, array, layers, diagram, join, linear, backtracking, cover,
    lattice, orbits, classes or sat. A long count runs in parts on `workers` threads or on an `executor`, and resumes
    from a `journal` file.

    >>> import codedesign as cd
    >>> count(cd.hypercube_code(8))
    116963796250
    """
    budget, workers, method = Budget(seconds), worker_count(workers), COUNTERS.checked(method)
    code = require_code(code)
    try:
        with open_journal(journal, "count", code) as finished:
            return _total(code, (), budget, method, finished, workers, executor)
    except TooLarge as error:
        raise TooLarge(f"an exact count is out of reach, since {error}; estimate_count gives an interval") from None
    except OutOfTime:
        raise OutOfTime(f"no exact count within {seconds} s; allow more seconds, or use estimate_count") from None


def weight_distribution(
    code: ConstraintCode | Codebook | str,
    seconds: float | None = 60,
    *,
    method: str = "auto",
    workers: int | None = None,
    executor: Executor | None = None,
) -> list[int]:
    """Return the exact number of words of a `code` or a codebook with each weight, from 0 to the length.

    `seconds`, `method`, `workers` and `executor` are as for `count`.

    >>> import codedesign as cd
    >>> weight_distribution(cd.kwta_code(4, "even"))
    [1, 0, 6, 0, 1]
    """
    budget, workers, method = Budget(seconds), worker_count(workers), COUNTERS.checked(method)
    if isinstance(code := require_words(code), Codebook):
        return np.bincount(code.weights, minlength=code.length + 1).tolist()
    try:
        enumerator = polynomial([1]) * _total(
            code, (1,) * code.length, budget, method, Journal(None, {}), workers, executor
        )
    except TooLarge as error:
        raise TooLarge(f"the weight distribution is out of reach, since {error}") from None
    return [int(enumerator[weight]) for weight in range(code.length + 1)]


def _total(
    code: ConstraintCode,
    sizes: Sizes,
    budget: Budget,
    method: str,
    journal: Journal,
    workers: int,
    executor: Executor | None,
) -> Any:
    total, components = connected(code.system, budget, sizes)
    for number, (component, own, repeats) in enumerate(components, 1):
        task = f"counting {number} of {len(components)}"
        run = partial(run_tasks, journal=journal, workers=workers, executor=executor, prefix=f"classes of {number}/")
        job = choose_counter(component, budget, method, own, signatures(journal, task), run)
        work = partial(job.count, budget=budget)
        shares = finish_parts(task, job, work, budget, journal=journal, workers=workers, executor=executor)
        total *= (job.size if isinstance(job, Counted) else sum(shares)) ** repeats
        if total == 0:
            break
    return total


def recount(code: ConstraintCode, seconds: float | None = None) -> tuple[int, str] | None:
    """Return the size by other engines than `count` picks, and their names; or None if none is in reach."""
    budget, methods = Budget(seconds), []
    size, components = connected(code.system, budget)
    for component, _, repeats in components:
        try:
            method, job = second_counter(component, budget)
            size *= sum(job.count(part, budget) for part in range(job.parts)) ** repeats
        except TooLarge:
            return None
        methods.append(method)
    return (size, " and ".join(dict.fromkeys(methods))) if methods else None
