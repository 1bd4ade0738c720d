"""What randomly placed constraints give: the stable states of many small networks, by size and distance."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codedesign.codes.accepted import allowed_ones
from codedesign.codes.code import ConstraintCode
from codedesign.codes.sums import K
from codedesign.support import html
from codedesign.support.arguments import generator, integer
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.parallel import run_parts
from codedesign_solvers.core import progress

MAX_POINTS = 24
MAX_CONSTRAINTS = 256
MAX_DRAWS = 2**26

Trial = np.dtype([("size", np.int32), ("distance", np.int8), ("shared", np.int8)])
"""A system's stable states, their least distance (or 0), and the most points that two constraints share (or -1)."""


class StudyRow(NamedTuple):
    """The systems with one number of constraints whose stable states have one least distance.

    There are `codes` systems with so many `constraints` and that `distance`. Their numbers of stable states have a
    `mean_size`, with its `standard_error`, and the `largest` was drawn in `largest_trial`.
    """

    constraints: int
    distance: int
    codes: int
    mean_size: float
    standard_error: float | None
    largest: int
    largest_trial: int


@dataclass(frozen=True, repr=False, eq=False)
class RandomStudy:
    """Random systems on `length` points, whose constraints each ask for `k` ones among `size` points.

    `trials` and `masks` are keyed by the number of constraints; bit p of a mask says that point p is in.
    """

    length: int
    size: int
    k: int
    trials: dict[int, np.ndarray]
    masks: dict[int, np.ndarray]

    @functools.cached_property
    def rows(self) -> list[StudyRow]:
        rows = []
        for constraints, trials in self.trials.items():
            for distance in np.unique(trials["distance"][trials["size"] > 1]).tolist():
                chosen = np.flatnonzero(trials["distance"] == distance)
                sizes = trials["size"][chosen]
                error = float(sizes.std(ddof=1)) / math.sqrt(len(sizes)) if len(sizes) > 1 else None
                largest = int(sizes.max()), int(chosen[sizes.argmax()])
                rows.append(StudyRow(constraints, distance, len(sizes), float(sizes.mean()), error, *largest))
        return rows

    def repeat_shares(self, constraints: int) -> tuple[float, float]:
        """Of the systems with so many `constraints`, return the shares with a repeat, and with an almost-repeat."""
        shared = self._trials_with(constraints)["shared"]
        return float((shared == self.size).mean()), float((shared >= self.size - 1).mean())

    def best(self, count: int = 100) -> list[tuple[int, int]]:
        """Return `count` codes as `(constraints, trial)`: the largest of each row, then the second, and so on."""
        count, ranked = integer("count", count), []
        for constraints, distance, *_ in self.rows:
            trials = self.trials[constraints]
            chosen = np.flatnonzero(trials["distance"] == distance)
            largest = chosen[np.argsort(-trials["size"][chosen], kind="stable")[:count]]
            ranked += [(rank, distance, constraints, trial) for rank, trial in enumerate(largest.tolist())]
        return [(constraints, trial) for _, _, constraints, trial in sorted(ranked)[:count]]

    def code(self, constraints: int, trial: int) -> ConstraintCode:
        """Return the system with so many `constraints` that was drawn in one `trial`."""
        trial = integer("trial", trial, 0, len(self._trials_with(constraints)) - 1)
        masks = self.masks[constraints][trial]
        points = np.arange(self.length)
        return ConstraintCode(self.length, [(points[mask >> points & 1 == 1], self.k) for mask in masks])

    def _trials_with(self, constraints: int) -> np.ndarray:
        if integer("constraints", constraints) not in self.trials:
            raise InvalidInput(f"this study has systems of {list(self.trials)} constraints, not {constraints}")
        return self.trials[constraints]

    def __repr__(self) -> str:
        systems, codes = sum(map(len, self.trials.values())), sum(row.codes for row in self.rows)
        return f"<RandomStudy: {systems:,} systems of {self.k} of {self.size} on {self.length} points, {codes:,} codes>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], html.table([name.replace("_", " ") for name in StudyRow._fields], self.rows))


def random_study(
    length: int = 16,
    constraints: int | Iterable[int] = range(7, 15),
    size: int = 4,
    k: K | None = None,
    *,
    trials: int = 3000,
    seed: int | np.random.Generator | None = None,
    workers: int | None = None,
) -> RandomStudy:
    """Draw `trials` systems for each number of `constraints`, and find the stable states of each.

    A system has `length` points, and a constraint asks for `k` ones (by default half) among `size` of them. The
    defaults are Erlanson's. A system is a code if it has two stable states or more, which needs every point to be in a
    constraint. One `seed` gives one result whatever the number of `workers`.
    """
    if integer("length", length, 1) > MAX_POINTS:
        raise TooLarge(f"a study searches all states of every system, so it takes {MAX_POINTS} points at most")
    length, trials = int(length), integer("trials", trials, 1)
    size = integer("size", size, 1, length)
    if len(sums := allowed_ones(k, size)) > 1:
        raise InvalidInput(f"stable states need a k that allows one sum, which fixes the thresholds, not {k!r}")
    k = sums[0]
    given = constraints if isinstance(constraints, Iterable) and getattr(constraints, "ndim", 1) > 0 else [constraints]
    counts = sorted({integer("constraints", count, 1, MAX_CONSTRAINTS) for count in given})
    if not counts:
        raise InvalidInput("constraints is empty; give a number, or several such as range(7, 15)")
    if trials * sum(counts) > MAX_DRAWS:
        raise TooLarge(f"a study may draw {MAX_DRAWS:,} constraints in all, not {trials * sum(counts):,}")

    random = generator(seed)
    masks, results = {}, {}
    with progress("Random systems", trials * len(counts)) as advance:
        for count in counts:
            masks[count] = _draw(random, length, size, (trials, count))
            batch = max(1, min(2**25 >> length, 2**20 // count**2, 1024))  # some tens of milliseconds each
            batches = (masks[count][first : first + batch] for first in range(0, trials, batch))
            done = []
            for examined in run_parts(functools.partial(_examine, length, k), batches, workers=workers):
                done.append(examined)
                advance(len(examined))
            results[count] = np.concatenate(done)
    return RandomStudy(length, size, k, results, masks)


def _draw(random: np.random.Generator, length: int, size: int, shape: tuple[int, int]) -> np.ndarray:
    """Return uniform subsets as masks, by Floyd's method."""
    masks = np.zeros(shape, np.int32)
    for last in range(length - size, length):
        bits = 1 << random.integers(last + 1, size=shape, dtype=np.int32)
        masks |= np.where(masks & bits, 1 << last, bits)
    return masks


def _examine(length: int, k: int, masks: np.ndarray) -> np.ndarray:
    from codedesign_solvers.decoding import networks, sizes_and_distances

    results = np.zeros(len(masks), Trial)
    first, second = np.triu_indices(masks.shape[1], 1)
    results["shared"] = np.bitwise_count(masks[:, first] & masks[:, second]).astype(np.int8).max(axis=1, initial=-1)
    covered = np.bitwise_or.reduce(masks, axis=1) == 2**length - 1
    incidence = masks[covered, :, None] >> np.arange(length, dtype=np.int32) & 1
    found = sizes_and_distances(*networks(incidence, np.full(masks.shape[1], k)))
    results["size"][covered], results["distance"][covered] = found.T
    return results
