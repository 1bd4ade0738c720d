"""Equivalence of nets: any permutation of the points that carries lines to lines, and so classes to classes."""

from collections.abc import Iterator
from itertools import combinations, count

import numpy as np

from codedesign.designs.nets import Net
from codedesign_solvers.core import UNLIMITED, Budget, Constraint, System
from codedesign_solvers.designs import cycle_invariants
from codedesign_solvers.groups import IncidenceGraph, generated


def block_graph(lines: np.ndarray, budget: Budget = UNLIMITED, kinds: list[int] | None = None) -> IncidenceGraph:
    """Return the incidence graph of a net's or a plane's lines."""
    constraints = tuple(Constraint(tuple(line), 1, 1) for line in lines.reshape(-1, lines.shape[-1]).tolist())
    return IncidenceGraph(System(int(lines.max()) + 1, constraints), budget, kinds)


class SeenNets:
    """A set of nets of one order, up to equivalence.

    Canonical forms are slow for large squares without symmetry, so they wait until a cheap invariant repeats.
    """

    def __init__(self, budget: Budget = UNLIMITED) -> None:
        self._budget = budget
        self._first: dict[tuple[int, int], Net] = {}
        self._forms: dict[tuple[int, int], set[tuple]] = {}

    def add(self, design: Net) -> bool:
        """Add a net, and say whether it is new."""
        cycles = cycle_invariants(design.squares().astype(np.uint8))[0] if design.classes == 3 else 0
        invariant = design.classes, int(cycles)
        if invariant not in self._first:
            self._first[invariant] = design
            return True
        if invariant not in self._forms:
            self._forms[invariant] = {self._form(self._first[invariant])}
        forms, form = self._forms[invariant], self._form(design)
        is_new = form not in forms
        forms.add(form)
        return is_new

    def _form(self, design: Net) -> tuple:
        return block_graph(design.lines, self._budget).canonical_form().key


def class_choices(design: Net, size: int, budget: Budget = UNLIMITED) -> Iterator[tuple[int, ...]]:
    """Yield the first set of `size` classes in each orbit of the net's group. The net has at most 62 classes."""
    bits = 1 << (design.classes - 1 - _class_group(design, budget).T.copy())
    for chosen in combinations(range(design.classes), size):
        budget.check()
        images = bits[list(chosen)].sum(axis=0)
        if images[0] == images.max():
            yield chosen


def _class_group(design: Net, budget: Budget) -> np.ndarray:
    """Return every permutation of the classes that an automorphism makes, the identity first."""
    generators = block_graph(design.lines, budget).generators()
    ends = design.labels[:, generators[:, design.lines[:, 0, :2]]]  # the lines through the images of two joined points
    moves = np.unique((ends[..., 0] == ends[..., 1]).argmax(axis=0), axis=0).astype(np.int32)
    listings = (generated(moves, 4**size).elements for size in count(4))
    return next(filter(len, listings)).astype(np.int64)
