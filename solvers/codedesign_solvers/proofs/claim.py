"""The formula that a counterexample to a claimed distance would satisfy.

Stored proofs refer to these variables and clauses, so any change here needs a new certificate version.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from codedesign_solvers.core import UNLIMITED, Budget, Constraint, TooLarge

MAX_COUNTER_CELLS = 600_000
_COMPARED_PLACES = 16
_CLAUSES_A_BATCH = 2**14


class Claim(NamedTuple):
    """With two words: no pair is closer than they are. With fewer: there is no other word."""

    length: int
    constraints: list[Constraint]
    """Sorted, without repeats."""
    words: list[list[int]]
    symmetries: list[list[int]]
    """Permutations of the points that keep the constraints, and keep a lone word."""
    covers: list[list[int]]
    """Sets of constraints, by index, that hold each point once."""
    at_least: int | None = None
    """In place of words: no pair is closer than this."""

    @property
    def distance(self) -> int | None:
        return sum(a != b for a, b in zip(*self.words, strict=True)) if len(self.words) == 2 else self.at_least

    @property
    def order(self) -> list[int]:
        """The points as they first appear in the constraints: the order in which words are compared."""
        return list(dict.fromkeys(chain(*(points for points, _, _ in self.constraints), range(self.length))))

    def fault(self, budget: Budget = UNLIMITED) -> str | None:
        """Name what is untrue of the words, the symmetries or the covers, if anything."""
        everything = list(range(self.length))
        for word in self.words:
            if len(word) != self.length or not all(
                low <= sum(word[point] for point in points) <= high for points, low, high in self.constraints
            ):
                return "a word of the witness is not a codeword"
        if len(self.words) > 2 or self.distance == 0:
            return "the witness is not two different words"
        for number, images in enumerate(self.symmetries):
            budget.check()
            if sorted(images) != everything or self.constraints != sorted(
                (tuple(sorted(images[point] for point in points)), low, high) for points, low, high in self.constraints
            ):
                return f"symmetry {number} does not keep the constraints"
            if len(self.words) == 1 and [self.words[0][image] for image in images] != self.words[0]:
                return f"symmetry {number} carries the only word to another"
        for number, cover in enumerate(self.covers):
            budget.check()
            parts = [self.constraints[index].points for index in cover if 0 <= index < len(self.constraints)]
            if len(parts) != len(cover) or sorted(chain.from_iterable(parts)) != everything:
                return f"cover {number} does not hold each point once"
        return None


class Encoding:
    """Clauses that can be satisfied if a faultless claim is false. Point p of the first word is variable p + 1."""

    def __init__(self, claim: Claim, budget: Budget = UNLIMITED) -> None:
        check_size(claim.length, claim.constraints)
        self._claim, self._budget = claim, budget
        self._lightest = max((sum(claim.constraints[i].low for i in cover) for cover in claim.covers), default=0)
        self._heaviest = min(
            (sum(claim.constraints[i].high for i in cover) for cover in claim.covers), default=claim.length
        )
        self._constraints = self._narrowed()
        self.variables = 0
        self.clauses: list[list[int]] = []
        first = self._codeword()
        if claim.distance is None:
            self.clauses += [[-x if bit else x for x, bit in zip(first, word, strict=True)] for word in claim.words]
            self._compared = first
        else:
            self._compared = self._closer_word(first, claim.distance - 1)
        self.break_symmetries(claim.symmetries)

    def batches(self) -> Iterator[list[list[int]]]:
        for start in range(0, len(self.clauses), _CLAUSES_A_BATCH):
            self._budget.check()
            yield self.clauses[start : start + _CLAUSES_A_BATCH]

    def dimacs(self) -> bytes:
        texts = (json.dumps(batch, separators=(" ", ":")) for batch in self.batches())  # as "[[1 -2] [3]]"
        lines = "".join(text[2:-2].replace("] [", " 0\n") + " 0\n" for text in texts)
        return f"p cnf {self.variables} {len(self.clauses)}\n{lines}".encode()

    def _narrowed(self) -> list[Constraint]:
        """Make each constraint of a cover hold what the rest of the cover leaves of a word's weight."""
        narrowed = list(self._claim.constraints)
        for cover in self._claim.covers:
            parts = [self._claim.constraints[index] for index in cover]
            lows, highs = sum(part.low for part in parts), sum(part.high for part in parts)
            for index, (points, low, high) in zip(cover, parts, strict=True):
                least, most = self._lightest - (highs - high), self._heaviest - (lows - low)
                narrowed[index] = Constraint(points, max(low, least), max(0, min(high, most)))
        return narrowed

    def _fresh(self, count: int) -> list[int]:
        self._budget.check()
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def _tally(self, tallies: Sequence[list[int]], cap: int) -> list[int]:
        """Add numbers in unary, where literal j says "more than j", up to `cap` (Bailleux and Boufkhad's totalizer)."""
        if len(tallies) <= 1:
            return tallies[0][:cap] if tallies else []
        left, right = self._tally(tallies[: len(tallies) // 2], cap), self._tally(tallies[len(tallies) // 2 :], cap)
        total = self._fresh(min(cap, len(left) + len(right)))
        # For each number i, the literal that denies "at least i" and the one that denies "at most i", if there is one.
        fewer_left, fewer_right = [[], *([-x] for x in left)], [[], *([-x] for x in right)]
        more_left, more_right = [*([x] for x in left), []], [*([x] for x in right), []]
        add, size = self.clauses.append, len(total)
        for i in range(len(left) + 1):
            if i % 16 == 15:
                self._budget.check()
            for j in range(min(len(right), size - i) + 1):
                if i + j:
                    add([*fewer_left[i], *fewer_right[j], total[i + j - 1]])
                if i + j < size:
                    add([*more_left[i], *more_right[j], -total[i + j]])
        return total

    def _at_most(self, tallies: Sequence[list[int]], most: int) -> list[int]:
        total = self._tally(tallies, most + 1)
        self.clauses += [[-excess] for excess in total[most:]]
        return total

    def _codeword(self) -> list[int]:
        word = self._fresh(self._claim.length)
        for points, low, high in self._constraints:
            ones = self._at_most([[word[point]] for point in points], high)
            if low > high:
                self.clauses += [[word[0]], [-word[0]]]
            elif low:
                self.clauses.append([ones[low - 1]])
        return word

    def _closer_word(self, first: list[int], most: int) -> list[int]:
        """Require a second word that differs from the first in 1 to `most` points, and return where they differ."""
        claim, second = self._claim, self._codeword()
        rises, falls, changes = (self._fresh(claim.length) for _ in range(3))
        for x, y, rise, fall, change in zip(first, second, rises, falls, changes, strict=True):
            if x % 1024 == 0:
                self._budget.check()
            self.clauses += [[-rise, -x], [-rise, y], [rise, x, -y], [-fall, x], [-fall, -y], [fall, -x, y]]
            self.clauses += [[-rise, change], [-fall, change], [-change, rise, fall]]
        self.clauses.append(changes)
        # The rest follows from the constraints, but a solver would take very long to learn it.
        one_weight = self._lightest >= self._heaviest
        most_each_way = most // 2 if one_weight else most
        tallies = []
        for points, low, high in self._constraints:
            up, down = (self._tally([[way[p]] for p in points], min(high, most_each_way) + 1) for way in (rises, falls))
            for one, other in (up, down), (down, up):
                self.clauses += [[-more, less] for more, less in zip(one[max(0, high - low) :], other, strict=False)]
            tallies.append((up, down))
        for cover in claim.covers:
            self._at_most([tallies[index][0] for index in cover], most_each_way)
        if not one_weight:
            self._at_most([[change] for change in changes], most)
        # Swapping the words keeps `changes`, so the first point in the order may be taken not to fall.
        self.clauses.append([-falls[self._claim.order[0]]])
        return changes

    def break_symmetries(self, symmetries: list[list[int]]) -> None:
        """Require that none makes the changes, or the lone word, lexicographically greater, as holds once an orbit."""
        order, bits = self._claim.order, self._compared
        for images in symmetries:
            differed: list[int] = []
            for point in [point for point in order if images[point] != point][:_COMPARED_PLACES]:
                own, image, [equal] = bits[point], bits[images[point]], self._fresh(1)
                self.clauses += [[*differed, own, -image], [*differed, own, equal], [*differed, -image, equal]]
                differed = [-equal]


def check_size(length: int, constraints: Sequence[Constraint]) -> None:
    cells = length + sum(len(points) * (high + 1) for points, _, high in constraints)
    if cells > MAX_COUNTER_CELLS:
        raise TooLarge(
            f"a certificate's formula may have {MAX_COUNTER_CELLS:,} counter cells (points times ones, over all "
            f"constraints), and this code needs {cells:,}; ask for the distance without a certificate"
        )
