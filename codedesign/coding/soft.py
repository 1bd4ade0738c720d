"""Soft output: how likely each bit is to be 1, given all the received values and the code."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.codebook import Codebook
from codedesign.coding.decoder import EMPTY_CODE, refuse_empty
from codedesign.coding.levels import checked_levels, refuse_unsigned
from codedesign.coding.received import finite_rows, received_values
from codedesign.support import html
from codedesign.support.arguments import choice, real
from codedesign.support.errors import InvalidInput
from codedesign.support.parallel import run_parts, worker_count
from codedesign_solvers.core import Budget, progress
from codedesign_solvers.posteriors import SUMMERS, Posteriors, WordSums

_SUREST = 1e290  # so that no sum of ratios overflows
_MOST_VALUES_A_PART, _FEWEST_WORDS_A_PART = 2**18, 32


@dataclass(frozen=True, eq=False, repr=False)
class SoftDecoded:
    """Each bit's log P(1)/P(0) given the code, as `llrs`, and what the code added to the channel's, as `extrinsic`.

    They are `exact`, or else beliefs that may be too sure. An exact ratio is infinite where all codewords agree. For a
    single word there is no batch axis.

    >>> SoftDecoder(["00", "11"]).decode([2.0, -0.5]).extrinsic.round(6).tolist()
    [-0.5, 2.0]
    """

    llrs: np.ndarray
    extrinsic: np.ndarray
    exact: bool

    @property
    def words(self) -> np.ndarray:
        """The likelier value of each bit. Together they need not be a codeword."""
        return (self.llrs > 0).astype(np.uint8)

    def __repr__(self) -> str:
        words, length = np.atleast_2d(self.llrs).shape
        return f"<SoftDecoded: {'exact' if self.exact else 'approximate'} ratios of {words:,} × {length:,} bits>"

    def _repr_html_(self) -> str:
        rows = np.atleast_2d(self.llrs)
        shown = rows[: html.MAX_SIDE, :16]
        return html.card(repr(self)[1:-1], html.table(range(shown.shape[1]), shown.tolist(), len(rows)))


class SoftDecoder:
    """Each bit's log-likelihood ratio, given that one of the words of `code` was sent, all being equally likely.

    It is exact for a list of words, and for a code whose layered graph or list can be built within `seconds`. Otherwise
    it uses belief propagation and the attribute `exact` is False, unless the argument `exact` asks for an error
    instead. `method` is "auto", "diagram", "list" or "propagation"; the attribute names those in use.

    >>> out = SoftDecoder("kwta:3", method="diagram").decode([2.0, 0.0, -1.0])
    >>> out.llrs.round(3).tolist(), out.exact
    ([1.687, -2.049, -3.127], True)
    """

    def __init__(self, code: Any, *, exact: bool = False, method: str = "auto", seconds: float | None = 20) -> None:
        self.code, budget = require_words(code), Budget(seconds)
        if not isinstance(exact, bool | np.bool_) or (exact and method == "propagation"):
            raise InvalidInput(f"exact must be True or False, and False for belief propagation, not {exact!r}")
        self._sums: WordSums | Posteriors
        if isinstance(self.code, Codebook):
            choice("for a list of words, method", method, ("auto", "list"))
            if not len(self.code):
                raise InvalidInput(EMPTY_CODE)
            self._sums, self.method, self.exact = WordSums(self.code.packed, self.code.length), "list", True
            return
        self._sums = Posteriors(self.code.system, budget, SUMMERS.checked(method), bool(exact))
        self.method, self.exact = ", ".join(self._sums.methods), self._sums.exact
        if not self.exact and not budget.expired:
            refuse_empty(self.code)

    def decode(
        self, llrs: Any, *, levels: Any = None, sigma: float | None = None, workers: int | None = None
    ) -> SoftDecoded:
        """Take the channel's `llrs`, log P(1)/P(0), for one word or a row for each of many. Their scale matters.

        With `sigma` they are readings with Gaussian noise of that deviation, around the `levels` (low, high) or around
        -1 and 1. A masked value is an erasure. `workers` is the number of threads, by default one a core.
        """
        values, threads = self._ratios(llrs, levels, sigma), worker_count(workers)
        rows = np.atleast_2d(values)
        given, out = finite_rows(rows).clip(-_SUREST, _SUREST), np.empty(rows.shape)
        size = min(1 + _MOST_VALUES_A_PART // self.code.length, max(_FEWEST_WORDS_A_PART, len(rows) // threads + 1))

        def decode_part(first: int) -> None:
            out[first : first + size] = self._sums.llrs(given[first : first + size])

        with progress("Decoding", len(rows)) as advance:
            for _ in run_parts(decode_part, range(0, len(rows), size), workers=threads if len(rows) > size else 1):
                advance(size)
        return SoftDecoded(out.reshape(values.shape), (out - given).reshape(values.shape), self.exact)

    def _ratios(self, given: Any, levels: Any, sigma: float | None) -> np.ndarray:
        length = self.code.length
        values = received_values(given, length, False, (-1, 1) if levels is None else levels)
        if levels is None:
            if values.any() and not values.all() and ((values == 0) | (values == 1)).all():
                raise InvalidInput(
                    "these look like hard bits; if each is wrong with probability p, give ±log((1 - p) / p). "
                    "If they are log-likelihood ratios, give levels=(-1, 1)"
                )
            refuse_unsigned(values, self.code)
        middle, half_gap = checked_levels((-1, 1) if levels is None else levels, length)
        if sigma is not None:
            return values * (2 * (half_gap / real("sigma", sigma, 1e-100)) ** 2)
        if middle.any() or (half_gap != 1).any():
            raise InvalidInput("to turn readings into likelihoods, give also sigma: the deviation of their noise")
        return values

    def __repr__(self) -> str:
        return f"<SoftDecoder: {'exact' if self.exact else 'approximate'}, by {self.method}, for {self.code!r}>"
