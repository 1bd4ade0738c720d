"""The codewords that a simulation sends: each one fresh, and uniform once its weight is counted."""

import functools
import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.numbering import DEFAULT_SECONDS, number_words
from codedesign.coding.sampling import sampler_of
from codedesign.support.errors import OutOfTime, TooLarge
from codedesign_solvers.core import UNLIMITED, Budget
from codedesign_solvers.kernels import less_than, uniform_below
from codedesign_solvers.ranking import Ranking, SingleRanking, slices
from codedesign_solvers.simulation import shuffle_within_orbit

MAX_CLASSES = 200
_SHUFFLED_FOR_EACH_UNRANKED = 64
_MOST_SYMMETRIES, _FEWEST_SYMMETRIES, _SYMMETRY_CELLS = 1024, 64, 2**20
_DISTANCE_FROM_UNIFORM = 1e-9


class Sent(NamedTuple):
    words: np.ndarray
    weights: np.ndarray | None = None
    """How many times each word counts; None if all count once."""
    ranks: np.ndarray | None = None
    """Of the first words, or of all, where ranks stand for messages."""


class CodeSource:
    """Words of the whole code, with the messages that they encode if they come from its encoder's numbering."""

    def __init__(self, code: ConstraintCode | Codebook, method: str, exact: bool, seconds: float | None = None) -> None:
        self._arguments = code, method, exact
        self.sampler = sampler_of(code, method, Budget(seconds), exact=exact, clusters_matter=True)
        # The sampler holds the tables of the components, and the numbering shares them.
        self.ranking: Ranking | None = number_words(code, UNLIMITED) if self.sampler.method == "ranking" else None
        self.message_bits = self.ranking.size.bit_length() - 1 if self.ranking else 0

    def draw(self, count: int, random: np.random.Generator) -> Sent:
        if self.ranking is None or not self.message_bits:
            words, weights = self.sampler.draw(count, random, UNLIMITED)
            return Sent(words, weights if weights is not None and (weights > 1).any() else None)
        slow = isinstance(self.ranking, SingleRanking)
        ranks = uniform_below(self.ranking.size, -(-count // _SHUFFLED_FOR_EACH_UNRANKED) if slow else count, random)
        parts = [self.ranking.unrank(ranks[part]) for part in slices(self.ranking, len(ranks))]
        if len(ranks) < count:
            parts.append(self.sampler.draw(count - len(ranks), random, UNLIMITED).words)
        return Sent(np.concatenate(parts), ranks=ranks)

    def is_message(self, ranks: np.ndarray) -> np.ndarray:
        return less_than(ranks, 1 << self.message_bits)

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
        return _remembered_source if isinstance(self._arguments[0], ConstraintCode) else CodeSource, self._arguments


@functools.lru_cache(maxsize=1)
def _remembered_source(code: ConstraintCode, method: str, exact: bool, seconds: float | None = None) -> CodeSource:
    return CodeSource(code, method, exact, seconds)


def code_source(code: ConstraintCode | Codebook, method: str, exact: bool) -> CodeSource:
    """Return the source that is quickest to prepare, or with `exact` an unweighted one whatever it costs.

    The last one is kept, so the next simulation of that code shares its tables.
    """
    if isinstance(code, Codebook):
        return CodeSource(code, method, exact)
    try:
        return _remembered_source(code, method, exact, None if exact else DEFAULT_SECONDS)
    except (TooLarge, OutOfTime) as error:
        which = f'the method "{method}" cannot' if method != "auto" else f"no {'exact ' * exact}method can"
        raise TooLarge(
            f"{which} draw this code's words uniformly ({error}), and the error rates of other words can be far from "
            "the code's; simulate a Codebook of the words that you will send"
        ) from None


@dataclass(frozen=True)
class ClassSource:
    """Random words of one class: its representative, moved by `steps` random ones of the `symmetries`."""

    representative: np.ndarray
    symmetries: np.ndarray
    steps: int

    def draw(self, count: int, random: np.random.Generator) -> Sent:
        choices = random.integers(len(self.symmetries), size=(count, self.steps))
        return Sent(shuffle_within_orbit(self.representative, self.symmetries, choices))


def class_sources(code: ConstraintCode | Codebook, seed: int) -> list[ClassSource]:
    """A walk by m random elements of a group nears the uniform distribution by a factor of about 2/√m a step."""
    from codedesign.analysis.classes import classes
    from codedesign.analysis.symmetry import automorphisms

    found = classes(code, seconds=60)
    if len(found) > MAX_CLASSES:
        raise TooLarge(f"this code has {len(found):,} classes, and at most {MAX_CLASSES} are simulated one by one")
    count = max(_FEWEST_SYMMETRIES, min(_MOST_SYMMETRIES, _SYMMETRY_CELLS // code.length))
    symmetries = _random_products(automorphisms(code).generators, count, np.random.default_rng(seed))

    def steps(size: int) -> int:
        return math.ceil((math.log(size) / 2 - math.log(_DISTANCE_FROM_UNIFORM)) / math.log(math.sqrt(count) / 2))

    return [ClassSource(np.array(each.representative, np.uint8), symmetries, steps(each.size)) for each in found]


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
