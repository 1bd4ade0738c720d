"""The facts about anybody's list of words, and whether claims about it hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from codedesign.analysis.distance import Distance, minimum_distance
from codedesign.codes.bounds import TABLE_DATE, Record, delsarte_bound, johnson_bound, known_record
from codedesign.codes.codebook import Codebook
from codedesign.support.arguments import integer
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import Budget, pack, sort_keys


class Claim(NamedTuple):
    claim: str
    ok: bool
    detail: str


@dataclass(frozen=True, eq=False, repr=False)
class CodebookCheck:
    """What `check_codebook` found. Size, weights and distance are those of the distinct words."""

    length: int
    size: int
    weights: dict[int, int]
    """The number of words of each weight."""
    distance: Distance
    witness: tuple[int, int] | None
    """The positions in the list of a closest pair."""
    duplicates: np.ndarray
    """A row for each repeat: the position of the word's first place in the list, and its own."""
    checks: list[Claim]
    johnson: int | None = None
    """The bounds need a constant weight and a known distance, and are None past their limits of size or time."""
    delsarte: int | None = None
    record: Record | None = None

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def standing(self) -> str | None:
        """How the size compares with our copy of the table of records, and with the upper bounds."""
        upper = min(filter(None, (self.johnson, self.delsarte, self.record and self.record.upper)), default=None)
        optimal = "optimal: no such code is larger" if self.size == upper else None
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


def check_codebook(
    words: Any,
    *,
    distance: int | None = None,
    size: int | None = None,
    weight: int | None = None,
    length: int | None = None,
    seconds: float | None = None,
) -> CodebookCheck:
    """Measure a list of `words`, and check that none repeats and that any claims hold.

    The claims are the `length`, the `size`, each word's `weight`, and a `distance` that means "at least". If `seconds`
    leave a claim unsettled, it raises `OutOfTime`.

    >>> check_codebook(["0011", "1100", "0101"], distance=4)
    <CodebookCheck: 3 words of length 4, distance 2; FAILED: distance at least 4>
    """
    claimed = {"length": length, "size": size, "weight": weight, "distance": distance}
    claimed = {name: integer(name, value) for name, value in claimed.items() if value is not None}
    budget, listed = Budget(seconds), Codebook.from_words(words)
    _, first, place = np.unique(sort_keys(listed.packed), return_index=True, return_inverse=True)
    repeats = np.flatnonzero(first[place] != np.arange(len(listed)))
    book = Codebook(listed.packed[np.sort(first)], listed.length)
    weights = {ones: count for ones, count in enumerate(np.bincount(book.weights).tolist()) if count}
    found = minimum_distance(book, seconds=seconds)

    checks = [Claim("no word repeats", not len(repeats), f"{len(repeats):,} repeated")]
    for name, values in {"length": [book.length], "size": [len(book)], "weight": list(weights)}.items():
        if name in claimed:
            ok = all(value == claimed[name] for value in values)
            checks.append(Claim(f"{name} {claimed[name]}", ok, f"found {', '.join(map(str, values)) or 'no word'}"))
    if distance is not None:
        checks.append(_distance_claim(distance, found, bool(len(repeats))))
    bounds: tuple[Any, ...] = ()
    if len(weights) == 1 and found.exact and found.lower is not None:
        cell = (book.length, found.lower, *weights)
        delsarte = partial(delsarte_bound, seconds=budget.remaining)
        bounds = (_within_limits(johnson_bound, cell), _within_limits(delsarte, cell), known_record(*cell))
    duplicates = np.column_stack([first[place[repeats]], repeats])
    return CodebookCheck(book.length, len(book), weights, found, _positions(listed, found), duplicates, checks, *bounds)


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
