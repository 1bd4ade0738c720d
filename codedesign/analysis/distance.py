"""The minimum distance of a code or of a list of words."""

from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from codedesign.analysis.distance_result import Distance
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.support.arguments import choice, integer
from codedesign.support.errors import InvalidInput, OutOfTime
from codedesign.support.storage import PathLike
from codedesign_solvers.core import Budget, Work, interleave, pack, progress, throttled
from codedesign_solvers.distance import COMPARED, DISTANCE_SEARCHES, Bracket, narrow, scan_pairs

__all__ = ["Distance", "minimum_distance"]


def minimum_distance(
    code: Any,
    *,
    seconds: float | None = None,
    stop_at: int | None = None,
    method: str = "auto",
    certificate: PathLike | None = None,
    force: bool = False,
) -> Distance:
    """Return the least Hamming distance between two words of a `code`, codebook or list, with a pair that attains it.

    If `seconds` run out, or the lower bound reaches `stop_at`, the result holds the bounds proved so far.
    `certificate` is a folder for a proof that `check_certificate` and other programs can check; `force` replaces
    another certificate there. `method` runs one engine alone: trades, listing or sat; or tabu or quotients, which
    only find close pairs.

    >>> import codedesign as cd
    >>> minimum_distance(cd.net_code(5, classes=3)).value
    6
    >>> minimum_distance(["0011", "0101", "1100"]).witness
    array([[0, 0, 1, 1],
           [0, 1, 0, 1]], dtype=uint8)
    """
    budget = Budget(seconds)
    stop_at = None if stop_at is None else integer("stop_at", stop_at)
    if DISTANCE_SEARCHES.checked(method) == "tabu" and seconds is None:
        raise InvalidInput('the method "tabu" proves nothing and so never ends; give it seconds')
    if certificate is not None:
        return _certified(code, certificate, force, budget, stop_at, method)
    if isinstance(code, ConstraintCode):
        return _of_code(code, budget, stop_at, method)
    book, method = Codebook.from_words(code), choice("method", method, ("auto", "listing"))
    if len(book) < 2:
        return Distance(None, None, None, "counting the words")
    parities = book.weights % 2
    bracket = Bracket(0, COMPARED, even=bool(parities.min() == parities.max()))
    bracket.offer(book[:2])
    works = [scan_pairs(book.packed, book.length, bracket)]
    if method == "auto" and book.code is not None and book.complete:
        works.append(throttled(_borrow_from_code(book, book.code, bracket, budget), delay=20))
    return _run(interleave(works), bracket, budget, stop_at)


def _of_code(code: ConstraintCode, budget: Budget, stop_at: int | None, method: str) -> Distance:
    bracket = Bracket()
    distance = _run(narrow(code.system, bracket, budget, method), bracket, budget, stop_at)
    if distance.witness is not None and not (distance.upper and code.contains(distance.witness).all()):
        raise AssertionError("the witness is not two codewords; please report this code")
    return distance


def _run(work: Work, bracket: Bracket, budget: Budget, stop_at: int | None) -> Distance:
    with closing(work), suppress(OutOfTime), progress("Bounding the distance") as advance:
        for cost in work:
            if bracket.closed or budget.expired or (stop_at is not None and bracket.lower >= stop_at):
                break
            advance(cost)
    if bracket.no_pair:
        return Distance(None, None, None, bracket.reason)
    return Distance(bracket.lower, bracket.upper, bracket.pair, bracket.reason)


def _borrow_from_code(book: Codebook, code: ConstraintCode, bracket: Bracket, budget: Budget) -> Work:
    """Take over what the constraints prove, which is quicker than scanning a long list. The book is not trusted."""
    own = Bracket()
    yield from narrow(code.system, own, budget)
    if own.pair is None or not all((book.packed == word).all(axis=1).any() for word in pack(own.pair)):
        return
    bracket.offer(own.pair)
    for batch in book.batches():
        if not code.contains(batch).all():
            return
        yield 1
    while not bracket.lower:  # the scan is still looking for repeats
        yield 10
    bracket.exclude_below(own.lower, own.reason)


def _certified(code: Any, path: PathLike, force: bool, budget: Budget, stop_at: int | None, method: str) -> Distance:
    from codedesign.analysis.certificates import already_certified, as_folder, write_certificate
    from codedesign_solvers.proofs import check_size

    if not isinstance(code, ConstraintCode):
        raise InvalidInput("a certificate is about constraints: give the ConstraintCode, not a list of words")
    folder = as_folder(path)
    check_size(code.length, code.system.constraints)
    try:
        present = not force and already_certified(folder, code, budget)
    except OutOfTime:
        present = False
    distance = _of_code(code, budget, stop_at, method)
    if not distance.exact:
        return distance
    try:
        if not present:
            write_certificate(folder, code, distance.witness, budget, force)
    except OutOfTime:
        return distance
    return replace(distance, certificate=folder)
