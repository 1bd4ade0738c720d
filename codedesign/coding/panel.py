"""A panel of barcodes, and the assignment of reads to its names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.codebook import Codebook
from codedesign.coding.levels import ASK_FOR_LEVELS, look_unsigned
from codedesign.coding.received import finite_rows, received_values
from codedesign.support import html
from codedesign.support.arguments import real
from codedesign.support.errors import InvalidInput
from codedesign.support.parallel import run_parts, worker_count
from codedesign_solvers.core import progress
from codedesign_solvers.posteriors import best_two

_PRODUCTS_A_PART = 2**26


class Panel(Codebook):
    """The barcodes of some genes and then of blanks, at `distance` or more. As CSV it is written in MERlin's form.

    Each word has one of the `names` and one of the `ids`, each bit one of the `readouts`, and each gene a level of
    `expression`, by default 1. `shortest` says that a bound excludes every smaller length. `packed` and `length` are as
    for any `Codebook`.
    """

    names: tuple[str, ...]

    def __init__(
        self,
        packed: np.ndarray,
        length: int,
        *,
        names: Sequence[str],
        ids: Sequence[str],
        readouts: Sequence[str],
        distance: int,
        expression: np.ndarray,
        shortest: bool,
    ) -> None:
        super().__init__(packed, length, names=names)
        self.ids, self.readouts, self.expression = tuple(map(str, ids)), tuple(readouts), expression
        self.genes, self.blanks = self.names[: len(expression)], self.names[len(expression) :]
        self.weight, self.distance, self.shortest = int(self.weights[0]), distance, shortest

    @property
    def loads(self) -> np.ndarray:
        """The total expression of the genes that have a 1 at each bit."""
        return self.expression @ self[: len(self.genes)]

    def decode(self, reads: Any, **options: Any) -> "Assignments":
        """Return `assign_reads` of these `reads`, with its options."""
        return assign_reads(self, reads, **options)

    def __repr__(self) -> str:
        words = f"{len(self.genes):,} genes and {len(self.blanks):,} blanks"
        return f"<Panel: {words} in {self.length} bits, weight {self.weight}, distance {self.distance}>"


@dataclass(frozen=True, eq=False, repr=False)
class Assignments:
    """For each read, the name that it is `assigned`, in `names`, or None. For a single read there is no batch axis.

    `nearest` is the index of its nearest word in any case, and `margin` that word's lead over the next, which for bits
    is the difference in distance. `errors` adds up the readings that go against the word, each by at most 1.
    """

    names: np.ndarray
    assigned: np.ndarray
    nearest: np.ndarray
    margin: np.ndarray
    errors: np.ndarray

    def counts(self) -> Counter[str]:
        """Return the number of reads of each name."""
        return Counter(np.atleast_1d(self.names)[np.atleast_1d(self.assigned)].tolist())

    def __repr__(self) -> str:
        return f"<Assignments: {np.sum(self.assigned):,} of {np.size(self.assigned):,} reads have a name>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], html.table(("name", "reads"), self.counts().most_common()))


def assign_reads(
    words: Any,
    reads: Any,
    *,
    levels: Any = None,
    hard: bool | None = None,
    margin: float = 1,
    errors: float | None = None,
    workers: int | None = None,
) -> Assignments:
    """Give each of the `reads` the name of its nearest word among the `words`, or for unnamed words its index as text.

    Reads are bits, soft values around -1 and 1, or raw readings with their `levels`; `hard` is as for a decoder. One
    is left unassigned if it is tied, leads by less than `margin`, or has more than so many `errors`. By default those
    must be under half the minimum distance. `workers` is the number of threads, by default one a core.

    >>> book = {"Actb": "111000", "Gad1": "100110", "Sst": "010101"}
    >>> assign_reads(book, ["111001", "110100", "000110"]).names.tolist()
    ['Actb', None, 'Gad1']
    """
    book, threads, margin = _codebook(words), worker_count(workers), real("margin", margin, 0)
    values = received_values(reads, book.length, hard, levels)
    if levels is None and look_unsigned(values):
        raise InvalidInput(f"a margin needs the scale of these readings; {ASK_FOR_LEVELS}")
    most_errors = _correctable(book) if errors is None else real("errors", errors, 0)
    rows, bits = np.atleast_2d(values), book[:]
    nearest, (leads, against) = np.empty(len(rows), np.int64), np.empty((2, len(rows)))
    size = 1 + _PRODUCTS_A_PART // (int(book.weights.sum()) + 100 * book.length)

    def assign_part(first: int) -> None:
        part = slice(first, first + size)
        nearest[part], leads[part], against[part] = best_two(bits, finite_rows(rows[part], first))

    with progress("Assigning", len(rows)) as advance:
        for _ in run_parts(assign_part, range(0, len(rows), size), workers=threads if len(rows) > size else 1):
            advance(size)
    assigned = (leads > 0) & (leads >= margin) & (against <= most_errors)
    names = np.array([*(book.names or map(str, range(len(book)))), None], object)[np.where(assigned, nearest, -1)]
    fields = names, assigned, nearest, leads, against
    return Assignments(*(fields if values.ndim == 2 else (field[0] for field in fields)))


def _codebook(words: Any) -> Codebook:
    from codedesign.analysis.listing import codewords

    book = require_words(words)
    if not len(book := book if isinstance(book, Codebook) else codewords(book)):
        raise InvalidInput("there are no words to assign reads to")
    return book


def _correctable(book: Codebook) -> float:
    from codedesign.analysis.distance import minimum_distance
    from codedesign_solvers.core import distinct_words

    distance = minimum_distance(Codebook(distinct_words(book.packed), book.length)).value
    return np.nextafter((distance or book.length) / 2, 0)
