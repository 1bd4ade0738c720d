"""Messages to pages and back, for arrays and sliding windows that are too large to number exactly."""

import contextlib
import reprlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.coding.encoder import BlockEncoder, Encoder, in_kind, not_a_codeword
from codedesign.coding.numbering import DEFAULT_SECONDS
from codedesign.support.arguments import bit_rows, choice, flag
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget
from codedesign_solvers.guided import FAILURE_BITS, VERSION, GuidedNumbering, find_guide, is_sliding_window
from codedesign_solvers.ranking import number_system


class NoGuide(InvalidInput):
    """The code is of neither kind that has a guide."""


class GuidedEncoder(BlockEncoder):
    """Carries `bits` bits, a few less than the code could hold, in each word of a large array or sliding window.

    `code` is a two-dimensional array with a number or a range of ones on each line, its points in any order, or a
    `window_code`. With `stream`, windows run on from each word into the next. `seconds` limits the set-up.

    The numbering is a stored format with a `version`, and is not `Encoder`'s. A message has no word with at most the
    `failure_probability`, and `Unencodable` is then raised.

    >>> encoder = GuidedEncoder("hypercube:64x64")
    >>> page = encoder.encode([0] * encoder.bits)
    >>> encoder.bits, page in encoder.code, bool(encoder.decode(page).any())
    (3671, True, False)
    """

    code: ConstraintCode
    version = VERSION
    failure_probability = 2.0**-FAILURE_BITS

    def __init__(
        self, code: ConstraintCode | str, *, stream: bool = False, seconds: float | None = DEFAULT_SECONDS
    ) -> None:
        self.code, self.stream, budget = require_code(code), flag("stream", stream), Budget(seconds)
        try:
            if not (guide := find_guide(self.code.system, self.stream, budget)):
                arrays = "" if stream else "a two-dimensional array or "
                raise NoGuide(
                    f"a guided {'stream' if stream else 'encoder'} takes {arrays}a sliding window that is not cyclic, "
                    f"with a number or a range of ones in each constraint, not {self.code!r}"
                )
            self._numbering = GuidedNumbering(guide, budget)
        except TooLarge as error:
            raise TooLarge(f"this code has no guided encoder: {error}") from None
        self.length, self.bits = self.code.length, self._numbering.bits

    def encode(self, messages: Any) -> np.ndarray:
        """Return the codeword of each of the `messages`. With `stream`, the words of one call make a whole stream."""
        return in_kind(messages, self._numbering.encode(bit_rows("message", messages, self.bits)))

    def encode_stream(self, messages: Iterable[Any]) -> Iterator[np.ndarray]:
        """Yield the words that `encode` would return, for any number of `messages`, at most eight behind them."""
        if not isinstance(messages, Iterable):
            raise InvalidInput(f"messages must be rows of 0 and 1, not {reprlib.repr(messages)}")
        return self._numbering.chain(row for message in messages for row in bit_rows("message", message, self.bits))

    def decode(self, words: Any, *, after: Any = None) -> np.ndarray:
        """Return the message of each of the `words`, or raise `InvalidInput`. It corrects no errors.

        To start in the middle of a stream, give the word that they come `after`.
        """
        messages, valid = self.try_decode(words, after=after)
        if not valid.all():
            row = int(valid.argmin())
            if self._rows(words)[row] not in self.code:
                raise not_a_codeword(row)
            place = " at that place of a stream" if self.stream else ""
            raise InvalidInput(f"the word in row {row} is in the code, but no message encodes to it{place}")
        return messages

    def try_decode(self, words: Any, *, after: Any = None) -> tuple[np.ndarray, np.ndarray]:
        """Return the messages of `words`, and which rows are valid. A word with no message gets zeros and False.

        `after` is as in `decode`.
        """
        rows, previous = self._rows(words), None if after is None else self._rows(after)[-1:]
        if previous is not None and not self.stream:
            raise InvalidInput("after is for streams; without stream=True, each word stands alone")
        if self.stream:
            first = self._numbering.decode(rows[:1], previous if previous is None or len(previous) else None)
            messages, valid = map(np.concatenate, zip(first, self._numbering.decode(rows[1:], rows), strict=True))
        else:
            messages, valid = self._numbering.decode(rows)
        words = flat_pages(words, self.code.shape)
        return in_kind(words, messages), in_kind(words, valid)

    def _rows(self, words: Any) -> np.ndarray:
        return super()._rows(flat_pages(words, self.code.shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(GuidedEncoder, stream=self.stream, seconds=None), (self.code,)

    def __repr__(self) -> str:
        words = "a stream of words" if self.stream else "words"
        return f"<GuidedEncoder: {self.bits:,} message bits in {words} of length {self.length:,}>"


def file_encoder(
    code: ConstraintCode | Codebook, kind: str, stream: bool, seconds: float | None
) -> Encoder | GuidedEncoder:
    """Return the encoder of that `kind`. "auto" goes by sizes and never by the clock, so it always chooses alike."""
    kind, budget = choice("encoder", kind, ("auto", "exact", "guided")), Budget(seconds)
    if stream and kind == "exact":
        raise InvalidInput("only the guided encoder makes streams")
    if stream or kind == "guided":
        return GuidedEncoder(code, stream=stream, seconds=seconds)  # type: ignore[arg-type]
    if kind == "exact" or isinstance(code, Codebook):
        return Encoder(code, seconds=seconds)
    if len(code.constraints) > 1 and is_sliding_window(code.system):
        try:  # a full attempt may take minutes to fail; tables that are built are kept for the encoder
            _tables = number_system(code.system, budget, quick=True)
        except TooLarge:
            with contextlib.suppress(TooLarge):
                return GuidedEncoder(code, seconds=budget.seconds_left)
    try:
        return Encoder(code, seconds=seconds)
    except TooLarge:
        with contextlib.suppress(NoGuide):
            return GuidedEncoder(code, seconds=budget.seconds_left)
        raise


def flat_pages(pages: Any, shape: tuple[int, ...]) -> Any:
    """Return a page or several as rows if they are laid out in the code's `shape`, and anything else as it is."""
    with contextlib.suppress(ValueError):  # the caller says which row is uneven
        if len(shape) > 1 and shape[0] > 1 and (given := np.shape(pages))[-len(shape) :] == shape:
            return np.asanyarray(pages).reshape(*given[: -len(shape)], np.prod(shape))
    return pages
