"""Messages to codewords and back."""

import numbers
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.numbering import DEFAULT_SECONDS, number_words
from codedesign.support.amounts import amount
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign_solvers.core import Budget
from codedesign_solvers.kernels import digit_count, from_bits, from_integers, less_than, to_bits, to_integers
from codedesign_solvers.ranking import slices


class BlockEncoder(ABC):
    """What encoders share: each word of a `length` carries the same number of `bits`."""

    code: ConstraintCode | Codebook
    length: int
    bits: int

    @abstractmethod
    def encode(self, messages: Any) -> np.ndarray: ...

    @abstractmethod
    def decode(self, words: Any) -> np.ndarray: ...

    def encode_bytes(self, data: bytes) -> np.ndarray:
        """Return the words for the bits of `data`, highest bit first, with zeros to fill the last message."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise InvalidInput(f"data must be bytes, not {reprlib.repr(data)}")
        octets = np.frombuffer(bytes(data), np.uint8)
        messages = np.zeros((self.words_for(len(octets)), self.bits), np.uint8)
        messages.reshape(-1)[: 8 * len(octets)] = np.unpackbits(octets)
        return self.encode(messages)

    def decode_bytes(self, words: Any, size: int) -> bytes:
        """Return the `size` bytes that `encode_bytes` turned into these `words`."""
        size, rows = integer("size", size), self._rows(words)
        if len(rows) != self.words_for(size):
            raise InvalidInput(f"{size:,} bytes take {self.words_for(size):,} words, not {len(rows):,}")
        bits = self.decode(rows).reshape(-1)
        if bits[8 * size :].any():
            raise InvalidInput(f"the word in row {len(rows) - 1} holds bits past the end of the data")
        return np.packbits(bits[: 8 * size]).tobytes()

    def words_for(self, size: int) -> int:
        """Return how many words hold `size` bytes."""
        if not self.bits:
            raise InvalidInput("a code with one word stores no bits; choose a code with two words or more")
        return -(-8 * integer("size", size) // self.bits)

    def _rows(self, words: Any) -> np.ndarray:
        return bit_rows("word", words, self.length)


class Encoder(BlockEncoder):
    """A numbering of a code's `size` words, and with it a bijection from messages of `bits` bits to the first words.

    A message is a rank in binary, the highest bit first. Every method takes one row or a batch, and answers in kind.
    `code` is a code or a codebook, and `seconds` limits the time to build the tables. `method` names the engine:
    array, elimination, binomial, diagram or list. It never changes the numbering.

    >>> import codedesign as cd
    >>> encoder = Encoder(cd.kwta_code(5, k=2))
    >>> encoder.encode([1, 0, 1]).tolist(), encoder.decode("01100").tolist()
    ([0, 1, 1, 0, 0], [1, 0, 1])
    """

    def __init__(
        self, code: ConstraintCode | Codebook | str, *, seconds: float | None = DEFAULT_SECONDS, method: str = "auto"
    ) -> None:
        self.code = code = require_words(code)
        try:
            self._ranking = number_words(code, Budget(seconds), method)
        except TooLarge as error:
            raise TooLarge(
                f"this code is too large to encode: {error}. GuidedEncoder takes large arrays and sliding windows"
            ) from None
        except OutOfTime:
            raise OutOfTime(f"no encoder within {seconds} s; allow more seconds") from None
        self.length, self.size = code.length, self._ranking.size
        self.bits = self.size.bit_length() - 1
        self._width = digit_count(self.size)

    def encode(self, messages: Any) -> np.ndarray:
        """Return the codeword of each of the `messages`."""
        rows = bit_rows("message", messages, self.bits)
        words = np.empty((len(rows), self.length), np.uint8)
        for part in slices(self._ranking, len(rows)):
            words[part] = self._ranking.unrank(from_bits(rows[part], self._width))
        return in_kind(messages, words)

    def decode(self, words: Any) -> np.ndarray:
        """Return the message of each of the `words`, or raise `InvalidInput`. It corrects no errors."""
        messages, valid = self.try_decode(words)
        if not valid.all():
            row = int(valid.argmin())
            _, in_code = self._ranks(bit_rows("word", words, self.length)[row : row + 1])
            if in_code[0]:
                raise InvalidInput(
                    f"the word in row {row} is in the code, but no {self.bits}-bit message encodes to it"
                )
            raise not_a_codeword(row)
        return messages

    def try_decode(self, words: Any) -> tuple[np.ndarray, np.ndarray]:
        """Return the messages of `words`, and which rows are valid. A word with no message gets zeros and False."""
        ranks, valid = self._ranks(bit_rows("word", words, self.length))
        valid &= less_than(ranks, 1 << self.bits)
        ranks[~valid] = 0
        return in_kind(words, to_bits(ranks, self.bits)), in_kind(words, valid)

    def rank(self, word: Any) -> Any:
        """Return a `word`'s number, from 0 to `size` - 1, or a list of them for a batch."""
        ranks, valid = self._ranks(bit_rows("word", word, self.length))
        if not valid.all():
            raise not_a_codeword(int(valid.argmin()))
        return in_kind(word, to_integers(ranks).tolist())

    def unrank(self, rank: Any) -> np.ndarray:
        """Return the codeword with a `rank`, or a batch for several."""
        single = isinstance(rank, str) or not isinstance(rank, Iterable) or getattr(rank, "shape", None) == ()
        given = [rank] if single else rank.tolist() if isinstance(rank, np.ndarray) else list(rank)
        for row, number in enumerate(given):
            if type(number) is not int:
                given[row] = number = integer(f"the rank in row {row}", number, None)
            if not 0 <= number < self.size:
                raise InvalidInput(
                    f"the rank in row {row} is out of range; ranks are from 0 to {amount(self.size - 1)}"
                )
        ranks, words = from_integers(given, self._width), np.empty((len(given), self.length), np.uint8)
        for part in slices(self._ranking, len(ranks)):
            words[part] = self._ranking.unrank(ranks[part])
        return words[0] if single else words

    def _ranks(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ranks, valid = np.empty((len(words), self._width), np.uint32), np.empty(len(words), bool)
        words = np.require(words, requirements="W")  # a read-only array would compile the kernels again
        for part in slices(self._ranking, len(words)):
            ranks[part], valid[part] = self._ranking.rank(words[part])
        return ranks, valid

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Encoder, seconds=None), (self.code,)

    def __repr__(self) -> str:
        return f"<Encoder: {self.bits:,} message bits in words of length {self.length:,}>"


def in_kind(given: Any, answers: Any) -> Any:
    """Return the one answer if what was given is a single row rather than a batch."""
    if len(answers) == 1 and (
        isinstance(given, str) or not len(given) or isinstance(given[0], numbers.Number | np.bool_)
    ):
        return answers[0]
    return answers


def not_a_codeword(row: int) -> InvalidInput:
    return InvalidInput(f"the word in row {row} is not in the code; correct its errors with a decoder first")
