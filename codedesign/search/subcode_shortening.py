"""Constant-weight codes from slightly longer ones on projective lines, whose groups a shorter length cannot show."""

import math
from collections.abc import Callable, Generator

import numpy as np

from codedesign.analysis.listing import codewords
from codedesign.codes.families import kwta_code
from codedesign.designs.fields import field, prime_power
from codedesign.search.tuning import MAX_LINE_FIELD, MAX_LINE_WORDS, MOST_DROPPED, SHORTENINGS
from codedesign_solvers.core import Work, distinct_words, pack, unpack
from codedesign_solvers.groups import as_rows, generated, whole_orbits
from codedesign_solvers.subcodes import Packing, good_orbits


def by_shortening(
    length: int,
    weight: int,
    distance: int,
    adopt: Callable[[np.ndarray], Work],
    random: np.random.Generator,
) -> Work:
    """Pack orbits of PSL(2, q) on q + 1 points, for each q and weight in reach, and `adopt` what shortening leaves."""
    for order in range(max(length - 1, 4), min(length + MOST_DROPPED, MAX_LINE_FIELD + 1)):
        weights = [
            more for more in range(weight, weight + order + 2 - length) if math.comb(order + 1, more) <= MAX_LINE_WORDS
        ]
        if not (prime_power(order) and weights):
            continue
        elements = generated(as_rows(_special_linear(order), False), order**3).elements
        yield len(elements) / 2000
        for more in weights:
            longer = yield from _packed(order + 1, more, distance, elements, random)
            tries = [_shortened(longer, length, more - weight, random) for _ in range(SHORTENINGS)]
            yield 1 + longer.size / 20_000
            yield from adopt(distinct_words(pack(max(tries, key=len))))


def _special_linear(order: int) -> np.ndarray:
    """Return x + 1, x times a square that generates the others, and -1/x. The last point is infinity."""
    add, multiply, powers = field(order)
    minus_one = int(np.flatnonzero(add[1] == 0)[0])
    negated_inverses = np.argmax(multiply == minus_one, axis=1)
    return np.array([[*add[1], order], [*multiply[powers[2]], order], [order, *negated_inverses[1:], 0]])


def _packed(
    length: int, weight: int, distance: int, elements: np.ndarray, random: np.random.Generator
) -> Generator[float, None, np.ndarray]:
    words = codewords(kwta_code(length, weight), workers=1).packed
    yield 1 + len(words) / 100_000
    orbits = yield from good_orbits(words, elements, distance, True)
    if not len(orbits.words):
        return np.zeros((0, length), np.uint8)
    packing = Packing(orbits, elements, distance, random, np.zeros(0, np.int64), False)
    yield from packing.run(10)
    return unpack(whole_orbits(packing.best(), elements), length)


def _shortened(words: np.ndarray, length: int, ones: int, random: np.random.Generator) -> np.ndarray:
    """Drop points one at a time, keeping the words that are 1 on `ones` of them and 0 on the others."""
    for value in random.permutation(np.arange(words.shape[1] - length) < ones):
        agreeing = words == value
        point = np.argmax(agreeing.sum(axis=0) + random.random(words.shape[1]))
        words = np.delete(words[agreeing[:, point]], point, axis=1)
    return words
