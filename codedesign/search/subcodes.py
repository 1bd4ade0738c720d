"""Search a code for its largest subcode with a given distance."""

import contextlib
import math
from typing import Any

import numpy as np

from codedesign.analysis.distance import minimum_distance
from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.search.subcode_bounds import upper_bounds
from codedesign.search.subcode_candidates import Candidates, gather_candidates
from codedesign.search.subcode_result import Subcode
from codedesign.search.subcode_shortening import by_shortening
from codedesign.search.tuning import COMPARISONS_A_SECOND, LEAST_SECONDS_TO_START
from codedesign.support.arguments import generator, integer, real
from codedesign.support.errors import InvalidInput, OutOfTime
from codedesign_solvers.core import Budget, Work, interleave, limb_count, progress, sort_keys, throttled
from codedesign_solvers.distance import Bracket, narrow, scan_pairs
from codedesign_solvers.subcodes import MAX_EXACT_LIMBS, Evolution, Incumbent, search_exactly


def best_subcode(
    code: Any,
    distance: int,
    seconds: float | None = 10,
    seed: int | np.random.Generator | None = 0,
    *,
    effort: float | None = None,
    goal: int | None = None,
) -> Subcode:
    """Return the largest set of words of a `code` or codebook found at `distance` or more from each other.

    The search stops when the result is proved largest, has `goal` words, or has used up `seconds` or `effort`. Effort
    is counted work, 1 being about a second's, so with `seconds=None` a `seed` gives the same words on every machine.

    >>> import codedesign as cd
    >>> best_subcode(cd.hypercube_code(4), distance=6)
    <Subcode: 24 words of length 16 at distance 6; largest, by an exhaustive clique search>
    """
    code, distance, budget = require_words(code), integer("distance", distance, 1), Budget(seconds)
    milliseconds = math.inf if effort is None else 1000 * real("effort", effort, 0)
    wanted, random = math.inf if goal is None else integer("goal", goal, 1), generator(seed)
    setup = Budget(None if seconds is None else max(seconds, LEAST_SECONDS_TO_START))
    candidates = gather_candidates(code, milliseconds, setup, random)
    if math.isinf(min(milliseconds, wanted, budget.remaining)) and not _is_small(candidates):
        raise InvalidInput("this code is too large for the search to end by itself; give seconds, effort or a goal")
    incumbent = _opening(code.length, candidates, distance)
    most = len(candidates.words) if candidates.whole else _most_from_a_sample(code.length, min(distance, code.length))
    works, spent = _works(code, candidates, distance, incumbent, budget, random), candidates.cost
    total = min(milliseconds, 1000 * budget.remaining)
    with (
        contextlib.closing(interleave(works)) as slices,
        contextlib.suppress(OutOfTime),
        progress("Packing words", total if total < math.inf else None) as advance,
    ):
        while incumbent.size < min(incumbent.upper, wanted, most):
            if budget.expired or budget.remaining < _seconds_to_check(incumbent.size, code.length, distance):
                break
            cost = next(slices)
            advance(cost)
            if (spent := spent + cost) > max(milliseconds, candidates.cost + 1):
                break
    return _checked(code, candidates, incumbent.words()[:most], distance, incumbent)


def _is_small(candidates: Candidates) -> bool:
    return candidates.whole and candidates.words.size <= MAX_EXACT_LIMBS


def _opening(length: int, candidates: Candidates, distance: int) -> Incumbent:
    """Return one word, and the best bound that needs no search."""
    incumbent = Incumbent(
        candidates.words[:1], len(candidates.words) if candidates.whole else 2**length, "counting all the words"
    )
    for upper, reason in upper_bounds(length, distance, candidates.weight) if incumbent.upper > 1 else ():
        incumbent.bound(upper, reason)
    return incumbent


def _works(
    code: ConstraintCode | Codebook,
    candidates: Candidates,
    distance: int,
    incumbent: Incumbent,
    budget: Budget,
    random: np.random.Generator,
) -> list[Work]:
    evolution = Evolution(candidates.words, candidates.whole, distance, candidates.subgroups, incumbent, random)
    works = evolution.works()
    if (
        candidates.whole
        and candidates.weight is not None
        and len(candidates.words) == math.comb(code.length, candidates.weight)
    ):
        works.append(
            throttled(by_shortening(code.length, candidates.weight, distance, evolution.adopt, random), delay=150)
        )
    if _is_small(candidates):
        proof = search_exactly(candidates.words, candidates.subgroups.generators, distance, incumbent, random)
        works.append(throttled(proof, delay=2, factor=min(max(len(candidates.words) / 1000, 0.5), 4)))
    if candidates.whole and incumbent.upper == len(candidates.words):
        works.insert(0, throttled(_keep_all(code, candidates.words, distance, incumbent, budget), factor=0.1))
    return works


def _keep_all(
    code: ConstraintCode | Codebook, words: np.ndarray, distance: int, incumbent: Incumbent, budget: Budget
) -> Work:
    """Offer the whole code if it has the distance already."""
    bracket = Bracket(1, "distinct words differing somewhere")
    proofs = [scan_pairs(words, code.length, bracket)]
    if isinstance(code, ConstraintCode):
        proofs.append(throttled(narrow(code.system, bracket, budget), delay=20))
    with contextlib.closing(interleave(proofs)) as slices:
        for cost in slices:
            if bracket.lower >= distance or (bracket.upper or distance) < distance:
                break
            yield cost
    if bracket.lower >= distance:
        incumbent.offer(len(words), words)
        incumbent.proved = True
        yield 0


def _seconds_to_check(size: int, length: int, distance: int) -> float:
    """The check compares all pairs, or those that agree on one of about `distance` blocks of places."""
    by_blocks = (distance + 1) * (300 + size / 2 ** min(16, 0.8 * length / distance))
    return size * (min(size / 2, by_blocks) * limb_count(length) + 10 * length) / COMPARISONS_A_SECOND


def _most_from_a_sample(length: int, distance: int) -> int:
    """Return a size that takes under a second to check."""
    return max(2**bits for bits in range(21) if _seconds_to_check(2**bits, length, distance) < 1)


def _checked(
    code: ConstraintCode | Codebook, candidates: Candidates, words: np.ndarray, distance: int, incumbent: Incumbent
) -> Subcode:
    """Check the words by means that share nothing with the search. A whole code's distance is already proved."""
    book, everything = Codebook(words, code.length), candidates.whole and len(words) == len(candidates.words)
    if everything:
        valid = np.array_equal(words, candidates.words)
    elif isinstance(code, Codebook):
        keys = sort_keys(candidates.words)
        valid = np.array_equal(candidates.words[np.searchsorted(keys, sort_keys(words)) % len(keys)], words)
    else:
        valid = all(code.contains(batch).all() for batch in book.batches(1 + 2**22 // code.length))
    if valid and len(words) > 1 and not (everything and incumbent.proved):
        valid = (minimum_distance(book, stop_at=distance).lower or 0) >= distance
    if not valid or len(words) > incumbent.upper:
        raise AssertionError("the subcode failed its check; please report this code")
    parent = code.code if isinstance(code, Codebook) else code
    complete = parent is None or (everything and (isinstance(code, ConstraintCode) or code.complete))
    return Subcode(
        words,
        code.length,
        code=parent,
        complete=complete,
        distance=distance,
        upper=incumbent.upper,
        reason=incumbent.reason,
        names=_names_in(code, words) if isinstance(code, Codebook) else None,
    )


def _names_in(book: Codebook, words: np.ndarray) -> list[str] | None:
    """Return the name of each of these words of the book. One that is listed twice has its first name."""
    if book.names is None:
        return None
    keys, first = np.unique(sort_keys(book.packed), return_index=True)
    return [book.names[index] for index in first[np.searchsorted(keys, sort_keys(words))]]
