"""Checks of the code itself, and of how many words it has."""

import math
from statistics import NormalDist

from codedesign.analysis.estimate import counted_and_rest, estimate_count
from codedesign.catalog.checks.case import Case, Finding, differs
from codedesign.catalog.entry import Entry, entry_fingerprint, rate
from codedesign.catalog.records import SizeEstimate
from codedesign.formats.codebooks import read_codebook
from codedesign.support.amounts import amount
from codedesign_solvers.core import distinct_words
from codedesign_solvers.estimation import most_solutions

_STANDARD_ERRORS_ALLOWED = 4.5
_ONE_MISS_IN = 10_000
"""For a new estimate. Where that gives only bounds, the lower one is the mean of its runs divided by this."""
_LARGEST_STANDARD_ERROR = 0.3
"""Of the logarithm of an estimate. With a larger one, the estimator gives no value."""


def constraints(case: Case) -> Finding:
    entry, code, fault = case.entry, case.study.code, None
    if entry_fingerprint(code, entry.words) != entry.fingerprint:
        fault = "the length, constraints or words do not match the fingerprint"
    elif entry.words and (len(set(entry.words)) < len(entry.words) or not code.contains(case.study.book()).all()):
        fault = "the words are not distinct solutions of the constraints"
    return Finding(fault, "the fingerprint" + ", and testing each word" * bool(entry.words))


def size_conflict(entry: Entry) -> str | None:
    return f"there are only 2^{entry.length} words of its length" if (entry.size or 0) > 2**entry.length else None


def size(case: Case) -> Finding:
    return Finding(differs(case.entry.size, case.size.value), case.size.method, case.size.repeated)


def rate_conflict(entry: Entry) -> str | None:
    return _rate_fault(entry, entry.size, "claimed")


def true_rate(case: Case) -> Finding:
    return Finding(_rate_fault(case.entry, case.size.value, "true"), "the recomputed size", case.size.repeated)


def _rate_fault(entry: Entry, words: int | None, which: str) -> str | None:
    claimed, found = entry.rate, rate(words, entry.length)
    close = claimed is not None and found is not None and math.isclose(claimed, found, abs_tol=2e-12)
    return None if close or claimed == found else f"claimed {claimed}, and the {which} size gives {found}"


def estimate_conflict(entry: Entry) -> str | None:
    assert entry.size_estimate is not None
    value, lower, upper, confidence = dict(entry.size_estimate).values()
    if not 0.5 <= confidence <= 1:
        return f"its confidence of {confidence:g} is not from 0.5 to 1"
    if not lower <= (lower if value is None else value) <= upper:
        return "its bounds and its value are out of order"
    if confidence == 1 and value is not None and lower < upper:
        return "with confidence 1 it can give a value only if the bounds meet"
    return None


def estimate(case: Case) -> Finding | None:
    """An interval may miss as often as it says, so it fails only where chance is no explanation."""
    entry, claimed = case.entry, case.entry.size_estimate
    assert claimed is not None
    lower, upper = _plausible(claimed)
    if case.size_in_reach is not None:
        exact = case.size.value
        holds, method = lower <= exact <= upper, f"an exact count, {amount(exact)}"
        if holds and not claimed.lower <= exact <= claimed.upper:
            # Chance is no excuse where the size is plain to see.
            plain = entry.words is not None or entry.size is not None
            holds = not plain and bool(counted_and_rest(case.study.code.system, case.budget)[1])
            method += ", which its interval misses by no more than chance allows"
        counted = claimed.lower == claimed.upper and case.size.repeated
        return Finding(None if holds else f"the size is {amount(exact)}", method, counted)
    if claimed.confidence == 1:
        proved = claimed.lower == 0 and claimed.upper >= _ceiling(case)
        return Finding(None if proved else "its bounds are said to be proved, and cannot be", "bounding it again", True)
    sure = 1 - 1 / _ONE_MISS_IN
    found = estimate_count(case.study.code, case.seconds_to_try, precision=0.05, confidence=sure, seed=2)
    if not (lower <= found.upper and found.lower <= upper):
        return Finding(f"a new one is {found}", "a new estimate", True)
    # Bounds agree with nearly any claim. They confirm only bounds, whose lower one the mean of the new runs reaches.
    reached = claimed.value is None and lower <= found.lower * _ONE_MISS_IN and found.upper <= upper
    confirmed = found.value is not None or reached
    return Finding(None, f"a new estimate: {found}", True) if confirmed else None


def _plausible(claimed: SizeEstimate) -> tuple[int, int]:
    """Return the sizes for which the estimator could well have given this value and this interval."""
    if not claimed.value or claimed.confidence == 1:
        return claimed.lower, claimed.upper
    quantile = NormalDist().inv_cdf((1 + claimed.confidence) / 2)
    error = min((math.log(claimed.value) - math.log(max(1, claimed.lower))) / quantile, _LARGEST_STANDARD_ERROR)

    def scaled(number: int, standard_errors: float) -> int:
        top, bottom = math.exp(standard_errors * error).as_integer_ratio()
        return number * top // bottom

    further = max(0, _STANDARD_ERRORS_ALLOWED - quantile)
    lower = max(scaled(claimed.value, -quantile - further), scaled(claimed.lower, -further))
    upper = min(scaled(claimed.value, quantile + further), scaled(claimed.upper, further))
    return lower - 1, upper + 1  # each was rounded


def _ceiling(case: Case) -> int:
    """Return a proved upper bound: the exact size of each component that is quick to count, and a bound on the rest."""
    known, hard = counted_and_rest(case.study.code.system, case.budget)
    return known * math.prod(most_solutions(component, case.budget) ** repeats for component, repeats in hard)


def codebook(case: Case) -> Finding:
    path, fault = case.folder / str(case.entry.codebook), None
    words = read_codebook(path, length=case.entry.length)
    if not case.holds(words):
        fault = f"{path} has a word that is not in the code"
    elif len(distinct_words(words.packed)) < len(words):
        fault = f"{path} repeats a word"
    elif len(words) != case.size.value:
        fault = f"{path} has {len(words):,} words of {amount(case.size.value)}"
    return Finding(fault, "testing each word, and the recomputed size", case.size.repeated)
