"""List a code's words."""

import functools
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor

import numpy as np

from codedesign.analysis.jobs import finish_parts, open_journal, signatures
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.support.arguments import integer
from codedesign.support.errors import TooLarge
from codedesign.support.parallel import worker_count
from codedesign.support.storage import PathLike
from codedesign_solvers.core import UNLIMITED, Budget, System, limb_count, progress, sort_words, unpack
from codedesign_solvers.estimation import seems_larger
from codedesign_solvers.listing import LISTERS, Lister, batches, choose_lister, eager_batches, patience

MAX_BYTES = 2**31
"""The most that a codebook's packed words may take."""

_UNCHECKED_BYTES = 2**26
_SORTING_SECONDS_A_LIMB = 1e-8


def codewords(
    code: ConstraintCode | str,
    limit: int | None = None,
    method: str = "auto",
    *,
    seconds: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    journal: PathLike | None = None,
) -> Codebook:
    """Return the words of a `code` in lexicographic order, or raise `OutOfTime` once `seconds` pass.

    With a `limit`, they are the first that the search finds, the same on every run, and `complete` says if that is
    all. Without one, a long listing runs in parts on `workers` threads or on an `executor`, and resumes from a
    `journal` file. `method` names the engine: linear, join, diagram, backtracking, cover, lattice, or sat for a slow,
    independent check.

    >>> import codedesign as cd
    >>> codewords(cd.net_code(7, classes=4))
    <Codebook: 5,726 words of length 49>
    """
    code, budget, workers = require_code(code), Budget(seconds), worker_count(workers)
    system, method = code.system, LISTERS.checked(method)
    gatherer = _Gatherer(system, budget)
    if limit is not None:
        limit = integer("limit", limit)
        found = gatherer.join(
            eager_batches(system, budget) if method == "auto" else batches(system, budget, method), limit
        )
    else:
        refuse = functools.partial(gatherer.require_room, 0)
        with open_journal(journal, "listing", code) as finished:
            lister = choose_lister(system, budget, method, signatures(finished, "Listing"), refuse)
            work = functools.partial(gatherer.list_part, lister)
            parts = finish_parts("Listing", lister, work, budget, journal=finished, workers=workers, executor=executor)
            found = gatherer.join(np.reshape(np.asarray(part, np.uint64), (-1, gatherer.limbs)) for part in parts)
    kept = found[:limit]
    return Codebook(sort_words(kept), code.length, code=code, complete=len(kept) == len(found))


def stream(
    code: ConstraintCode | str, batch: int = 65_536, *, packed: bool = False, method: str = "auto"
) -> Iterator[np.ndarray]:
    """Yield every word of a `code` once, at most `batch` at a time, in little memory.

    The order is the search's: the same on every run, but not lexicographic. Rows are uint8 bits, or with `packed`
    the uint64 limbs that a `Codebook` stores. `method` is as for `codewords`.

    >>> import codedesign as cd
    >>> sum(len(words) for words in stream(cd.hypercube_code(6)))
    297200
    """
    system, batch = require_code(code).system, integer("batch", batch, 1)
    source = batches(system, UNLIMITED, LISTERS.checked(method))
    pieces = (found[start : start + batch] for found in source for start in range(0, len(found), batch))
    return pieces if packed else (unpack(piece, system.length) for piece in pieces)


class _Gatherer:
    """Joins batches. Once the work proves long or large, it makes sure that the result will fit."""

    def __init__(self, system: System, budget: Budget) -> None:
        self._system, self._budget, self.limbs = system, budget, limb_count(system.length)
        self._room = MAX_BYTES // (8 * self.limbs)

    def list_part(self, lister: Lister, part: int) -> np.ndarray:
        return self.join(lister.words(part, self._budget))

    def join(self, source: Iterable[np.ndarray], limit: int | None = None) -> np.ndarray:
        """Stop once the words pass `limit`."""
        found, words, started = [np.zeros((0, self.limbs), np.uint64)], 0, time.monotonic()
        with progress("Listing", limit) as advance:
            for batch in source:
                found.append(batch)
                words += len(batch)
                advance(len(batch))
                if limit is not None and words > limit:
                    break
                if (
                    8 * self.limbs * words > _UNCHECKED_BYTES
                    or time.monotonic() - started > patience(self._system) / 1e9
                ):
                    self.require_room(words, limit)
        self._budget.afford(words * self.limbs * _SORTING_SECONDS_A_LIMB)
        return np.concatenate(found)

    def require_room(self, words: int, limit: int | None = None) -> None:
        if words > self._room or ((limit is None or limit > self._room) and self._seems_too_large):
            raise TooLarge(
                f"this code appears to have more than the {self._room:,} words that fit in {MAX_BYTES >> 30} GiB; "
                "take some with limit, go through them all with stream, or get their number with count"
            )

    @functools.cached_property
    def _seems_too_large(self) -> bool:
        return seems_larger(self._system, self._room, self._budget)
