"""Count a code's words exactly."""

from concurrent.futures import Executor
from functools import partial

from codedesign.analysis.jobs import finish_parts, open_journal
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget
from codedesign_solvers.counting import COUNTERS, Counted, choose_counter, second_counter
from codedesign_solvers.structure import factors

_RECOUNT_COST = 2e10
"""The nominal nanoseconds that a second engine may take."""


def count(
    code: ConstraintCode,
    seconds: float | None = 60,
    *,
    method: str = "auto",
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> int:
    """Return the exact number of words of a `code`, or raise `TooLarge` or `OutOfTime`. `seconds=None` sets no limit.

    `method` names the engine: binomial, array, layers, diagram, join, lattice, backtracking, orbits or sat. A long
    count runs in parts on `workers` threads or on an `executor`, and resumes from a `journal` file.

    >>> import codedesign as cd
    >>> count(cd.hypercube_code(8))
    116963796250
    """
    budget, workers, method = Budget(seconds), worker_count(workers), COUNTERS.checked(method)
    code = require_code(code)
    try:
        size, components = factors(code.system, budget)
        with open_journal(journal, "count", code) as finished:
            for number, (component, repeats) in enumerate(components, 1):
                job = choose_counter(component, budget, method)
                task, work = f"counting {number} of {len(components)}", partial(job.count, budget=budget)
                shares = finish_parts(task, job, work, budget, journal=finished, workers=workers, executor=executor)
                size *= (job.size if isinstance(job, Counted) else sum(shares)) ** repeats
                if not size:
                    break
    except TooLarge as error:
        raise TooLarge(f"an exact count is out of reach, since {error}; estimate_count gives an interval") from None
    except OutOfTime:
        raise OutOfTime(f"no exact count within {seconds} s; allow more seconds, or use estimate_count") from None
    return size


def recount(code: ConstraintCode, seconds: float | None = None) -> tuple[int, str] | None:
    """Return the size by other engines than `count` picks, and their names; or None if none is in reach."""
    budget, methods = Budget(seconds), []
    size, components = factors(code.system, budget)
    for component, repeats in components:
        try:
            method, job = second_counter(component, budget, _RECOUNT_COST)
            size *= sum(job.count(part, budget) for part in range(job.parts)) ** repeats
        except TooLarge:
            return None
        methods.append(method)
    return (size, " and ".join(dict.fromkeys(methods))) if methods else None
