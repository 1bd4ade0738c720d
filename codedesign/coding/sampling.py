"""Random codewords."""

from functools import partial
from typing import Any, Protocol

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.numbering import DEFAULT_SECONDS, number_system, number_words, parts_of, require_words
from codedesign.support.arguments import generator, integer
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import Budget, System, progress
from codedesign_solvers.kernels import uniform_below
from codedesign_solvers.ranking import CaseRanking, FreeRanking, Ranking, SingleRanking, slices
from codedesign_solvers.sampling import ParticleSampler, RejectionSampler, relaxed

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


class _Source(Protocol):
    def draw(self, wanted: int, random: np.random.Generator) -> np.ndarray:
        """Do a slice of work, and return up to `wanted` words."""


class _RankSampler:
    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._unrank = ranking.unrank_unsorted if isinstance(ranking, CaseRanking) else ranking.unrank

    def draw(self, wanted: int, random: np.random.Generator) -> np.ndarray:
        return self._unrank(uniform_below(self._ranking.size, next(slices(self._ranking, wanted)).stop, random))


def _source_of(ranking: Ranking) -> _Source:
    return ranking if isinstance(ranking, SingleRanking) else _RankSampler(ranking)


class Sampler:
    """Draws independent, uniform codewords. Build it once to sample a code many times.

    With `approximate`, a code that would take more than a few seconds to prepare is sampled nearly uniformly instead,
    and `exact` is then False. `seconds` limits the time to prepare.
    """

    def __init__(
        self, code: ConstraintCode | Codebook, *, approximate: bool = False, seconds: float | None = DEFAULT_SECONDS
    ) -> None:
        self.code, self._approximate = require_words(code), approximate
        budget = Budget(seconds)
        self._sources: list[tuple[Any, _Source]]
        try:
            if approximate and isinstance(code, ConstraintCode):
                self._sources = _quick_sources(code.system, budget)
            else:
                self._sources = [(slice(None), _exact_source(code, budget))]
        except OutOfTime:
            other_way = "" if approximate else ", or pass approximate=True"
            raise OutOfTime(f"no sampler within {seconds} s; allow more seconds{other_way}") from None
        self.exact = not any(isinstance(source, ParticleSampler) for _, source in self._sources)

    def sample(self, count: int, seed: Seed = None) -> np.ndarray:
        """Return `count` codewords, one a row."""
        count, random = integer("count", count), generator(seed)
        if count * self.code.length > MAX_CELLS:
            raise TooLarge(f"one sample may take {MAX_CELLS >> 30} GB; draw it in batches from a Sampler")
        words = np.empty((count, self.code.length), np.uint8)
        with progress("Sampling", count * len(self._sources)) as advance:
            for points, source in self._sources:
                filled = 0
                while filled < count:
                    drawn = source.draw(count - filled, random)
                    words[filled : filled + len(drawn), points] = drawn
                    filled += len(drawn)
                    advance(len(drawn))
        return _labelled(words, self.exact) if self._approximate else words

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Sampler, approximate=self._approximate, seconds=None), (self.code,)

    def __repr__(self) -> str:
        return f"<Sampler: {'exactly' if self.exact else 'approximately'} uniform words of length {self.code.length:,}>"


def _exact_source(code: ConstraintCode | Codebook, budget: Budget) -> _Source:
    try:
        return _source_of(number_words(code, budget))
    except TooLarge:
        assert isinstance(code, ConstraintCode)
    try:
        return RejectionSampler(code.system, number_system(relaxed(code.system), budget, quick=True), budget)
    except TooLarge:
        raise TooLarge(
            "this code is too large to sample exactly; --approximate (approximate=True) gives nearly uniform words"
        ) from None


def _quick_sources(system: System, budget: Budget) -> list[tuple[Any, _Source]]:
    components, free = parts_of(system)
    sources: dict[System, _Source] = {}
    for component in dict.fromkeys(component for _, component in components):
        try:
            sources[component] = _source_of(number_system(component, budget, quick=True))
        except TooLarge:
            sources[component] = ParticleSampler(component, budget)
    return [
        *((points, sources[component]) for points, component in components),
        (free, _RankSampler(FreeRanking(len(free)))),
    ]


def sample(
    code: ConstraintCode | Codebook,
    count: int,
    seed: Seed = None,
    *,
    approximate: bool = False,
    seconds: float | None = DEFAULT_SECONDS,
) -> np.ndarray:
    """Return `count` independent, uniform codewords, one a row, or raise `TooLarge`.

    `approximate=True` allows nearly uniform words where exact ones are costly; the result's `exact` then says which.

    >>> import codedesign as cd
    >>> sample(cd.hypercube_code(12), 1000, seed=1).shape
    (1000, 144)
    """
    count, random = integer("count", count), generator(seed)
    return Sampler(code, approximate=approximate, seconds=seconds).sample(count, random)
