"""How to meet in the middle: the blocks, their two sides, and the integer that stands for the other constraints."""

import functools
import math
from collections.abc import Sequence
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Constraint, Row, Sums, System
from codedesign_solvers.listing.tuning import BUCKET_ENTRIES, MAX_BLOCK, MAX_LIST, TABLE_ENTRIES

_MAX_MODULUS = 2**16 - 1


class Block(NamedTuple):
    points: tuple[int, ...]
    choices: np.ndarray
    """The allowed rows of 0 and 1 on those points."""
    weights: np.ndarray
    """How many times a word counts, by its choice here."""

    @classmethod
    def of(cls, constraint: Row) -> "Block | None":
        """Return every way to meet a constraint, or None if there are too many or it has weights."""
        points, sums = constraint.points, constraint.sums
        if (
            len(points) > 64
            or set(constraint.weights) - {1}
            or sum(math.comb(len(points), ones) for ones in sums) > MAX_BLOCK
        ):
            return None
        choices = _choices(len(points), sums)
        return cls(points, choices, np.ones(len(choices), np.int64))


@functools.lru_cache(64)
def _choices(size: int, sums: Sums) -> np.ndarray:
    chosen = [set(ones) for weight in sums for ones in combinations(range(size), weight)]
    return np.array([[point in ones for point in range(size)] for ones in chosen], np.uint8).reshape(-1, size)


def plan_join(system: System, first: Block | None = None) -> "JoinPlan | None":
    """Cover an exact system by disjoint constraints, after `first`, and single points. None if it is infeasible."""
    blocks, covered = ([first], set(first.points)) if first else ([], set())
    for constraint in [*system.rows, *(Constraint((point,), 0, 1) for point in range(system.length))]:
        if covered.isdisjoint(constraint.points) and (block := Block.of(constraint)):
            covered.update(block.points)
            blocks.append(block)
    if _size(blocks) > MAX_LIST**4:
        return None
    plan = JoinPlan(system, blocks)
    return plan if plan.feasible else None


def _size(blocks: Sequence[Block]) -> int:
    return math.prod(len(block.choices) for block in blocks)


def _deal(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Return the side to store, as large as it can be without being the larger, and the side to look up."""
    stored: list[Block] = []
    sought: list[Block] = []
    total = _size(blocks)
    for block in sorted(blocks, key=lambda block: -len(block.choices)):
        fits = (_size(stored) * len(block.choices)) ** 2 <= total and block.weights.max() == 1
        (stored if fits else sought).append(block)
    return stored, sought


class JoinPlan:
    """How a join would go, worked out before any list is built."""

    def __init__(self, system: System, blocks: Sequence[Block]) -> None:
        self.length = system.length
        self.stored, self.sought = _deal(blocks)
        self.pairs = _size(self.stored) + _size(self.sought)
        guaranteed = {(block.points, *np.unique(block.choices.sum(axis=1)).tolist()) for block in blocks}
        self.point_values, self.target, span = [0] * system.length, 0, 1
        for row in system.rows:
            (lowest, highest), total = row.reach, row.sums[0]
            if (row.points, total) not in guaranteed or (system.weighted and set(row.weights) != {1}):
                for point, weight in zip(row.points, row.weights, strict=True):
                    self.point_values[point] += weight * span
                self.target += total * span
                span *= max(total - lowest, highest - total) + 1
        least = max(_size(self.stored) // TABLE_ENTRIES, (span >> 64) + 1)
        # A modulus that shares a factor with a radix would leave the residues badly spread.
        self.modulus = next(m for m in count(least) if math.gcd(m, 2 * span) == 1)
        lists = [_size(half) for side in (self.stored, self.sought) for half in self.halves(side)]
        self.feasible = self.modulus <= _MAX_MODULUS and max(lists) <= MAX_LIST
        self.steps = 4 * _size(self.stored) + self.pairs + 20 * (sum(lists) + self.modulus * (lists[0] + lists[2]))
        """About how many nanoseconds the join takes."""

    def halves(self, side: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
        """Return a side's outer and inner blocks. Long inner buckets are quick to scan; weights go outside."""
        side = sorted(side, key=lambda block: block.weights.max())
        plain = sum(block.weights.max() == 1 for block in side)
        inner = next((n for n in range(plain) if _size(side[:n]) >= BUCKET_ENTRIES * self.modulus), plain)
        inner -= _size(side[:inner]) > MAX_LIST
        return side[inner:], side[:inner]
