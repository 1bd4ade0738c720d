"""Count a code's words exactly."""

from concurrent.futures import Executor
from functools import partial

from codedesign.analysis.jobs import finish_parts, open_journal
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget
from codedesign_solvers.counting import choose_counter
from codedesign_solvers.structure import factors


def count(
    code: ConstraintCode,
    seconds: float | None = 60,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> int:
    """Return the exact number of codewords, or raise `TooLarge` or `OutOfTime`. `seconds=None` sets no limit.

    A long count runs in parts on `workers` threads or on an `executor`, and resumes from a `journal` file.

    >>> import codedesign as cd
    >>> count(cd.hypercube_code(8))
    116963796250
    """
    budget, workers = Budget(seconds), worker_count(workers)
    size, components = factors(require_code(code).system)
    try:
        with open_journal(journal, "count", code) as finished:
            for number, (component, repeats) in enumerate(components, 1):
                job = choose_counter(component, budget)
                task, work = f"counting {number} of {len(components)}", partial(job.count, budget=budget)
                shares = finish_parts(task, job, work, journal=finished, workers=workers, executor=executor)
                size *= sum(shares) ** repeats
                if not size:
                    break
    except TooLarge as error:
        raise TooLarge(f"an exact count is out of reach, since {error}; estimate_count gives an interval") from None
    except OutOfTime:
        raise OutOfTime(f"no exact count within {seconds} s; allow more seconds, or use estimate_count") from None
    return size
