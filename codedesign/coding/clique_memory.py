"""Gripon and Berrou's associative memory, which stores each message as a clique."""

import reprlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.codebook import Codebook
from codedesign.coding.received import unmasked
from codedesign.support import html
from codedesign.support.arguments import bit_rows, choice, integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import limb_count, pack, progress
from codedesign_solvers.decoding import ERASED, add_cliques, decode_globally, fire_nearest, fire_symbols, read_out

MAX_FANALS = 1 << 16
MAX_CLUSTERS = 256
MAX_ITERATIONS = 100
RULES = ("max", "sum")
_LIMB_STEPS_A_CALL = 1 << 28
_storing = threading.Lock()  # two kernels setting bits of one limb would lose an edge; a lock a memory would not pickle


@dataclass(frozen=True, eq=False, repr=False)
class Recall:
    """What the network settled on, a row for each probe; a single probe gives a single message and single flags.

    `messages` has `ERASED` in each cluster where several fanals fire, or none, and such a row is `ambiguous`. A row is
    `valid` if it is a clique of the network, as every stored message is.
    """

    messages: np.ndarray
    ambiguous: np.ndarray
    valid: np.ndarray
    _undecided_rows: np.ndarray
    _undecided_firing: np.ndarray

    def candidates(self, row: int = 0) -> list[list[int]]:
        """Return, cluster by cluster, the symbols that fire for the probe in one `row`."""
        messages = np.atleast_2d(self.messages)
        row = integer("row", row, 0, len(messages) - 1)
        if ERASED not in messages[row]:
            return messages[row, :, None].tolist()
        octets = self._undecided_firing[self._undecided_rows.searchsorted(row)].astype("<u8").view(np.uint8)
        return [np.flatnonzero(fanals).tolist() for fanals in np.unpackbits(octets, axis=1, bitorder="little")]

    def descriptions(self) -> Iterator[str]:
        """Yield each result as text, such as `0 1 2|4 ?, ambiguous`."""
        rows = zip(np.atleast_2d(self.messages).tolist(), np.atleast_1d(self.valid), strict=True)
        for row, (symbols, valid) in enumerate(rows):
            if ERASED in symbols:
                yield " ".join("|".join(map(str, fanals)) or "?" for fanals in self.candidates(row)) + ", ambiguous"
            else:
                yield " ".join(map(str, symbols)) + ("" if valid else ", not a clique")

    def __repr__(self) -> str:
        if self.messages.ndim == 1:
            return f"<Recall: {next(self.descriptions())}>"
        probes, valid, ambiguous = len(self.valid), self.valid.sum(), self.ambiguous.sum()
        return f"<Recall of {probes:,} probes: {valid:,} valid, {ambiguous:,} ambiguous>"

    def _repr_html_(self) -> str:
        return html.card(
            "Recall", html.table(("probe", "message"), enumerate(self.descriptions()), np.size(self.valid))
        )


class CliqueMemory:
    """A network of `clusters` clusters of `size` fanals. A message is one symbol from 0 to `size` - 1 a cluster.

    >>> memory = CliqueMemory(clusters=4, size=8)
    >>> memory.store([[0, 1, 2, 3], [0, 1, 4, 5]])
    >>> memory.recall([0, None, 2, None]), memory.recall([0, 1, None, None])
    (<Recall: 0 1 2 3>, <Recall: 0 1 2|4 3|5, ambiguous>)
    """

    def __init__(self, clusters: int, size: int) -> None:
        self.clusters = integer("clusters", clusters, 2, MAX_CLUSTERS)
        self.size = integer("size", size, 2)
        if self.clusters * self.size > MAX_FANALS:
            raise TooLarge(f"{clusters} clusters of {size:,} are past the limit of {MAX_FANALS:,} fanals in all")
        self._limbs = limb_count(self.size)
        self._edges = np.zeros((self.clusters, self.size, self.clusters * self._limbs), np.uint64)
        self._edge_count = 0

    @property
    def density(self) -> float:
        """The share of the possible edges that are present."""
        return 2 * self._edge_count / (self.clusters * (self.clusters - 1) * self.size**2)

    def store(self, messages: Any) -> None:
        """Add `messages`: one, or rows of them. If any is refused, none is stored."""
        rows = np.atleast_2d(self._symbols("message", messages, 0))
        step = (1 << 22) // self.clusters**2
        for start in range(0, len(rows), step):
            with _storing:
                self._edge_count += add_cliques(self._edges, rows[start : start + step])

    def recall(self, probes: Any, *, iterations: int = 4, gamma: float = 1, rule: str = "max") -> Recall:
        """Complete and correct `probes`, one or many; an unknown symbol is `None`, `ERASED` or masked.

        In each of `iterations` rounds a fanal scores `gamma` for firing, and 1 for each cluster in which a neighbour
        fires. The highest scores in each cluster fire next. A stored message that fits a probe keeps firing, so
        erasures alone can leave recall ambiguous but never wrong. `rule="sum"`, the papers' rule, counts each neighbour
        and has no such promise.
        """
        symbols = self._symbols("probe", probes, ERASED)
        rows = np.atleast_2d(symbols)
        return self._decode(
            lambda part, firing: fire_symbols(rows[part], firing), symbols.shape, iterations, gamma, rule
        )

    def recall_bits(
        self,
        received: Any,
        patterns: Any,
        *,
        erased: Any = False,
        iterations: int = 4,
        gamma: float = 1,
        rule: str = "max",
    ) -> Recall:
        """Recall from noisy bits: decode each sub-message locally to its nearest patterns, then go on as `recall` does.

        `patterns` has a row of bits for each symbol, and a row of `received` joins one sub-message a cluster. `erased`
        is True for the clusters to ignore, in all rows or row by row. `iterations=0` gives local decoding alone.
        A masked bit is erased. `gamma` and `rule` are as for `recall`.
        """
        book = Codebook.from_words(patterns)
        if len(book) != self.size or not book.length:
            raise InvalidInput(f"give {self.size} patterns of at least one bit, not {len(book)} of {book.length}")
        received, masked = unmasked(received)
        rows = bit_rows("probe", received, self.clusters * book.length)
        if masked is not None and masked.size != rows.size:
            raise InvalidInput("a whole probe is masked or missing; drop it, or give the probes as rows of bits")
        try:
            ignored = np.broadcast_to(erased, (len(rows), self.clusters)).astype(bool, casting="safe")
        except (ValueError, TypeError):
            raise InvalidInput(f"erased must be True or False for each cluster, not {reprlib.repr(erased)}") from None
        by_limb = np.array(book.packed.T, order="C")

        def decode_locally(part: slice, firing: np.ndarray) -> None:
            heard = pack(rows[part].reshape(-1, book.length))
            hidden = (
                np.zeros_like(heard)
                if masked is None
                else pack(masked.reshape(rows.shape)[part].reshape(-1, book.length))
            )
            fire_nearest(heard, ~hidden, by_limb, firing.reshape(-1, self._limbs))
            firing[ignored[part]] = 0

        single = isinstance(received, str) or (np.ndim(received) == 1 and np.size(received) == rows.size > 0)
        return self._decode(decode_locally, ignored.shape[single:], iterations, gamma, rule)

    def _decode(
        self,
        fire: Callable[[slice, np.ndarray], None],
        shape: tuple[int, ...],
        iterations: int,
        gamma: float,
        rule: str,
    ) -> Recall:
        iterations = integer("iterations", iterations, 0, MAX_ITERATIONS)
        settings = iterations, real("gamma", gamma, 0), choice("rule", rule, RULES) == "max"
        messages = np.empty(shape, np.int32).reshape(-1, self.clusters)
        valid, ambiguous = np.empty((2, len(messages)), bool)
        undecided = [np.empty((0, self.clusters, self._limbs), np.uint64)]
        step = max(1, min(4096, _LIMB_STEPS_A_CALL // (self._edges.size * (iterations + 1))))  # were all fanals to fire
        with progress("Recalling", len(messages)) as advance:
            for start in range(0, len(messages), step):
                part = slice(start, start + step)
                firing = np.zeros((*messages[part].shape, self._limbs), np.uint64)
                fire(part, firing)
                decode_globally(self._edges, firing.reshape(len(firing), -1), *settings)
                read_out(self._edges, firing, messages[part], valid[part])
                ambiguous[part] = (messages[part] == ERASED).any(axis=1)
                undecided.append(firing[ambiguous[part]])
                advance(len(firing))
        rows = 0 if len(shape) == 1 else slice(None)
        return Recall(
            messages[rows], ambiguous[rows], valid[rows], np.flatnonzero(ambiguous), np.concatenate(undecided)
        )

    def _symbols(self, name: str, rows: Any, lowest: int) -> np.ndarray:
        """Return a fresh int32 copy of one row or several, checked because the kernels index with it."""
        plain, masked = unmasked(rows)
        if masked is not None and masked.any() and lowest != ERASED:
            raise InvalidInput(f"a {name} must be whole, but a symbol is masked or missing; drop its row")
        try:
            array = np.asarray(plain)
            if array.dtype == object and lowest == ERASED:
                array = np.array(np.where(np.equal(array, None), ERASED, array).tolist())  # type: ignore[call-overload]
        except ValueError:
            raise InvalidInput(
                f"every {name} must have {self.clusters} symbols, but the rows differ in length"
            ) from None
        if array.shape == (0,):
            array = np.empty((0, self.clusters), np.int32)
        if array.ndim not in (1, 2) or array.dtype.kind not in "iu" or array.shape[-1] != self.clusters:
            raise InvalidInput(
                f"a {name} must be {self.clusters} whole numbers from 0 to {self.size - 1}, not {reprlib.repr(rows)}"
            )
        if array.size and (array.min() < lowest or array.max() >= self.size):
            table = np.atleast_2d(array)
            row, cluster = np.argwhere((table < lowest) | (table >= self.size))[0]
            raise InvalidInput(
                f"the {name} in row {row} has symbol {table[row, cluster]} in cluster {cluster}; "
                f"symbols run from 0 to {self.size - 1}"
            )
        symbols = np.array(array, np.int32, order="C")
        if masked is not None:
            symbols[masked] = ERASED
        return symbols

    def __repr__(self) -> str:
        return f"<CliqueMemory: {self.clusters} clusters of {self.size:,}, density {self.density:.3g}>"
