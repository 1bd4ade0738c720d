"""Constraints as clauses. Point p is variable p + 1."""

import functools
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Self

from codedesign_solvers.backends.tuning import DIAGRAM_NODES_A_TERM, MOST_SAT_CELLS
from codedesign_solvers.core import Constraint, Row, Sums, System, TooLarge, clipped, normalised, shifted

Terms = list[tuple[int, int]]
"""Pairs of a literal and its weight."""


def suits_sat(system: System) -> bool:
    """Say whether the system's clauses fit in memory comfortably."""
    return sum(len(row.points) * _cells_a_point(row) for row in system.rows) <= MOST_SAT_CELLS


def _cells_a_point(row: Row) -> int:
    if isinstance(row, Constraint):
        return row.high
    return min(
        row.reach[1] - row.reach[0], DIAGRAM_NODES_A_TERM, getattr(row.sums, "step", 1) if len(row.sums) > 2 else 2**62
    )


class Formula:
    """Clauses, with one pool for every auxiliary variable so that none collide."""

    def __init__(self, variables: int) -> None:
        from pysat.formula import IDPool

        self.pool = IDPool(start_from=variables + 1)
        self.clauses: list[list[int]] = []

    @classmethod
    def of(cls, system: System) -> Self:
        formula = cls(system.length)
        for row in system.rows:
            formula.require_row(row)
        return formula

    def require(self, literals: Sequence[int], low: int, high: int) -> None:
        """Require that between `low` and `high` of the literals are true."""
        if low > min(high, len(literals)):
            contradiction = self.pool.id()
            self.clauses += [[contradiction], [-contradiction]]
            return
        clauses, auxiliaries = _counter(len(literals), low, high)
        names = [0, *literals, *(self.pool.id() for _ in range(auxiliaries))]
        names += [-name for name in reversed(names[1:])]  # so that index -i is the negation of index i
        self.clauses += [[names[literal] for literal in clause] for clause in clauses]

    def require_row(self, row: Row, first: int = 1) -> None:
        """Require a constraint of either kind, with point p as variable `first` + p."""
        row = normalised(row)
        if isinstance(row, Constraint):
            self.require([first + point for point in row.points], row.low, row.high)
            return
        # A negative weight is a positive one on the negated literal.
        terms = [(first + p if w > 0 else -first - p, abs(w)) for p, w in zip(row.points, row.weights, strict=True)]
        sums = shifted(row.sums, -row.reach[0])
        if not self._diagram(terms, sums, DIAGRAM_NODES_A_TERM * len(terms)) and not self._diagram(
            self._binary_sum(terms), sums, MOST_SAT_CELLS
        ):
            raise TooLarge(f"a constraint would need more than {MOST_SAT_CELLS:,} variables as clauses")

    def _diagram(self, terms: Terms, sums: Sums, most_nodes: int) -> bool:
        """Encode a decision diagram, whose nodes say that the later terms reach one of some sums, if it is small."""
        terms = sorted(terms, key=lambda term: -term[1])
        left = sum(weight for _, weight in terms)
        layers, nodes = [{clipped(sums, 0, left): 0}], 1
        for _, weight in terms:
            left -= weight
            after = (clipped(shifted(wanted, -gain), 0, left) for wanted in layers[-1] for gain in (0, weight))
            open_sums = dict.fromkeys(wanted for wanted in after if 0 < len(wanted) <= left)
            layers.append({wanted: node for node, wanted in enumerate(open_sums, nodes)})
            if (nodes := nodes + len(open_sums)) > most_nodes:
                return False
        true, *names = (self.pool.id() for _ in range(nodes + 1))
        self.clauses += [[true], [names[0]]]
        left = sum(weight for _, weight in terms)
        for (literal, weight), layer, below in zip(terms, layers, layers[1:], strict=False):
            left -= weight
            for wanted, node in layer.items():
                after = (clipped(shifted(wanted, -gain), 0, left) for gain in (0, weight))
                zero, one = (names[below[rest]] if rest in below else true if rest else -true for rest in after)
                self.clauses += [
                    [-names[node], literal, zero],
                    [-names[node], -literal, one],
                    [-names[node], zero, one],
                    [names[node], literal, -zero],  # with these two, each word has one model
                    [names[node], -literal, -one],
                ]
        return True

    def _binary_sum(self, terms: Terms) -> Terms:
        """Return the binary digits of the sum, from a network of adders."""
        columns = defaultdict[int, deque[int]](deque)
        for literal, weight in terms:
            for place in range(weight.bit_length()):
                columns[place].extend([literal] * (weight >> place & 1))
        digits, place = [], 0
        while place <= max(columns):
            column = columns[place]
            while len(column) > 1:
                inputs, digit, carry = (
                    [column.popleft() for _ in range(min(3, len(column)))],
                    self.pool.id(),
                    self.pool.id(),
                )
                for values in product((0, 1), repeat=len(inputs)):
                    unless = [-literal if value else literal for literal, value in zip(inputs, values, strict=True)]
                    self.clauses += [
                        [*unless, digit if sum(values) & 1 else -digit],
                        [*unless, carry if sum(values) > 1 else -carry],
                    ]
                column.append(digit)
                columns[place + 1].append(carry)
            digits += [(literal, 1 << place) for literal in column]
            place += 1
        return digits


@functools.lru_cache(32)
def _counter(size: int, low: int, high: int) -> tuple[list[list[int]], int]:
    """Return clauses that bound the true ones among variables 1 to `size`, and how many more variables they use."""
    from pysat.card import CardEnc, EncType
    from pysat.formula import IDPool

    pool, clauses = IDPool(start_from=size + 1), []
    with ThreadPoolExecutor(1) as worker:  # on the main thread the encoder would take over SIGINT too
        for encode, bound, binding in (CardEnc.atleast, low, low > 0), (CardEnc.atmost, high, high < size):
            if binding:
                arguments = {"vpool": pool, "encoding": EncType.seqcounter}
                clauses += worker.submit(encode, list(range(1, size + 1)), bound, **arguments).result().clauses
    return clauses, pool.top - size
