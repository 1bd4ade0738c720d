"""What all decoders share: the call, its result, and the refusal of an empty code."""

import contextlib
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.coding.received import checked_readings, finite_rows
from codedesign.support import html
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign.support.parallel import run_parts, worker_count
from codedesign_solvers.core import progress
from codedesign_solvers.decoding import Optimiser

EMPTY_CODE = "this code has no words, so nothing can be sent or decoded; try another k or fewer constraints"
_VALUES_A_PART = 2**20  # with smaller parts, threads spend their time waiting for the GIL
_FEWEST_WORDS_A_PART = 256


@dataclass(frozen=True, eq=False, repr=False)
class Decoded:
    """A decoder's `words`, and whether each is `valid`: a codeword. For a single word there is no batch axis.

    `optimal`, from `MLDecoder`, says that no codeword is nearer, and is False only where the search limit was hit.
    `tied`, from it and from `BestGuessDecoder`, says that another codeword is as near. A network gives the Euler
    `steps` that it took, and a decoder of a `Codebook` with names gives the words' `names`.
    """

    words: np.ndarray
    valid: np.ndarray
    optimal: np.ndarray | None = None
    steps: np.ndarray | None = None
    tied: np.ndarray | None = None
    names: np.ndarray | None = None
    _find_margins = None  # set after decoding; no field, so copies and tables leave it out

    @functools.cached_property
    def margin(self) -> np.ndarray | None:
        """From `MLDecoder`: by how much the total of y over the word's ones beats that of the next best codeword.

        For log-likelihood ratios it is the log of how much likelier the word is, and for hard bits the difference in
        distance. It is 0 for a tie, infinite if there is no other word, and NaN where the search limit was hit. It is
        worked out when it is first read.
        """
        return None if self._find_margins is None else self._find_margins().reshape(np.shape(self.valid))[()]

    def __repr__(self) -> str:
        proved = "" if self.optimal is None else f", {np.sum(self.optimal):,} proved optimal"
        tied = f", {np.count_nonzero(self.tied):,} tied" if self.tied is not None and self.tied.any() else ""
        return f"<Decoded: {np.sum(self.valid):,} of {np.size(self.valid):,} are codewords{proved}{tied}>"

    def _repr_html_(self) -> str:
        words = np.atleast_2d(self.words)
        columns = {name: np.atleast_1d(field) for name, field in _fields(self).items() if name != "words"}
        rows = zip(map(bit_string, words), *columns.values(), strict=True)
        return html.card(repr(self)[1:-1], html.table(("word", *columns), rows, len(words)))

    def only(self) -> "Decoded":
        """Return the answer to a batch of one word, without the batch axis."""
        return Decoded(**{name: field[0] for name, field in _fields(self).items()})._finding(self._find_margins)

    def _finding(self, margins: Callable[[], np.ndarray] | None) -> "Decoded":
        vars(self)["_find_margins"] = margins
        return self


@runtime_checkable
class Decoder(Protocol):
    """What `simulate` asks of a decoder: a `decode` method. Nothing need inherit from this class.

    To keep a journal it also needs `settings`: a dict of JSON values that changes whenever its answers would.

    >>> class Signs:
    ...     def decode(self, y):
    ...         return y > 0
    >>> isinstance(Signs(), Decoder)
    True
    """

    def decode(self, y: np.ndarray, /) -> "np.ndarray | Decoded":
        """Return a row of bits for each row of `y`, or an object with those as `words`.

        `y` holds float64 soft values: positive for 1, negative for 0, and zero for an erasure.
        """


class BatchDecoder(ABC):
    """The built-in decoders. They keep no state between calls, and a word's result never depends on its batch."""

    code: ConstraintCode | Codebook
    settings: dict[str, Any]
    """The arguments, defaults filled in, that would build this decoder again."""

    @abstractmethod
    def decode_rows(self, received: np.ndarray) -> Decoded:
        """Decode `received`, which is finite, contiguous float64 rows, on the calling thread, without checking them."""

    def decode(self, y: Any, *, hard: bool | None = None, levels: Any = None, workers: int | None = None) -> Decoded:
        """Decode one received word, or a row for each of many.

        Soft values in `y` may be on any scale: positive for 1, negative for 0, and zero or masked for an erasure.
        Integers, booleans and strings that hold only 0 and 1 are hard bits. Where that could be either, `hard` must
        say which is meant. Raw readings need `levels`: the pair of those that a 0 and a 1 usually give, as two numbers
        or two for each point. `workers` is the number of threads, by default one a core.
        """
        values = checked_readings(y, self.code, hard, levels)
        rows, threads = np.atleast_2d(values), worker_count(workers)
        size = min(1 + _VALUES_A_PART // self.code.length, max(_FEWEST_WORDS_A_PART, len(rows) // threads + 1))
        out = self.decode_rows(finite_rows(rows)) if len(rows) <= size else self._decode_parts(rows, size, threads)
        out = out._finding(self._margin_finder(rows, out.words))
        return out if values.ndim == 2 else out.only()

    def _margin_finder(self, rows: np.ndarray, words: np.ndarray) -> Callable[[], np.ndarray] | None:
        return None

    def _decode_parts(self, rows: np.ndarray, size: int, threads: int) -> Decoded:
        blank = _fields(self.decode_rows(finite_rows(rows[:0])))
        whole = {name: np.empty((len(rows), *field.shape[1:]), field.dtype) for name, field in blank.items()}

        def decode_part(first: int) -> None:
            part = slice(first, first + size)
            for name, field in _fields(self.decode_rows(finite_rows(rows[part], first))).items():
                whole[name][part] = field

        with progress("Decoding", len(rows)) as advance:
            for _ in run_parts(decode_part, range(0, len(rows), size), workers=threads):
                advance(size)
        return Decoded(**whole)

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({self.code!r}{settings})"


def _fields(out: Decoded) -> dict[str, np.ndarray]:
    return {name: field for name, field in vars(out).items() if field is not None and "margin" not in name}


@functools.lru_cache(maxsize=16)
def refuse_empty(code: ConstraintCode) -> None:
    """Raise if a short search, or failing that a short count, shows that the code has no words."""
    from codedesign.analysis.counting import count

    if code.system.contradictory:
        raise InvalidInput(EMPTY_CODE)
    with contextlib.suppress(TooLarge, OutOfTime):
        optimiser = Optimiser(code.system)
        any_gains = np.random.default_rng(0).normal(size=(1, code.length))
        _, found, finished, _ = optimiser.solve(any_gains, 1 + 2**25 // optimiser.step_cost)
        if not found[0] and (finished[0] or count(code, seconds=0.3) == 0):
            raise InvalidInput(EMPTY_CODE)
