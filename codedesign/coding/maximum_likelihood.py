"""Exact soft-decision decoding, and the best-guess decoder that stood in for it in Erlanson's thesis."""

from dataclasses import replace
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.decoder import EMPTY_CODE, BatchDecoder, Decoded, refuse_empty
from codedesign.coding.received import finite_rows, received_values
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import pack, sort_keys
from codedesign_solvers.decoding import Optimiser, WordList

MAX_LISTED_WORDS = 2**21


class MLDecoder(BatchDecoder):
    """The codeword nearest to the received values: by search if `code` is a code, by a scan if it is a list.

    The search gives up on a word after `limit` steps, by default a few seconds of work; `optimal` is then false.
    Among equally near words the choice is repeatable and favours none, and `tied` is true.

    >>> from codedesign import hypercube_code
    >>> out = MLDecoder(hypercube_code(2)).decode([0.9, 0.2, -0.4, 0.3])
    >>> out.words.tolist(), bool(out.optimal)
    ([1, 0, 0, 1], True)
    """

    def __init__(self, code: ConstraintCode | Codebook, *, limit: int | None = None) -> None:
        limit = None if limit is None else integer("limit", limit, 1, 2**62)
        if isinstance(code, ConstraintCode):
            self.code, self._optimiser = code, Optimiser(code.system)
            self.settings = {"limit": limit or 100 * len(code.constraints) + 2**31 // self._optimiser.step_cost}
            refuse_empty(code)
        else:
            self.code, self.settings = Codebook.from_words(code), {}
            self._list = _ListDecoder(self.code)

    def decode_rows(self, received: np.ndarray) -> Decoded:
        if isinstance(self.code, Codebook):
            return replace(self._list.decode_rows(received), optimal=np.ones(len(received), bool))
        words, found, finished, tied = self._optimiser.solve(received, self.settings["limit"])
        if (finished & ~found).any():
            raise InvalidInput(EMPTY_CODE)
        return Decoded(words, found, optimal=finished, tied=tied)


class BestGuessDecoder:
    """The nearest word of `code` among those within `radius` bits of the word that was sent.

    Only a simulation knows that word. The error rate is a lower bound on that of maximum likelihood. The radius is
    twice the minimum distance by default, which is the thesis's 8 on the 6x6 code.
    """

    def __init__(self, code: ConstraintCode | Codebook, *, radius: int | None = None) -> None:
        from codedesign.analysis.distance import minimum_distance
        from codedesign.analysis.listing import codewords

        if isinstance(code, ConstraintCode):
            self.code: ConstraintCode | Codebook = code
            book = codewords(code, limit=MAX_LISTED_WORDS)
            if not book.complete:
                raise TooLarge(f"best-guess decoding lists at most {MAX_LISTED_WORDS:,} codewords; use MLDecoder")
        else:
            self.code = book = Codebook.from_words(code)
        self._list = _ListDecoder(book)
        if radius is None:
            radius = 2 * (minimum_distance(self.code).value or 0)
        self.settings = {"radius": min(integer("radius", radius), self.code.length)}

    def decode(self, y: Any, sent: Any, *, hard: bool | None = None) -> Decoded:
        """Decode `y`, read by `hard` as other decoders do, given also the codeword that was `sent` for each word."""
        values = received_values(y, self.code.length, hard)
        rows, sent = finite_rows(np.atleast_2d(values)), bit_rows("sent word", sent, self.code.length)
        if len(sent) != len(rows):
            raise InvalidInput(f"give one sent word for each of the {len(rows)} received, not {len(sent)}")
        out = self.decode_rows(rows, sent)
        if (np.count_nonzero(out.words != sent, axis=1) > self.settings["radius"]).any():
            raise InvalidInput("a sent word has no codeword within the radius; give the codewords that were sent")
        return out if values.ndim == 2 else out.only()

    def decode_rows(self, received: np.ndarray, sent: np.ndarray) -> Decoded:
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

    def decode_rows(self, received: np.ndarray, centres: np.ndarray | None = None, radius: int = -1) -> Decoded:
        chosen, tied = self._words.nearest(received, centres, radius)
        words, valid = self._book[chosen], np.ones(len(chosen), bool)
        if self._names is None:
            return Decoded(words, valid, tied=tied)
        return Decoded(words, valid, tied=tied | self._has_other_name[chosen], names=self._names[chosen])
