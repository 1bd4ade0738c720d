"""The codes that a search by target tries, in an order that the seed fixes. Each has words of one weight."""

import contextlib
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.families import array_code, kwta_code, net_code
from codedesign.codes.sums import K
from codedesign.designs.recipes import best_recipe
from codedesign.search import census
from codedesign.search.tuning import COUNTABLE_LENGTH, MAX_ARRAY_LENGTH, REGULAR_A_ROUND
from codedesign.support.errors import OutOfTime
from codedesign_solvers.core import Budget
from codedesign_solvers.designs import MAX_ANNEALED_LENGTH, MAX_SUMS, annealed_matrix, central_word


class Layout(NamedTuple):
    """A short code is written `repeats` times, which multiplies its distance; `blocks` such words go side by side."""

    blocks: int
    repeats: int

    def short_target(self, length: int, distance: int) -> tuple[int, int]:
        """Return the length and the even distance that the short code needs."""
        return length // (self.blocks * self.repeats), 2 * -(-distance // (2 * self.repeats))


class Candidate(NamedTuple):
    origin: str
    build: Callable[[Budget], ConstraintCode]


def candidates(length: int, distance: int, seed: int, budget: Budget) -> Iterator[tuple[Layout, Candidate]]:
    """Yield candidates for an even distance, until time runs out or there are no more. The first always fits."""
    streams = []
    for layout in _layouts(length, distance):
        short, needed = layout.short_target(length, distance)
        streams.append((layout, _regular(short, needed, seed, budget), REGULAR_A_ROUND))
        if _can_anneal(short, needed):
            streams.append((layout, _irregular(short, needed, seed), 1))
    with contextlib.suppress(OutOfTime):
        while streams:
            layout, stream, share = streams.pop(0)
            taken = 0
            for candidate in islice(stream, share):
                yield layout, candidate
                budget.check()
                taken += 1
            if taken:
                streams.append((layout, stream, share))


def _layouts(length: int, distance: int) -> list[Layout]:
    """Repeat where the distance is too large to search for, and cut into blocks where the length is, to count."""

    def cut(repeats: int) -> Layout:
        return Layout(-(-length // (repeats * COUNTABLE_LENGTH)), repeats)

    half = distance // 2
    in_reach = (repeats for repeats in range(1, half) if _can_anneal(*cut(repeats).short_target(length, distance)))
    fewest = next(in_reach, 1)
    layouts = [Layout(1, half), cut(fewest), Layout(1, 1), cut(1), Layout(1, fewest), cut(fewest + 1)]
    layouts += [cut(-(-half // terms)) for terms in (2, 3, 4) if fewest > 1]
    targets = {layout: layout.short_target(length, distance) for layout in layouts}
    return [layout for layout, (short, needed) in targets.items() if needed <= short]


def _can_anneal(length: int, distance: int) -> bool:
    fits = 2 < distance <= length <= MAX_ANNEALED_LENGTH
    return fits and math.comb(length, distance // 2 - 1) <= MAX_SUMS


def _irregular(length: int, distance: int, seed: int) -> Iterator[Candidate]:
    for number in count():
        yield Candidate("an irregular system", partial(_annealed, length, distance, [seed, number]))


def _annealed(length: int, distance: int, seed: list[int], budget: Budget) -> ConstraintCode:
    random, terms = np.random.default_rng(seed), distance // 2 - 1
    moves = int(random.uniform(0.5, 2) * min(3 * length**2, 1.2e7 / (3000 + math.comb(length, terms - 1))))
    return _centred(annealed_matrix(length, terms, moves, random, budget), random, budget)


def _centred(matrix: np.ndarray, random: np.random.Generator, budget: Budget) -> ConstraintCode:
    """Give each row the k that leaves about the most words."""
    matrix = np.unique(matrix[matrix.any(axis=1)], axis=0)[::-1]
    sums = matrix @ central_word(matrix, random, budget).astype(int)
    return ConstraintCode(matrix.shape[1], zip(map(np.flatnonzero, matrix), sums, strict=True))


def _regular(length: int, distance: int, seed: int, budget: Budget) -> Iterator[Candidate]:
    """Yield the designs with k near half, which are nearly always best, and then with every other k and with ranges."""
    if distance == 2:
        yield Candidate(f"kwta:{length}", partial(_as_it_is, kwta_code(length)))
        return
    for origin, code in _designs(length, distance, budget):
        if code.length <= length:
            yield Candidate(origin, partial(_as_it_is, code))
        cut = f" cut to {length} points" if code.length > length else ""
        yield Candidate(f"{origin}{cut}, with a k for each line", partial(_recentred, code, length, seed))
    for origin, code in _designs(length, distance, budget):
        sides = {len(constraint.points) for constraint in code.constraints}
        if code.length <= length and len(sides) == 1:
            half = sides.pop() // 2
            for k in range(half - 1, 0, -1):  # a k above half gives the complements of these words
                yield Candidate(f"{origin}, k = {k}", partial(_with_bounds, code, k, k))
            loose = half - 1, half + 1
            yield Candidate(
                f"{origin}, k = {half - 1}..{half + 1} in one class", partial(_with_bounds, code, half, loose)
            )


def _designs(length: int, distance: int, budget: Budget) -> Iterator[tuple[str, ConstraintCode]]:
    """Yield arrays and nets of about this length. More axes or classes than the distance needs only lose words."""
    if length <= MAX_ARRAY_LENGTH:
        for shape in _shapes(length, (distance - 1).bit_length(), 2):
            code = array_code(shape)
            yield str(code.name), code
    for order in sorted({math.isqrt(length), math.isqrt(length - 1) + 1}):
        if 3 <= order <= census.MAX_ORDER:
            for classes in range(min(distance // 2, best_recipe(order).classes), 2, -1):
                for found in census.census_nets(order, classes, budget):
                    described = f"a net of order {order} with {classes} classes ({found.origin})"
                    yield found.name or described, net_code(found.net)


def _shapes(length: int, axes: int, least: int) -> Iterator[tuple[int, ...]]:
    """Yield rising sides whose last is as long as fits, the most even shapes first."""
    if axes == 1:
        yield (length,)
        return
    for side in range(int(length ** (1 / axes) + 1e-9), least - 1, -1):
        yield from ((side, *rest) for rest in _shapes(length // side, axes - 1, side))


def _as_it_is(code: ConstraintCode, _budget: Budget) -> ConstraintCode:
    return code


def _recentred(code: ConstraintCode, length: int, seed: int, budget: Budget) -> ConstraintCode:
    return _centred(code.system.incidence()[:, :length], np.random.default_rng(seed), budget)


def _with_bounds(code: ConstraintCode, k: int, last_class: K, _budget: Budget) -> ConstraintCode:
    lines = [constraint.points for constraint in code.constraints]
    first_of_last = len(lines) - code.length // len(lines[-1])
    bounded = [(points, k if index < first_of_last else last_class) for index, points in enumerate(lines)]
    return ConstraintCode(code.length, bounded, shape=code.shape)
