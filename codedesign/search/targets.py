"""Search the families and irregular systems for the largest constraint code with a given length and distance."""

import math
import sys
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from codedesign.analysis.counting import count
from codedesign.analysis.distance import Distance, minimum_distance
from codedesign.codes.code import ConstraintCode
from codedesign.codes.display import bit_string
from codedesign.codes.upper_bounds import computed_bound
from codedesign.search.measuring import measure_all
from codedesign.search.target_candidates import Candidate, Layout, candidates
from codedesign.search.target_result import BestCode, laid_out, padded, punctured
from codedesign.search.tuning import CANDIDATE_SHARES, LEAST_CANDIDATE_SECONDS
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign.support.journal import Journal
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget, progress

MAX_LENGTH = 1024
RECORD_VERSION = 1
"""A journal knows candidates by their numbers, so this must rise whenever their order changes."""

Record = dict[str, Any]
"""A measured candidate as JSON. One without the distance has size 0 and nothing else."""


class _Part(NamedTuple):
    number: int
    layout: Layout
    candidate: Candidate
    record: Record | None
    """From an earlier run, or once it is measured."""


def best_code(
    length: int,
    distance: int,
    seconds: float | None = 30,
    seed: int = 0,
    *,
    effort: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> BestCode:
    """Return the largest constraint code found with this `length` and at least this `distance`.

    The search stops after `seconds`, or after `effort` candidates. With `seconds=None` the result depends only on the
    `seed` and the effort, on any `workers` or `executor`. A killed search resumes from its `journal` file.

    >>> best_code(8, 2)
    <BestCode: length 8, 70 words, distance 2, largest; kwta:8; a classical code has 128>
    """
    length, seed, budget = integer("length", length, 1), integer("seed", seed), Budget(seconds)
    if length > MAX_LENGTH:
        raise TooLarge(f"codes are searched for up to length {MAX_LENGTH:,}, not {length:,}")
    distance = integer("distance", distance, 1, length)
    effort = None if effort is None else integer("effort", effort, 1, sys.maxsize)
    if effort is None and math.isinf(budget.remaining):
        raise InvalidInput("the search never ends by itself; give seconds or effort")
    if distance == 1:
        return _every_word(length)
    odd = distance % 2  # an odd distance is the next even one, with a point dropped
    target = length + odd, distance + odd
    work = partial(_measured, target=target, budget=budget)
    job = {"task": "best_code", "record version": RECORD_VERSION, "length": length, "distance": distance, "seed": seed}
    best, most, tried, unsettled, ceiling = None, 0, 0, 0, _ceiling(length, distance)
    with Journal(journal, job) as finished, progress("Trying codes", effort) as advance, ExitStack() as cleanup:
        offered = enumerate(islice(candidates(*target, seed, budget), effort))
        parts = (_Part(number, *offer, finished.done.get(str(number))) for number, offer in offered)
        for part in cleanup.enter_context(closing(measure_all(work, parts, budget, workers, executor))):
            advance(1)
            if part.record is None:
                unsettled += not budget.expired
                continue
            tried += 1
            if str(part.number) not in finished.done:
                finished.record(str(part.number), part.record)
            if (size := part.record["size"] ** part.layout.blocks) > most:
                best, most = part, size
            if most == ceiling:
                break
    assert best is not None
    return replace(_built(best, length), optimal=most == ceiling, tried=tried, unsettled=unsettled)


def _ceiling(length: int, distance: int) -> int:
    """No codeword lies inside another, as the words between them would be codewords; so Sperner's theorem applies."""
    return min(math.comb(length, length // 2), computed_bound(length, distance, None).size)


def _every_word(length: int) -> BestCode:
    proof = Distance(1, 1, np.eye(2, length, -1, np.uint8), "distinct words differing somewhere")
    return BestCode(ConstraintCode(length, []), 2**length, proof, "no constraints", optimal=True)


def _measured(part: _Part, target: tuple[int, int], budget: Budget) -> _Part:
    """Measure a candidate in its share of the time. The first is quick and always fits, so it has no limit."""
    if part.record is not None:
        return part
    share = max((budget.seconds or 0) / CANDIDATE_SHARES, LEAST_CANDIDATE_SECONDS)
    seconds = min(share, budget.remaining)
    own = Budget(seconds if part.number and budget.seconds is not None else None)
    with suppress(OutOfTime, TooLarge):
        own.check()
        return part._replace(record=_record(part.candidate.build(own), part.layout.short_target(*target)[1], own))
    return part


def _record(code: ConstraintCode, needed: int, budget: Budget) -> Record:
    proof = minimum_distance(code, seconds=budget.seconds_left)
    if (proof.upper or needed) < needed or proof.value is None or proof.witness is None:
        return {"size": 0}
    return {
        "size": count(code, budget.seconds_left, workers=1),
        "shape": code.shape,
        "constraints": [(points, (low, high)) for points, low, high in code.system.constraints],
        "distance": proof.value,
        "witness": [bit_string(word) for word in proof.witness],
        "method": proof.method,
    }


def _built(part: _Part, length: int) -> BestCode:
    assert part.record is not None
    record, pair = part.record, bit_rows("word", part.record["witness"])
    code = ConstraintCode(
        pair.shape[1], [(points, tuple(k)) for points, k in record["constraints"]], shape=record["shape"]
    )
    proof = Distance(record["distance"], record["distance"], pair, record["method"])
    found = laid_out(BestCode(code, record["size"], proof, part.candidate.origin), part.layout)
    found = punctured(found) if found.code.length > length else padded(found, length)
    if not found.code.contains(found.witness).all():
        raise AssertionError("the witness is not two codewords; please report this target")
    return found
