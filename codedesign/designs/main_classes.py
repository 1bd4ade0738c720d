"""The main classes of small Latin squares, generated and proved complete by a mass formula.

A square whose net has group G stands for 6·n·n!/|G| reduced squares. The reduced squares are counted directly, and
split by an invariant; classes are collected in each part until their masses add up to its count.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from math import factorial

import numpy as np

from codedesign.designs.net_symmetry import SeenNets, block_graph
from codedesign.designs.nets import Net
from codedesign.support import html
from codedesign.support.arguments import integer
from codedesign.support.errors import TooLarge
from codedesign_solvers.designs import cycle_invariants, exact_covers
from codedesign_solvers.groups import orbit_labels

MAX_ORDER = 7


@dataclass(frozen=True, eq=False)
class MainClass:
    """The squares that differ only by relabelling rows, columns and symbols, and by exchanging those three roles.

    `square` is one of them and `group_order` the order of its net's group. `reduced_squares` of them have their first
    row and column in order.
    """

    square: np.ndarray
    group_order: int
    reduced_squares: int

    def __repr__(self) -> str:
        return f"<MainClass of order {len(self.square)}: group {self.group_order:,}, {self.reduced_squares:,} reduced>"

    def _repr_html_(self) -> str:
        return html.card(repr(self)[1:-1], html.square(self.square))


def main_classes(order: int) -> list[MainClass]:
    """Return every main class of Latin squares of an `order` up to 7, the most symmetric first.

    >>> main_classes(5)
    [<MainClass of order 5: group 600, 6 reduced>, <MainClass of order 5: group 72, 50 reduced>]
    """
    order = integer("order", order, 2)
    if order > MAX_ORDER:
        raise TooLarge(f"main classes are generated up to order {MAX_ORDER} (order 8 has 283,657), not {order}")
    batches = list(_squares_by_second_row(order))
    squares = np.concatenate([batch for batch, _ in batches])
    weights = np.concatenate([np.full(len(batch), weight) for batch, weight in batches])
    invariants = np.concatenate([cycle_invariants(batch) for batch, _ in batches])
    ranked, found = np.argsort(invariants, kind="stable"), []
    for alike in np.split(ranked, np.flatnonzero(np.diff(invariants[ranked])) + 1):
        found += _classes_among(squares[alike], Fraction(int(weights[alike].sum()), order - 1))
    return sorted(found, key=lambda main_class: (-main_class.group_order, main_class.square.tolist()))


def _squares_by_second_row(order: int) -> Iterator[tuple[np.ndarray, int]]:
    """Yield batches of squares whose first row is in order, each with the number of second rows that it stands for.

    Second rows of one cycle type are alike, so one of each is completed. With these weights every reduced square is
    counted n - 1 times, once for each row that could come second.
    """
    rows = np.array(list(permutations(range(order))), np.uint8)
    first, rows = rows[0], rows[(rows != rows[0]).all(axis=1)]
    by_cycle_type = defaultdict(list)
    cycles = orbit_labels((rows + order * np.arange(len(rows))[:, None]).reshape(1, -1))  # all rows side by side
    for row, lengths in zip(rows, np.bincount(cycles)[cycles].reshape(rows.shape).tolist(), strict=True):
        by_cycle_type[tuple(sorted(lengths))].append(row)
    for second, *others in by_cycle_type.values():
        options = np.vstack([first, second, rows[(rows != second).all(axis=1)]])
        for covers in exact_covers(options + order * np.arange(order), order**2):
            yield options[np.sort(covers, axis=1)], 1 + len(others)


def _classes_among(squares: np.ndarray, reduced_squares: Fraction) -> list[MainClass]:
    order = squares.shape[-1]
    seen, found = SeenNets(), []
    for square in squares:
        design = Net.from_squares(square)
        if seen.add(design):
            group_order = block_graph(design.lines).order()
            mass = 6 * order * factorial(order) // group_order
            found.append(MainClass(square[np.argsort(square[:, 0])].astype(np.int64), group_order, mass))
            reduced_squares -= mass
            if not reduced_squares:
                return found
    raise AssertionError(f"the mass formula is out by {reduced_squares}")
