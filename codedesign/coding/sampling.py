"""Random codewords."""

from functools import partial
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.numbering import DEFAULT_SECONDS, number_words
from codedesign.support.arguments import generator, integer
from codedesign.support.errors import InvalidInput, OutOfTime, TooLarge
from codedesign_solvers.core import UNLIMITED, Budget
from codedesign_solvers.sampling import SAMPLERS, WEIGHTED, ProductSampler, ranking_sampler, system_sampler

MAX_CELLS = 2**33
Seed = int | np.random.Generator | None


class Sample(np.ndarray):
    """Words from a sampler that was allowed to approximate. `exact` says whether they are exactly uniform."""

    exact: bool

    def __array_finalize__(self, source: Any) -> None:
        self.exact = getattr(source, "exact", False)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return result[()] if return_scalar else result  # what is computed from the words is a plain array

    def __reduce__(self) -> tuple[Any, ...]:
        return _labelled, (np.asarray(self), self.exact)

    def __repr__(self) -> str:
        return f"<{'exactly' if self.exact else 'approximately'} uniform sample>\n{np.asarray(self)!r}"


def _labelled(words: np.ndarray, exact: bool) -> Sample:
    labelled = words.view(Sample)
    labelled.exact = exact
    return labelled


def sampler_of(
    code: ConstraintCode | Codebook, method: str, budget: Budget, *, exact: bool, clusters_matter: bool = False
) -> ProductSampler:
    """Unless `exact` is asked for, some of the sampler's words may have a weight above 1."""
    if SAMPLERS.checked(method) in WEIGHTED and exact:
        raise InvalidInput(f'the method "{method}" is not exact; choose another, or do not insist on exact words')
    if isinstance(code, ConstraintCode):
        return system_sampler(code.system, method, budget, exact=exact, clusters_matter=clusters_matter)
    if method not in ("auto", "ranking"):
        raise InvalidInput(f'a list of words is sampled by "ranking", not by "{method}"')
    return ranking_sampler(number_words(code, budget))


class Sampler:
    """Draws independent, uniform words of `code`. Build it once to sample a code many times.

    With `approximate`, a code that would take more than a few seconds to prepare is sampled nearly uniformly instead,
    and `exact` is then False. `method` is "auto", or "ranking" or "rejection", which are exact, or "rows" or
    "particles", which are not; the attribute names the one in use. `seconds` limits the time to prepare.

    >>> Sampler("net:7:4")
    <Sampler: exactly uniform words of length 49, by ranking>
    """

    def __init__(
        self,
        code: Any,
        *,
        approximate: bool = False,
        method: str = "auto",
        seconds: float | None = DEFAULT_SECONDS,
    ) -> None:
        self.code, self._asked = require_words(code), SAMPLERS.checked(method)
        self._approximate = approximate or method in WEIGHTED
        try:
            self._sampler = sampler_of(self.code, method, Budget(seconds), exact=not self._approximate)
        except OutOfTime:
            other_way = "" if self._approximate else ", or pass approximate=True"
            raise OutOfTime(f"no sampler within {seconds} s; allow more seconds{other_way}") from None
        except TooLarge as error:
            if method != "auto":
                raise TooLarge(f'"{method}" cannot sample this code: {error}') from None
            raise TooLarge(
                "even approximate sampling finds codewords too seldom; codewords(code, limit=...) may find some"
                if self._approximate
                else "this code is too large to sample exactly; --approximate (approximate=True) comes close"
            ) from None
        self.exact, self.method = self._sampler.exact, self._sampler.method

    def sample(self, count: int, seed: Seed = None) -> np.ndarray:
        """Return `count` codewords, one a row. A `seed` or a numpy generator makes them repeatable."""
        return self._sample(integer("count", count), generator(seed), UNLIMITED)

    def _sample(self, count: int, random: np.random.Generator, budget: Budget) -> np.ndarray:
        if count * self.code.length > MAX_CELLS:
            raise TooLarge(f"one sample may take {MAX_CELLS >> 30} GB; draw it in batches from a Sampler")
        words = self._sampler.draw(count, random, budget).words
        return _labelled(words, self.exact) if self._approximate else words

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sampler, approximate=self._approximate, method=self._asked, seconds=None), (self.code,)

    def __repr__(self) -> str:
        how = "exactly" if self.exact else "approximately"
        return f"<Sampler: {how} uniform words of length {self.code.length:,}, by {self.method}>"


def sample(
    code: Any,
    count: int,
    seed: Seed = None,
    *,
    approximate: bool = False,
    method: str = "auto",
    seconds: float | None = DEFAULT_SECONDS,
) -> np.ndarray:
    """Return `count` independent, uniform words of `code`, one a row, or raise `TooLarge`. A `seed` repeats them.

    `approximate=True` allows nearly uniform words where exact ones are costly; the result's `exact` then says which.
    `method` is as for `Sampler`. `seconds` limits the whole call, which raises `OutOfTime` after that.

    >>> import codedesign as cd
    >>> sample(cd.hypercube_code(12), 1000, seed=1).shape
    (1000, 144)
    """
    count, random, budget = integer("count", count), generator(seed), Budget(seconds)
    return Sampler(code, approximate=approximate, method=method, seconds=seconds)._sample(count, random, budget)
