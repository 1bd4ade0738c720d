"""Search a code for its largest subcode with a given distance."""

import math
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.recipes import recipe_from
from codedesign.search.subcode_checks import checked_group, checked_result, checked_start
from codedesign.search.subcode_result import Subcode
from codedesign.search.subcode_runs import Run
from codedesign.search.subcode_search import Search
from codedesign.support.arguments import generator, integer, real
from codedesign.support.journal import Journal
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget, distinct_words, fingerprint, progress

RECORD_VERSION = 1
"""A journal has a line for each run that began, and a recipe under each size that was reached."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `best` subcode so far."""

    def __init__(self, best: Subcode) -> None:
        super().__init__(f"its attribute best holds {best!r}")
        self.best = best


def best_subcode(
    code: Any,
    distance: int,
    seconds: float | None = 10,
    seed: int | np.random.Generator | None = 0,
    *,
    effort: float | None = None,
    goal: int | None = None,
    group: Any = None,
    start: Any = None,
    workers: int | None = 1,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> Subcode:
    """Return the largest set of words of a `code` or codebook found at `distance` or more from each other.

    The search stops when the result is proved largest, has `goal` words, or has used up `seconds` or `effort`. Effort
    is counted work, 1 being about a second's, so with `seconds=None` a `seed` gives the same words on every machine.

    With a `group` that keeps the code, the result is a union of its orbits. `start` is words or a `Recipe` to improve
    on; the result is never smaller. `workers` searches run side by side, on threads or on an `executor`, and None
    means one a core. A `journal` file keeps the best so far, and a later run goes on from it. On Ctrl-C a run with a
    journal returns its best, and any other puts that in the attribute `best` of the KeyboardInterrupt.

    >>> import codedesign as cd
    >>> best_subcode(cd.hypercube_code(4), distance=6)
    <Subcode: 24 words of length 16 at distance 6; largest, by an exhaustive clique search>
    """
    code, distance, budget = require_words(code), integer("distance", distance, 1), Budget(seconds)
    milliseconds = math.inf if effort is None else 1000 * real("effort", effort, 0)
    wanted, entropy = math.inf if goal is None else integer("goal", goal, 1), int(generator(seed).integers(2**63))
    generators, workers = checked_group(code, group, budget), worker_count(workers)
    starts = [] if start is None else [checked_start(code, distance, generators, start, budget)]
    total, interrupted = min(milliseconds, 1000 * budget.remaining) * workers, False
    with (
        Journal(journal, _job(code, distance, generators) if journal is not None else {}) as file,
        progress("Packing words", total if total < math.inf else None) as advance,
    ):
        if sizes := [key for key in file.done if key.isdigit()]:
            starts.append(
                checked_start(code, distance, generators, recipe_from(file.done[max(sizes, key=int)]), budget)
            )
        number = len(file.done) - len(sizes)  # a resumed run must not repeat the draws of an earlier one
        file.record(f"run {number + 1}", {})
        first = max((each for each in starts if len(each.words)), key=lambda each: len(each.words), default=None)
        search = Search(code, distance, generators, first, budget, milliseconds, wanted, journal is not None)
        with closing(Run(search._replace(seed=(entropy, number)), None if journal is None else file, advance)) as run:
            try:
                run.search(workers, executor)
            except KeyboardInterrupt:
                if run.best is None:
                    raise
                interrupted = True
    assert run.best is not None
    result = checked_result(code, distance, generators, run.best, interrupted)
    if interrupted and journal is None:
        raise Interrupted(result) from None
    return result


def _job(code: ConstraintCode | Codebook, distance: int, generators: np.ndarray) -> dict[str, Any]:
    name = code.fingerprint if isinstance(code, ConstraintCode) else None
    if isinstance(code, Codebook):
        name = fingerprint(str(code.length), distinct_words(code.packed).astype(">u8").tobytes())
    job = {"task": "best_subcode", "record version": RECORD_VERSION, "code": name, "distance": distance}
    return job | {"group": generators.tolist()}
