"""Checks of how far apart the words are."""

from contextlib import suppress

import numpy as np

from codedesign.analysis.certificates import check_certificate
from codedesign.analysis.distance import minimum_distance
from codedesign.analysis.listing import codewords
from codedesign.catalog import measurements
from codedesign.catalog.checks.case import Case, Finding, differs
from codedesign.catalog.entry import Entry
from codedesign.catalog.summary import distance_text
from codedesign.codes.bounds import delsarte_bound, johnson_bound
from codedesign.codes.codebook import Codebook
from codedesign.support.amounts import amount
from codedesign.support.errors import TooLarge
from codedesign_solvers.distance import split_cases
from codedesign_solvers.proofs import has_distance, has_subcode, least_distance

# Each allows about a second or two.
_COMPARISONS, _PROOF_MILLISECONDS, _CLIQUE_STEPS = 5 * 10**8, 2000, 3 * 10**6
_COMPARISONS_QUICKER_THAN_SAT = 3 * 10**7
_MOST_STORED_COMPARISONS = 10**10
_MOST_WORDS_IN_A_CLIQUE_SEARCH = 1000


def distance_conflict(entry: Entry) -> str | None:
    if entry.distance_bounds is None:
        return None
    lower, upper = entry.distance_bounds
    if entry.distance is not None:
        return f"it is claimed to be {entry.distance}, and also not to be settled"
    return None if 1 <= lower <= (lower if upper is None else upper) else f"no distance is {distance_text(entry)}"


def distance(case: Case) -> Finding:
    """A lower bound is enough where the witness shows the upper one."""
    entry, witnessed = case.entry, witness(case).fault is None
    least = entry.distance if entry.distance_bounds is None else entry.distance_bounds[0]
    return (
        _by_pairs(case, _COMPARISONS_QUICKER_THAN_SAT)
        or (_by_proof(case, least) if witnessed else None)
        or _by_pairs(case, _COMPARISONS if entry.words is None else _MOST_STORED_COMPARISONS)
        or _by_search(case, least if witnessed else None)
    )


def _by_pairs(case: Case, comparisons: int) -> Finding | None:
    if case.words is None or case.size.repeated:
        return None
    orbits = np.arange(len(case.words)) if case.orbits is None else case.orbits
    with suppress(TooLarge):
        found = least_distance(case.words.packed, orbits, case.budget.allowing(comparisons=comparisons))
        return Finding(_distance_fault(case.entry, found), "comparing all pairs of words, up to symmetry")
    return None


def _by_proof(case: Case, least: int | None) -> Finding | None:
    if case.entry.words is None:
        with suppress(TooLarge):
            budget = case.budget.allowing(milliseconds=_PROOF_MILLISECONDS)
            holds = has_distance(
                case.study.code.system, least and min(least, case.entry.length + 1), budget, split_cases
            )
            fault = f"claimed {distance_text(case.entry)}, and SAT finds two words{' that are closer' * bool(least)}"
            return Finding(None if holds else fault, "a refutation of any closer pair, with its proof checked")
    return None


def _by_search(case: Case, enough: int | None) -> Finding:
    found = minimum_distance(case.study.subject, seconds=case.seconds, stop_at=enough)
    shown = enough is not None and (found.lower or 0) >= enough
    return Finding(None if shown else _distance_fault(case.entry, found.value), "searching again", True)


def _distance_fault(entry: Entry, found: int | None) -> str | None:
    if entry.distance_bounds is None:
        return differs(entry.distance, found)
    lower, upper = entry.distance_bounds
    holds = upper is None if found is None else lower <= found <= (upper or found)
    return None if holds else f"claimed {distance_text(entry)}, recomputed {found}"


def witness(case: Case) -> Finding:
    entry, fault = case.entry, None
    apart = entry.distance_bounds[1] if entry.distance_bounds else entry.distance
    if entry.witness is None:
        fault = None if apart is None else "it is missing"
    elif not case.holds(Codebook.from_words(entry.witness)):
        fault = "a word of it is not in the code"
    elif not (found := sum(a != b for a, b in zip(*entry.witness, strict=True))) or found != apart:
        fault = f"its words are {found} apart, and the claimed distance is {apart}"
    return Finding(fault, "testing its words" if entry.witness else "the distance needing none")


def largest_conflict(entry: Entry) -> str | None:
    assert entry.largest_at is not None
    if entry.distance_bounds is not None:
        return "the entry's own distance is not settled"
    if (
        entry.words is None
        or entry.largest_at < 1
        or (len(entry.words) > 1 and entry.proved_distance < entry.largest_at)
    ):
        return f"the entry is not a subcode at distance {entry.largest_at}"
    return None


def largest(case: Case) -> Finding:
    code, book, apart = case.study.code, case.study.book(), case.entry.largest_at or 0
    if (found := least_distance(book.packed, np.arange(len(book)), case.budget)) is not None and found < apart:
        return Finding(f"two of its words are only {found} apart", "comparing all pairs of words")
    if _meets_two_bounds(case, apart):
        return Finding(None, "both the Johnson bound and the Delsarte bound")
    if (parent := codewords(code, limit=_MOST_WORDS_IN_A_CLIQUE_SEARCH, seconds=case.seconds)).complete:
        with suppress(TooLarge):
            larger = has_subcode(parent.packed, apart, len(book) + 1, case.budget.allowing(steps=_CLIQUE_STEPS))
            return Finding(f"a subcode of {len(book) + 1:,} words exists" if larger else None, "a plain clique search")
    most = measurements.subcode(code, apart, case.seconds).upper
    fault = f"subcodes of up to {amount(most)} words are not excluded" if most > len(book) else None
    return Finding(fault, "searching again", True)


def _meets_two_bounds(case: Case, apart: int) -> bool:
    """Where a constraint fixes the weight and both bounds allow no more words, one of them did not make the claim."""
    length, size = case.entry.length, len(case.study.book())
    for row in case.study.code.constraints:
        if len(row.points) == length and row.exact and set(row.weights) == {1}:
            with suppress(TooLarge):
                cell = length, apart, row.sums[0]
                return johnson_bound(*cell) == size == delsarte_bound(*cell, seconds=case.seconds)
    return False


def certificate_conflict(entry: Entry) -> str | None:
    if entry.words is not None or entry.distance_bounds is not None:
        return "it can prove only a settled distance of a whole constraint code"
    return None


def certificate(case: Case) -> Finding:
    proved = check_certificate(case.folder / str(case.entry.certificate), case.study.code, seconds=case.seconds)
    return Finding(differs(case.entry.distance, proved.value), proved.method)
