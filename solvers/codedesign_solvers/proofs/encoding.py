"""The formula that a counterexample to a claimed distance would satisfy.

Stored proofs refer to these variables and clauses, so any change here needs a new certificate version.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from codedesign_solvers.core import UNLIMITED, Budget, Constraint, Row, TooLarge, modulus
from codedesign_solvers.proofs.claim import Claim

MAX_COUNTER_CELLS = 600_000
_COMPARED_PLACES = 16
_CLAUSES_A_BATCH = 2**14


class Encoding:
    """Clauses that can be satisfied if a faultless claim is false. Point p of the first word is variable p + 1."""

    def __init__(self, claim: Claim, budget: Budget = UNLIMITED) -> None:
        self._claim, self._budget = claim, budget
        self.variables = 0
        self.clauses: list[list[int]] = []
        cases = None if claim.cases is None else claim.open_cases()
        if claim.information_sets is not None or cases == []:  # no counterexample is left
            self.variables, self.clauses = 1, [[1], [-1]]
            return
        check_size(claim.length, claim.constraints, budget)
        self._plain = plain = [row for row in claim.constraints if isinstance(row, Constraint)]
        self._lightest = max((sum(plain[i].low for i in cover) for cover in claim.covers), default=0)
        self._heaviest = min((sum(plain[i].high for i in cover) for cover in claim.covers), default=claim.length)
        self._constraints = self._narrowed()
        first = self._codeword()
        for multiples in claim.equations:
            self._weighted(first, claim.equation(multiples))
        if claim.distance is None:
            self.clauses += [[-x if bit else x for x, bit in zip(first, word, strict=True)] for word in claim.words]
            self._compared = first
        else:
            rises, falls, self._compared = self._closer_word(first, claim.distance - 1)
            if cases:
                chosen = self._fresh(len(cases))
                for case, moves in zip(chosen, cases, strict=True):
                    self.clauses += [[-case, (falls if move & 1 else rises)[move >> 1]] for move in moves]
                self.clauses.append(chosen)
                return
            # Swapping the words keeps the changes, so the first point in the order may be taken not to fall.
            self.clauses.append([-falls[claim.order[0]]])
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
        narrowed = list(self._plain)
        for cover in self._claim.covers:
            parts = [self._plain[index] for index in cover]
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
        for row in self._claim.constraints[len(self._plain) :]:
            self._weighted(word, row)
        return word

    def _weighted(self, word: list[int], row: Row) -> None:
        """Give each partial sum a variable, which says that the later points complete it to an allowed sum."""
        [true], layers, step = self._fresh(1), partial_sums(row, MAX_COUNTER_CELLS, self._budget), modulus(row)
        names = [
            {total: {None: 0, True: true, False: -true}[fate] or self._fresh(1)[0] for total, fate in layer.items()}
            for layer in layers
        ]
        self.clauses += [[true], [names[0][0]]]
        for point, weight, layer, below in zip(row.points, row.weights, names, names[1:], strict=False):
            for total, name in layer.items():
                if abs(name) != true:
                    zero, one = below[total], below[(total + weight) % step if step else total + weight]
                    self.clauses += [[-name, word[point], zero], [-name, -word[point], one]]
                    self.clauses += [[-name, zero, one]] * (zero != -one)

    def _closer_word(self, first: list[int], most: int) -> tuple[list[int], list[int], list[int]]:
        """Require a second word that differs in 1 to `most` points. Return where it rises, falls and changes."""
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
        return rises, falls, changes

    def break_symmetries(self, symmetries: list[list[int]]) -> None:
        """Require that none makes the changes, or the lone word, lexicographically greater, as holds once an orbit."""
        order, bits = self._claim.order, self._compared
        for images in symmetries:
            differed: list[int] = []
            for point in [point for point in order if images[point] != point][:_COMPARED_PLACES]:
                own, image, [equal] = bits[point], bits[images[point]], self._fresh(1)
                self.clauses += [[*differed, own, -image], [*differed, own, equal], [*differed, -image, equal]]
                differed = [-equal]


def partial_sums(row: Row, most: int, budget: Budget) -> list[dict[int, bool | None]]:
    """Return the sums or residues of the first 0, 1, 2... points, each with its fate where that is sure."""
    (least, greatest), step, sums = row.reach, modulus(row), row.sums
    layers: list[dict[int, bool | None]] = []
    totals = [0]
    for weight in *row.weights, 0:
        if (most := most - len(totals)) < 0:
            raise _too_large("more")
        budget.check()
        layers.append({})
        for total in totals:
            if step:
                layers[-1][total] = None if least < greatest else total == sums[0] % step
            else:
                allowed = bisect_right(sums, total + greatest) - bisect_left(sums, total + least)
                layers[-1][total] = None if 0 < allowed <= greatest - least else allowed > 0
        after = (total + gain for total, fate in layers[-1].items() if fate is None for gain in (0, weight))
        totals = sorted({total % step if step else total for total in after})
        least, greatest = least - min(weight, 0), greatest - max(weight, 0)
    return layers


def check_size(length: int, constraints: Sequence[Row], budget: Budget) -> None:
    cells = length + sum(len(row.points) * (row.high + 1) for row in constraints if isinstance(row, Constraint))
    for row in constraints:
        if not isinstance(row, Constraint):
            cells += sum(map(len, partial_sums(row, MAX_COUNTER_CELLS - cells, budget)))
    if cells > MAX_COUNTER_CELLS:
        raise _too_large(f"{cells:,}")


def _too_large(cells: str) -> TooLarge:
    return TooLarge(
        f"a certificate's formula may have {MAX_COUNTER_CELLS:,} counter cells (points times partial sums, over all "
        f"constraints), and this code needs {cells}; ask for the distance without a certificate"
    )
