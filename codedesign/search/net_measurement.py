"""Measure one net's code within its share of the time, in the form that a search's journal stores."""

import dataclasses
from typing import Any, NamedTuple

from codedesign.analysis.counting import count
from codedesign.analysis.distance import Distance, minimum_distance
from codedesign.analysis.estimate import CountEstimate, estimate_count
from codedesign.codes.code import ConstraintCode
from codedesign.codes.display import bit_string
from codedesign.search.census import MAX_ORDER, Found
from codedesign.search.net_results import NetEntry
from codedesign.search.tuning import ESTIMATE_SECONDS
from codedesign.support.arguments import bit_rows
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import Budget

RECORD_VERSION = 1

Record = dict[str, Any]
"""A code's size, distance and witness as JSON. "seconds" is the time it had, or None once both are exact."""


class Part(NamedTuple):
    found: Found
    code: ConstraintCode
    record: Record | None
    """From an earlier run."""


def measured(part: Part, budget: Budget, net_seconds: float, seed: int) -> tuple[NetEntry, Record]:
    """Measure a code, unless an earlier run settled it or gave it as much time."""
    found, code, record = part
    seconds = min(net_seconds, budget.remaining)
    if record is None or (record["seconds"] is not None and record["seconds"] < seconds):
        record = _measure(code, seconds, seed)
    witness = record["witness"] and bit_rows("word", record["witness"])
    distance = Distance(record["lower"], record["upper"], witness, record["method"])
    estimate = record["estimate"] and CountEstimate(**record["estimate"])
    return NetEntry(found.net, found.origin, code, record["size"], estimate, distance), record


def _measure(code: ConstraintCode, seconds: float, seed: int) -> Record:
    budget = Budget(seconds)
    distance = minimum_distance(code, seconds=seconds / 2)
    size, estimate = _size(code, budget, seed) if seconds else (None, None)  # even giving up on a count takes time
    return {
        "size": size,
        "estimate": estimate,
        "lower": distance.lower,
        "upper": distance.upper,
        "witness": None if distance.witness is None else [bit_string(word) for word in distance.witness],
        "method": distance.method,
        "seconds": None if size is not None and distance.exact else seconds,
    }


def _size(code: ConstraintCode, budget: Budget, seed: int) -> tuple[int | None, dict[str, Any] | None]:
    """Return the exact size, or else an estimate."""
    # Past the census an exact count seldom finishes, so most of the time goes to the estimate.
    counting_share = 0.8 if code.length <= MAX_ORDER**2 else 0.2
    try:
        return count(code, counting_share * budget.remaining, workers=1), None
    except (TooLarge, OutOfTime):
        interval = estimate_count(code, min(budget.remaining, ESTIMATE_SECONDS), seed=seed)
        return (interval.value, None) if interval.exact else (None, dataclasses.asdict(interval))
