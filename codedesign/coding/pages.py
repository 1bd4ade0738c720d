"""A file's data as numbered pages, and its recovery from noisy readings of them."""

import contextlib
import functools
import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.coding.encoder import Encoder
from codedesign.coding.guided import GuidedEncoder
from codedesign.coding.maximum_likelihood import MLDecoder
from codedesign.support.errors import TooLarge

_CHECK_BITS = 32
_GUESSES = 2, 6, 8, 16, 32
"""A page that fails its check gets rounds of so many other guesses."""
_HOPELESS = 10
"""The rounds end if most guesses differ from the likeliest word in more bits than this."""


class Recovered(NamedTuple):
    data: np.ndarray
    """Each page's bits of data, or zeros if it is not good."""
    good: np.ndarray
    words: np.ndarray
    """The best guess at what was written."""


class Pages:
    """Each page holds `bits` of data. A guided page starts with a check of its data, its number and the `header`.

    The check tells which page was corrected to the wrong codeword, or belongs elsewhere. An exact page has none.
    """

    def __init__(self, encoder: Encoder | GuidedEncoder, header: bytes) -> None:
        self.encoder, self.header, self.length = encoder, header, encoder.length
        self.shape = encoder.code.shape if isinstance(encoder.code, ConstraintCode) else (encoder.length,)
        self.check_bits = min(_CHECK_BITS, encoder.bits // 2) if isinstance(encoder, GuidedEncoder) else 0
        self.stream = isinstance(encoder, GuidedEncoder) and encoder.stream
        self.bits = encoder.bits - self.check_bits
        encoder.words_for(0)  # refuses a code that stores no bits

    def count(self, size: int) -> int:
        """Return how many pages hold `size` bytes."""
        return -(-8 * size // self.bits)

    def write(self, chunks: Iterable[bytes]) -> Iterator[np.ndarray]:
        """Yield batches of pages. Every chunk but the last fills whole pages."""
        if isinstance(self.encoder, GuidedEncoder) and self.stream:
            return (word[None] for word in self.encoder.encode_stream(self._messages(chunks)))
        return map(self.encoder.encode, self._messages(chunks))

    def recover(self, words: np.ndarray, values: np.ndarray | None, first: int, after: np.ndarray | None) -> Recovered:
        """Read the pages from number `first` on, given their hard `words` and any soft `values`.

        `after` is the best guess at the page before them.
        """
        out = Recovered(*self._read(words, first + np.arange(len(words)), after), words.copy())
        doubtful = np.flatnonzero(~out.good)
        if not len(doubtful):
            return out
        soft = 2.0 * words[doubtful] - 1 if values is None else values[doubtful]
        likeliest, tied = self._nearest(soft)
        out.words[doubtful] = likeliest
        if not self.stream:
            out.data[doubtful], out.good[doubtful] = self._read(likeliest, first + doubtful, None)
        for index in np.flatnonzero(~out.good[doubtful]) if self.check_bits else ():
            row = doubtful[index]
            before = out.words[row - 1] if row else after
            for guess in self._guesses(words[row], likeliest[index], soft[index], tied[index]):
                data, good = self._read(guess[None], first + row[None], before)
                if good[0]:
                    out.data[row], out.good[row], out.words[row] = data[0], True, guess
                    break
        return out

    def _messages(self, chunks: Iterable[bytes]) -> Iterator[np.ndarray]:
        first = 0
        for chunk in chunks:
            bits = np.unpackbits(np.frombuffer(chunk, np.uint8), count=self.count(len(chunk)) * self.bits)
            data = bits.reshape(-1, self.bits)
            yield np.hstack([self._checks(data, first + np.arange(len(data))), data]) if self.check_bits else data
            first += len(data)

    def _checks(self, data: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        pages = zip(numbers.tolist(), np.packbits(data, axis=1), strict=True)
        digests = b"".join(hashlib.sha256(self.header + at.to_bytes(8) + page.tobytes()).digest() for at, page in pages)
        return np.unpackbits(np.frombuffer(digests, np.uint8).reshape(-1, 32), axis=1, count=self.check_bits)

    def _read(self, words: np.ndarray, numbers: np.ndarray, after: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        if isinstance(self.encoder, Encoder):
            return self.encoder.try_decode(words)
        messages, good = self.encoder.try_decode(words, after=after if self.stream else None)
        data = messages[:, self.check_bits :]
        good &= (messages[:, : self.check_bits] == self._checks(data, numbers)).all(axis=1)
        return data * good[:, None], good

    @functools.cached_property
    def _decoder(self) -> MLDecoder | None:
        with contextlib.suppress(TooLarge):
            return MLDecoder(self.encoder.code)
        return None

    def _nearest(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the likeliest codewords and whether each is tied; past the decoder's limit, the signs."""
        if self._decoder is None:
            return (values > 0).astype(np.uint8), (values == 0).any(axis=1)
        out = self._decoder.decode(values, hard=False)
        return out.words, np.asarray(out.tied)

    def _guesses(self, read: np.ndarray, likeliest: np.ndarray, values: np.ndarray, tied: bool) -> Iterator[np.ndarray]:
        """Yield other likely words, each once: the nearest ones to the values, disturbed by about their own noise."""
        if self.stream:  # the page before it has been corrected since
            yield from (read, likeliest)
        sizes, random, seen = np.abs(values[values != 0]), np.random.default_rng(0), {likeliest.tobytes()}
        if not len(sizes) or not (tied or np.ptp(sizes)):
            return
        sizes = sizes / (level := np.median(sizes))
        spread = level * np.clip(np.minimum(sizes, 2).var(), 1e-4, 1)
        for count in _GUESSES:
            guesses = self._nearest(values + random.logistic(0, spread, (count, self.length)))[0]
            for guess in guesses:
                if guess.tobytes() not in seen:
                    seen.add(guess.tobytes())
                    yield guess
            if np.median((guesses != likeliest).sum(axis=1)) > _HOPELESS:
                return
