"""The codewords that a simulation sends."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.lagrange import LagrangeDecoder
from codedesign.coding.numbering import number_system, number_words
from codedesign.coding.sampling import Sampler
from codedesign.support.errors import TooLarge
from codedesign_solvers.core import UNLIMITED
from codedesign_solvers.kernels import random_below, uniform_below
from codedesign_solvers.ranking import Ranking, slices

MAX_CLASSES = 200
_POOL_WORDS, _POOL_BITS = 512, 2**18
_LONGEST_APPROXIMATED = 2**13


class UniformSource:
    """Exactly uniform codewords, with the messages they encode if the code has an encoder."""

    note = None

    def __init__(self, code: ConstraintCode | Codebook) -> None:
        self._code = code
        try:
            self.ranking: Ranking | None = number_words(code, UNLIMITED)
        except TooLarge:
            self.ranking, self._sampler = None, Sampler(code, seconds=None)
        self.message_bits = self.ranking.size.bit_length() - 1 if self.ranking else 0

    def draw(self, count: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray | None]:
        """Return words, and their ranks if those stand for messages."""
        if self.ranking is None:
            return self._sampler.sample(count, random), None
        ranks = uniform_below(self.ranking.size, count, random)
        words = np.concatenate([self.ranking.unrank(ranks[part]) for part in slices(self.ranking, count)])
        return words, ranks if self.message_bits else None

    def is_message(self, ranks: np.ndarray) -> np.ndarray:
        return random_below(ranks, 1 << self.message_bits)

    def message_errors(self, sent_ranks: np.ndarray, decoded: np.ndarray) -> np.ndarray:
        """Count each word's wrong message bits. Where it decodes to no message, half are, as if guessed."""
        assert self.ranking
        wrong = np.empty(len(decoded), np.int64)
        for part in slices(self.ranking, len(decoded)):
            ranks, valid = self.ranking.rank(decoded[part])
            differing = np.bitwise_count(ranks ^ sent_ranks[part]).sum(axis=1, dtype=np.int64)
            wrong[part] = np.where(valid & self.is_message(ranks), differing, (self.message_bits + 1) // 2)
        return wrong

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel as the code, and be built once on a remote worker rather than for every batch."""
        return _remembered_source if isinstance(self._code, ConstraintCode) else UniformSource, (self._code,)


@functools.lru_cache(maxsize=1)
def _remembered_source(code: ConstraintCode) -> UniformSource:
    return UniformSource(code)


@dataclass(frozen=True)
class PoolSource:
    """Words from a fixed pool, for a code that is costly to sample exactly."""

    pool: Codebook
    note: str
    ranking = None
    message_bits = 0

    def draw(self, count: int, random: np.random.Generator) -> tuple[np.ndarray, None]:
        return self.pool[random.integers(len(self.pool), size=count)], None


@dataclass(frozen=True)
class ClassSource:
    """Random words of one class. Its representative alone would not do, since a decoder breaks ties by position."""

    representative: np.ndarray
    symmetries: np.ndarray

    def draw(self, count: int, random: np.random.Generator) -> tuple[np.ndarray, None]:
        first, second = random.integers(len(self.symmetries), size=(2, count))
        return self.representative[self.symmetries][first[:, None], self.symmetries[second]], None


def code_source(code: ConstraintCode | Codebook, exact: bool, seed: int) -> UniformSource | PoolSource:
    """Return the best source that is quick to prepare, or with `exact` a uniform one whatever it costs."""
    if exact or isinstance(code, Codebook):
        return UniformSource(code)
    try:
        sampler = _quick_sampler(code)
    except TooLarge:
        noise = np.random.default_rng(seed).normal(size=(_pool_size(code), code.length))
        settled = LagrangeDecoder(code, steps=2000, restarts=0).decode(noise)
        if not settled.valid.any():
            raise TooLarge("no codewords to send were found; list some, and simulate that Codebook") from None
        words, origin = settled.words[settled.valid], "codewords decoded from pure noise, which are not uniform"
    else:
        if sampler.exact:
            return UniformSource(code)
        words, origin = sampler.sample(_pool_size(code), seed), "nearly uniform codewords"
    note = f"Approximate sampling: the words sent come from {len(words):,} {origin}."
    return PoolSource(Codebook.from_words(words), note)


@functools.lru_cache(maxsize=1)
def _quick_sampler(code: ConstraintCode) -> Sampler:
    """Keeping the last sampler keeps its tables, which the next simulation of that code shares."""
    if code.length > _LONGEST_APPROXIMATED:
        number_system(code.system, UNLIMITED, quick=True)  # raises at once, where particles would try for a minute
    return Sampler(code, approximate=True, seconds=None)  # it gives up by counted work, alike on any machine


def class_sources(code: ConstraintCode | Codebook, seed: int) -> list[ClassSource]:
    from codedesign.analysis.classes import classes
    from codedesign.analysis.symmetry import automorphisms

    found = classes(code, seconds=60)
    if len(found) > MAX_CLASSES:
        raise TooLarge(f"this code has {len(found):,} classes, and at most {MAX_CLASSES} are simulated one by one")
    symmetries = _random_products(automorphisms(code).generators, _pool_size(code), np.random.default_rng(seed))
    return [ClassSource(each.representative, symmetries) for each in found]


def _random_products(generators: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Return nearly uniform elements of a permutation group, by product replacement."""
    product = np.arange(generators.shape[1])
    state, products = [*generators, *[product] * 10], []
    for step in range(-100 * len(state), count):
        changed, other = random.choice(len(state), 2, replace=False)
        state[changed] = state[changed][state[other]]
        product = product[state[changed]]
        if step >= 0:
            products.append(product)
    return np.array(products, np.int32)


def _pool_size(code: ConstraintCode | Codebook) -> int:
    return max(16, min(_POOL_WORDS, _POOL_BITS // code.length))
