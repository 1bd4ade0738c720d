"""Exact soft-decision decoding, and the best-guess decoder that stood in for it in Erlanson's thesis."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.decoder import EMPTY_CODE, BatchDecoder, Decoded, refuse_empty
from codedesign.coding.received import checked_readings, finite_rows
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import pack, sort_keys
from codedesign_solvers.decoding import Optimiser, WordList

MAX_LISTED_WORDS = 2**21
_MOST_COPIED = 2**16


class MLDecoder(BatchDecoder):
    """The codeword nearest to the received values: by search if `code` is a code, by a scan if it is a list.

    The search gives up on a word after `limit` steps, by default a few seconds of work; `optimal` is then false.
    Among equally near words the choice is repeatable and favours none, and `tied` is true. The result's `margin` is the
    lead over the next best word.

    >>> from codedesign import hypercube_code
    >>> out = MLDecoder(hypercube_code(2)).decode([0.9, 0.2, -0.4, 0.3])
    >>> out.words.tolist(), bool(out.optimal), round(float(out.margin), 6)
    ([1, 0, 0, 1], True, 1.4)
    """

    def __init__(self, code: Any, *, limit: int | None = None) -> None:
        limit = None if limit is None else integer("limit", limit, 1, 2**62)
        self.code = code = require_words(code)
        if isinstance(code, ConstraintCode):
            self._optimiser = Optimiser(code.system)
            self.settings = {"limit": limit or 100 * len(code.constraints) + 2**31 // self._optimiser.step_cost}
            refuse_empty(code)
        else:
            self.settings, self._list = {}, _ListDecoder(code)

    def decode_rows(self, received: np.ndarray) -> Decoded:
        if isinstance(self.code, Codebook):
            return self._list.decode_rows(received)
        words, found, finished, tied = self._optimiser.solve(received, self.settings["limit"])
        if (finished & ~found).any():
            raise InvalidInput(EMPTY_CODE)
        return Decoded(words, found, optimal=finished, tied=tied)

    def _margin_finder(self, rows: np.ndarray, words: np.ndarray) -> Callable[[], np.ndarray]:
        """The caller may use the array again. A copy of a large one would slow decoding, so a change is refused."""
        if rows.size <= _MOST_COPIED or rows.itemsize > 8:
            return functools.partial(self._margins, rows.copy())
        return functools.partial(self._margins, rows, _checksum(rows), words)

    def _margins(self, rows: np.ndarray, checksum: int | None = None, words: Any = None) -> np.ndarray:
        received = finite_rows(rows)
        out = self.decode_rows(received)
        if checksum is not None and (checksum != _checksum(rows) or not np.array_equal(words, out.words)):
            raise InvalidInput("the received values or the words have changed since decoding; read margin before that")
        tied = np.asarray(out.tied)
        margins, clear = np.where(tied, 0.0, np.nan), np.asarray(out.optimal) & ~tied
        if isinstance(self.code, Codebook):
            margins[clear] = self._list.margins(received[clear], out.words[clear])
        else:
            margins[clear] = self._optimiser.margins(received[clear], out.words[clear], self.settings["limit"])
        return margins


def _checksum(rows: np.ndarray) -> int:
    return int(rows.view(f"u{rows.itemsize}").sum())


class BestGuessDecoder:
    """The nearest word of `code` among those within `radius` bits of the word that was sent.

    Only a simulation knows that word. The error rate is a lower bound on that of maximum likelihood. The radius is
    twice the minimum distance by default, which is the thesis's 8 on the 6x6 code.
    """

    def __init__(self, code: Any, *, radius: int | None = None) -> None:
        from codedesign.analysis.distance import minimum_distance
        from codedesign.analysis.listing import codewords

        self.code = book = require_words(code)
        if isinstance(book, ConstraintCode):
            book = codewords(book, limit=MAX_LISTED_WORDS)
            if not book.complete:
                raise TooLarge(f"best-guess decoding lists at most {MAX_LISTED_WORDS:,} codewords; use MLDecoder")
        self._list = _ListDecoder(book)
        if radius is None:
            radius = 2 * (minimum_distance(self.code).value or 0)
        self.settings = {"radius": min(integer("radius", radius), self.code.length)}

    def decode(self, y: Any, sent: Any, *, hard: bool | None = None, levels: Any = None) -> Decoded:
        """Decode `y`, read by `hard` and `levels` as other decoders do, given also each codeword that was `sent`."""
        values = checked_readings(y, self.code, hard, levels)
        rows, sent = finite_rows(np.atleast_2d(values)), bit_rows("sent word", sent, self.code.length)
        if len(sent) != len(rows):
            raise InvalidInput(f"give one sent word for each of the {len(rows)} received, not {len(sent)}")
        out = self.decode_rows(rows, sent)
        if (np.count_nonzero(out.words != sent, axis=1) > self.settings["radius"]).any():
            raise InvalidInput("a sent word has no codeword within the radius; give the codewords that were sent")
        return out if values.ndim == 2 else out.only()

    def decode_rows(self, received: np.ndarray, sent: np.ndarray) -> Decoded:
        """Decode `received`, which is finite, contiguous float64 rows, near the rows `sent`, without checking them."""
        return self._list.decode_rows(received, pack(sent), self.settings["radius"])

    def __repr__(self) -> str:
        return f"BestGuessDecoder({self.code!r}, radius={self.settings['radius']})"


class _ListDecoder:
    def __init__(self, book: Codebook) -> None:
        if not len(book):
            raise InvalidInput(EMPTY_CODE)
        if not book.length:
            raise InvalidInput("these words have no bits, so there is nothing to decode")
        self._book, self._words = book, WordList(book.packed, book.length)
        self._names = None if book.names is None else np.array(book.names, object)
        if self._names is not None:
            _, firsts, kinds = np.unique(sort_keys(book.packed), return_index=True, return_inverse=True)
            self._has_other_name = np.isin(kinds, kinds[self._names != self._names[firsts[kinds]]])

    def decode_rows(self, received: np.ndarray, centres: np.ndarray | None = None, radius: int = 2**62) -> Decoded:
        chosen, tied = self._words.nearest(received, centres, most=radius)
        words, valid = self._book[chosen], np.ones(len(chosen), bool)
        optimal = valid.copy() if centres is None else None
        if self._names is None:
            return Decoded(words, valid, optimal, tied=tied)
        return Decoded(words, valid, optimal, tied=tied | self._has_other_name[chosen], names=self._names[chosen])

    def margins(self, received: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Return by how much these nearest words beat the nearest other ones."""
        changes = words - self._book[self._words.nearest(received, pack(words), least=1)[0]].astype(float)
        return np.where(changes.any(axis=1), (received * changes).sum(axis=1), np.inf)
