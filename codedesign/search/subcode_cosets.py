"""Constant-weight codes from cosets of BCH, Reed-Muller and Golay codes.

A linear code is cut to a head, and each word of a coset gets a tail that makes up the weight. Words of one weight are
an even distance apart, so heads at the odd distance below may take any tails. Shorter heads need a search for theirs.
"""

import contextlib
import itertools
import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from codedesign.codes.classical import extended_cyclic_codes
from codedesign.codes.codebook import Codebook
from codedesign.codes.upper_bounds import krawtchouk
from codedesign.search.subcode_candidates import symmetry_of
from codedesign.search.tuning import (
    COSETS_KEPT,
    LONGEST_TAIL,
    MAX_COSET_CHECKS,
    MAX_SLICED_DIMENSION,
    MAX_TAILED_WORDS,
    NEAR_COSET,
    TAIL_TURN,
)
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import UNLIMITED, Work, distinct_words, interleave, pack, unpack
from codedesign_solvers.groups import Symmetry, shuffles, word_orbits
from codedesign_solvers.subcodes import Evolution, Found, Incumbent, ListedWords, Subgroups


class _Coset(NamedTuple):
    words: np.ndarray
    head: int
    size: int
    """How many of the words can be given a tail."""
    name: str


def from_cosets(length: int, weight: int, distance: int, evolution: Evolution, random: np.random.Generator) -> Work:
    """Take the best cosets with plain tails. Then, while those are near the best size, search for better tails."""
    cosets: list[_Coset] = []
    for code in extended_cyclic_codes(2 * length):
        punctured = code.distance - (distance - 1 + distance % 2)
        head = min(code.length - punctured, length - 1)
        shortened = code.length - punctured - head
        if punctured > 0 and length - head <= LONGEST_TAIL and 2 < code.dimension - shortened <= MAX_SLICED_DIMENSION:
            basis, weights = code.basis(shortened)[:, :head], range(max(weight - length + head, 0), weight + 1)
            for size, shift in (yield from _best_shifts(basis, weights)):
                if size > NEAR_COSET * evolution.incumbent.size:
                    name = f"the {code.name} cut to {head} points, plus {shift:#x}"
                    words = _span(pack(basis)[:, 0]) ^ np.uint64(shift << (64 - head))
                    cosets.append(_Coset(words, head, size, name))
                    yield len(words) / 200_000
    cosets.sort(key=lambda coset: -coset.size)
    for coset in cosets[:2]:
        ones = weight - np.bitwise_count(coset.words).astype(int)
        fits = (ones >= 0) & (ones <= length - coset.head)
        tails = pack(np.arange(length - coset.head) < ones[fits, None]) >> np.uint64(coset.head)
        yield from evolution.take(Found.plain(coset.words[fits, None] | tails, length, f"{coset.name}, with tails"))
    for turn in itertools.count() if distance > 6 else ():  # at less, cut heads are no better than other words
        if not (cosets := [coset for coset in cosets if coset.size > NEAR_COSET * evolution.incumbent.size]):
            return
        coset = cosets[random.integers(len(cosets))]
        found = yield from _with_best_tails(coset, length, weight, distance, TAIL_TURN * (1 + turn / 8), random)
        if found.size > 0.9 * evolution.incumbent.size:
            yield from evolution.take(found)


def _span(basis: np.ndarray) -> np.ndarray:
    """Return the sums of one-limb words. Bit i of an index says whether word i is in the sum."""
    sums = np.zeros(1, np.uint64)
    for word in basis:
        sums = np.concatenate([sums, sums ^ word])
    return sums


def _best_shifts(basis: np.ndarray, weights: range) -> Generator[float, None, list[tuple[int, int]]]:
    """Return the number of words with some weights, and a vector, for the code itself and a few best cosets.

    By the MacWilliams identity, the counts for all the cosets are one Walsh transform over the dual code. The basis is
    triangular, so each coset has one vector that is 0 but for the checks, the last points.
    """
    (dimension, head), basis = basis.shape, basis.copy()
    if (checks := head - dimension) > MAX_COSET_CHECKS:
        return [(int(np.isin(np.bitwise_count(_span(pack(basis)[:, 0])), weights).sum()), 0)]
    for row in range(dimension):
        basis[np.flatnonzero(basis[:row, row])] ^= basis[row]
    dual = pack(np.hstack([basis[:, dimension:].T, np.eye(checks, dtype=np.uint8)]))[::-1, 0]
    values = [sum(krawtchouk(head, 2, weight, ones) for weight in weights) / 2**checks for ones in range(head + 1)]
    counts = np.array(values)[np.bitwise_count(_span(dual))]
    for _ in range(checks):
        low, high = counts.reshape(2, -1)
        counts = np.empty_like(counts)
        np.add(low, high, out=counts[::2])
        np.subtract(low, high, out=counts[1::2])
        yield 0.05 + len(counts) / 400_000
    sizes = np.rint(counts).astype(np.int64)
    best = [int((sizes == size).argmax()) for size in np.flatnonzero(np.bincount(sizes))[-COSETS_KEPT:]]
    return [(int(sizes[shift]), shift) for shift in sorted({0, *best})]


def _with_best_tails(
    coset: _Coset, length: int, weight: int, distance: int, effort: float, random: np.random.Generator
) -> Generator[float, None, Found]:
    """Cut a few more points from the head, and search among all the tails, under the symmetry of the heads."""
    head = coset.head - int(random.integers(2, 5))
    heads = distinct_words(pack(unpack(coset.words[:, None], coset.head)[:, random.permutation(coset.head)[:head]]))
    ones, tail = weight - np.bitwise_count(heads[:, 0]).astype(int), length - head
    best = Incumbent(Found.plain(heads[:0], length, ""), MAX_TAILED_WORDS, "")
    yield 0.5 + len(coset.words) / 10_000
    counts = [np.count_nonzero(ones == count) * math.comb(tail, count) for count in range(tail + 1)]
    if head < 2 or not 0 < sum(counts) <= MAX_TAILED_WORDS:
        return best.best
    tails = np.arange(2**tail, dtype=np.uint64) << np.uint64(64 - length)
    parts = [(heads[ones == count] | tails[np.bitwise_count(tails) == count]).ravel() for count in range(tail + 1)]
    words = distinct_words(np.concatenate(parts)[:, None])
    lightest = heads[ones >= np.sort(ones)[-min(len(ones), 5 * head)]]
    order, generators = math.factorial(tail), list(shuffles(np.arange(head, length), length))
    with contextlib.suppress(InvalidInput):  # the lightest heads may have more symmetry than all
        symmetry = symmetry_of(Codebook(lightest, head), UNLIMITED)
        word_orbits(heads, head, symmetry.generators)
        order *= symmetry.order
        generators += [np.concatenate([row, np.arange(head, length)]) for row in symmetry.generators]
    subgroups = Subgroups(Symmetry(order, np.reshape(generators, (-1, length))), False, random)
    yield 10 + len(words) / 10_000
    with contextlib.closing(
        interleave(Evolution([ListedWords(words, True, distance)], distance, subgroups, best, random).works())
    ) as slices:
        while effort > 0:
            effort -= (cost := next(slices))
            yield cost
    return best.best._replace(origin=f"{coset.name}, with {coset.head - head} more points cut and tails by search")
