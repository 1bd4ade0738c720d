"""The facts about anybody's list of words, and whether claims about it hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from codedesign.analysis.distance import Distance, minimum_distance
from codedesign.codes.bounds import TABLE_DATE, Record, delsarte_bound, johnson_bound, known_record
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.codes.sums import K, checked_k, lowest_named, sums_of
from codedesign.codes.upper_bounds import Bound, computed_bound, with_table
from codedesign.support import html
from codedesign.support.arguments import integer
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import Budget, pack, sort_keys


class Claim(NamedTuple):
    claim: str
    ok: bool
    detail: str


@dataclass(frozen=True, eq=False, repr=False)
class CodebookCheck:
    """What `check_codebook` found in words of a `length`, and its `checks` of the claims.

    `size`, `distance` and `weights`, the number of words of each weight, are those of the distinct words. `witness` is
    the positions in the list of a closest pair. `duplicates` has a row for each repeat: the word's first position, and
    its own. The `johnson` and `delsarte` bounds and the `record` need a constant weight and a known distance, and are
    None past their limits of size or time. `upper` is the least of all bounds, as `upper_bound` gives it.
    """

    length: int
    size: int
    weights: dict[int, int]
    distance: Distance
    witness: tuple[int, int] | None
    duplicates: np.ndarray
    checks: list[Claim]
    johnson: int | None = None
    delsarte: int | None = None
    record: Record | None = None
    upper: Bound | None = None

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def standing(self) -> str | None:
        """How the size compares with our copy of the table of records, and with the upper bounds."""
        optimal = "optimal: no such code is larger" if self.upper and self.size == self.upper.size else None
        if self.record is None:
            return optimal
        lead, copy = self.size - self.record.lower, f"our copy of {TABLE_DATE}"
        if lead < 0:
            return f"{-lead:,} short of the record in {copy}"
        if lead == 0:
            return f"equals the record in {copy}" + (f", and is {optimal}" if optimal else "")
        return f"{lead:,} above {copy}; check Brouwer's current table before you claim a record"

    def __repr__(self) -> str:
        failed = ", ".join(check.claim for check in self.checks if not check.ok)
        facts = f"{self.size:,} words of length {self.length}, distance {self.distance}"
        return f"<CodebookCheck: {facts}; {f'FAILED: {failed}' if failed else 'ok'}>"

    def _repr_html_(self) -> str:
        facts: dict[str, Any] = {
            "length": self.length,
            "size": self.size,
            "distance": self.distance,
            "against the records": self.standing,
        }
        facts |= {"words of each weight": self.weights, "Johnson bound": self.johnson, "Delsarte bound": self.delsarte}
        return html.card("Codebook check", html.facts(facts), html.table(("claim", "holds", "detail"), self.checks))


def check_codebook(
    words: Any,
    *,
    distance: int | None = None,
    size: int | None = None,
    weight: K | None = None,
    length: int | None = None,
    code: ConstraintCode | str | None = None,
    seconds: float | None = None,
) -> CodebookCheck:
    """Measure a list of `words`, and check that none repeats and that any claims hold.

    The claims are the `length`, the `size`, each word's `weight` in any form of k, a `distance` that means "at least",
    and a `code` that holds every word. If `seconds` leave a claim unsettled, it raises `OutOfTime`.

    >>> check_codebook(["0011", "1100", "0101"], distance=4)
    <CodebookCheck: 3 words of length 4, distance 2; FAILED: distance at least 4>
    """
    claimed = {"length": length, "size": size, "distance": distance}
    claimed = {name: integer(name, value) for name, value in claimed.items() if value is not None}
    code = None if code is None else require_code(code)
    if weight is not None:
        integer("weight", lowest_named(checked_k(weight)))
    budget, listed = Budget(seconds), Codebook.from_words(words)
    _, first, place = np.unique(sort_keys(listed.packed), return_index=True, return_inverse=True)
    repeats = np.flatnonzero(first[place] != np.arange(len(listed)))
    book = Codebook(listed.packed[np.sort(first)], listed.length)
    weights = {ones: count for ones, count in enumerate(np.bincount(book.weights).tolist()) if count}
    found = minimum_distance(book, seconds=seconds)

    checks = [Claim("no word repeats", not len(repeats), f"{len(repeats):,} repeated")]
    for name, value in {"length": book.length, "size": len(book)}.items():
        if name in claimed:
            checks.append(Claim(f"{name} {claimed[name]}", value == claimed[name], f"found {value}"))
    if weight is not None:
        allowed = sums_of(checked_k(weight), 0, book.length)
        detail = f"found {', '.join(map(str, weights)) or 'no word'}"
        checks.append(Claim(f"weight {weight}", all(ones in allowed for ones in weights), detail))
    if code is not None:
        checks.append(_membership_claim(code, listed))
    if distance is not None:
        checks.append(_distance_claim(distance, found, bool(len(repeats))))
    bounds: tuple[Any, ...] = ()
    if len(weights) == 1 and found.exact and found.lower is not None:
        cell = book.length, found.lower, next(iter(weights))
        delsarte = partial(delsarte_bound, seconds=budget.remaining)
        named = {"Johnson": _within_limits(johnson_bound, cell), "Delsarte": _within_limits(delsarte, cell)}
        uppers = [computed_bound(*cell, code if all(claim.ok for claim in checks) else None, budget)]
        uppers += [Bound(size, f"the {name} bound") for name, size in named.items() if size]  # these reach further
        upper = with_table(min(uppers, key=lambda bound: bound.size), *cell, len(book))
        bounds = (*named.values(), known_record(*cell), upper)
    duplicates = np.column_stack([first[place[repeats]], repeats])
    return CodebookCheck(book.length, len(book), weights, found, _positions(listed, found), duplicates, checks, *bounds)


def _membership_claim(code: ConstraintCode, book: Codebook) -> Claim:
    claim = "every word is a codeword"
    if len(book) and book.length != code.length:
        return Claim(claim, False, f"the code has length {code.length:,}")
    outside = np.flatnonzero(~np.concatenate([np.empty(0, bool), *map(code.system.satisfied_by, book.batches())]))
    first = f", the first in row {outside[0]}" if len(outside) else ""
    return Claim(claim, not len(outside), f"{len(outside):,} outside the code{first}")


def _distance_claim(claimed: int, found: Distance, repeats: bool) -> Claim:
    claim = f"distance at least {claimed}"
    if repeats:
        return Claim(claim, claimed == 0, "a repeated word is at distance 0")
    holds = found.lower is None or found.lower >= claimed
    if not holds and (found.upper is None or found.upper >= claimed):
        raise OutOfTime(f"the distance is only known to be {found}, which settles nothing; allow more seconds")
    return Claim(claim, holds, f"found {found}")


def _positions(book: Codebook, found: Distance) -> tuple[int, int] | None:
    if found.witness is None:
        return None
    one, other = (int((book.packed == word).all(axis=1).argmax()) for word in pack(found.witness))
    return min(one, other), max(one, other)


def _within_limits(bound: Callable[..., int], cell: tuple[int, ...]) -> int | None:
    try:
        return bound(*cell)
    except (TooLarge, OutOfTime):
        return None
