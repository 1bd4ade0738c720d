"""What a certificate claims, and the facts about the constraints that its proof uses."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, Constraint, LinearConstraint, Row, in_order, moved

OPEN = -1
"""The reason of a case that is left to the formula."""


class Claim(NamedTuple):
    """With two words: no pair is closer than they are. With fewer: there is no other word."""

    length: int
    constraints: list[Row]
    """Sorted, the plain ones first, without repeats."""
    words: list[list[int]]
    symmetries: list[list[int]]
    """Permutations of the points that keep the constraints, and keep a lone word."""
    covers: list[list[int]]
    """Sets of plain constraints, by index, that hold each point once."""
    at_least: int | None = None
    """In place of words: no pair is closer than this."""
    equations: Sequence[Sequence[tuple[int, int]]] = ()
    """Sums of multiples of exact constraints, as pairs of an index and its multiplier."""
    families: Sequence[list[int]] = ()
    """Sets of plain constraints that share no point."""
    cases: np.ndarray | None = None
    """A tree, as the module `cases` describes it. The formula then asks only for its open cases."""
    information_sets: list[list[int]] | None = None
    """Disjoint sets of points. With them the module `parities` proves the claim, and the formula has nothing to add."""

    @property
    def distance(self) -> int | None:
        return sum(a != b for a, b in zip(*self.words, strict=True)) if len(self.words) == 2 else self.at_least

    @property
    def order(self) -> list[int]:
        """The points as they first appear in the constraints: the order in which words are compared."""
        return list(dict.fromkeys(chain(*(row.points for row in self.constraints), range(self.length))))

    def kept_by(self, images: list[int]) -> bool:
        """Say whether a list is a permutation that carries the constraints to each other."""
        is_permutation = sorted(images) == list(range(self.length))
        return is_permutation and in_order(moved(row, images) for row in self.constraints) == self.constraints

    def equation(self, multiples: Sequence[tuple[int, int]]) -> LinearConstraint:
        weight_of, total = Counter[int](), 0
        for index, times in multiples:
            row = self.constraints[index]
            weight_of.update({point: times * weight for point, weight in zip(row.points, row.weights, strict=True)})
            total += times * row.sums[0]
        points = tuple(sorted(point for point, weight in weight_of.items() if weight))
        return LinearConstraint(points, tuple(weight_of[point] for point in points), (total,))

    def open_cases(self) -> list[list[int]]:
        """Return the moves of each open case of a faultless tree: the last at each depth, up to its line."""
        assert self.cases is not None
        depths, moves, reasons = self.cases.T
        ends = np.flatnonzero(reasons == OPEN)
        lines_at = [np.flatnonzero(depths == depth) for depth in range(1, depths[ends].max(initial=0) + 1)]
        return [
            [int(moves[lines[np.searchsorted(lines, end, "right") - 1]]) for lines in lines_at[: depths[end]]]
            for end in ends
        ]

    def fault(self, budget: Budget = UNLIMITED) -> str | None:
        """Name what is untrue of the words, the symmetries, the equations or the sets, if anything."""
        everything = list(range(self.length))
        for word in self.words:
            if len(word) != self.length or not all(
                sum(word[point] * weight for point, weight in zip(row.points, row.weights, strict=True)) in row.sums
                for row in self.constraints
            ):
                return "a word of the witness is not a codeword"
        if len(self.words) > 2 or self.distance == 0:
            return "the witness is not two different words"
        for number, images in enumerate(self.symmetries):
            budget.check()
            if not self.kept_by(images):
                return f"symmetry {number} does not keep the constraints"
            if len(self.words) == 1 and [self.words[0][image] for image in images] != self.words[0]:
                return f"symmetry {number} carries the only word to another"
        plain = {index: row.points for index, row in enumerate(self.constraints) if isinstance(row, Constraint)}
        for kind, sets in ("cover", self.covers), ("family", self.families):
            for number, members in enumerate(sets):
                budget.check()
                points = [point for index in members for point in plain.get(index, (-1, -1))]
                if len(set(points)) < len(points) or (kind == "cover" and len(points) < self.length):
                    return f"{kind} {number} does not hold each {'point' if kind == 'cover' else 'of its points'} once"
        exact = {index for index, row in enumerate(self.constraints) if row.exact}
        if not exact.issuperset(index for multiples in self.equations for index, _ in multiples):
            return "an equation is not a sum of exact constraints"
        points = list(chain.from_iterable(self.information_sets or []))
        if len(set(points).intersection(everything)) < len(points):
            return "the information sets are not disjoint sets of points"
        return None
