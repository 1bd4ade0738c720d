"""The automorphism group of a code, and the equivalence of two."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.accepted import require_words
from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.designs.groups.group import Group
from codedesign.designs.groups.permutations import cycle_text
from codedesign.support import html
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget, Constraint, System, sums_text
from codedesign_solvers.groups import IncidenceGraph, comparable, incidence_graph, symmetry_group

MAX_ONES = 2**21


class _Automorphisms(Group):
    """The permutations that keep a system and some colours. Its graph answers what would need too long a chain."""

    def __init__(self, system: System, axis_swaps: bool, colours: np.ndarray, budget: Budget) -> None:
        self._system, self._axis_swaps, self._colours, self.degree = system, axis_swaps, colours, system.length
        self._refusal: TooLarge | None = None
        try:
            if colours.any():
                order, generators = incidence_graph(system, axis_swaps, budget).symmetry(colours)
            else:
                order, generators = symmetry_group(system, axis_swaps, budget)
            self._keep(generators, order)
        except TooLarge as error:
            self.order, self._refusal = incidence_graph(system, axis_swaps, budget).order(colours), error

    @property
    def generators(self) -> np.ndarray:
        """One permutation a row: entry p is the image of point p. Raises `TooLarge` where they would not fit."""
        if self._refusal:
            raise self._refusal
        return self._generators

    def _keeping(self, colours: np.ndarray, budget: Budget) -> Group:
        both = np.unique(self._colours * self.degree + colours, return_inverse=True)[1]
        return _Automorphisms(self._system, self._axis_swaps, both, budget)

    def _holds(self, permutations: np.ndarray) -> bool:
        if not self._axis_swaps:
            return super()._holds(permutations)
        rows = set(self._system.rows)
        return bool((self._colours[permutations] == self._colours).all()) and all(
            rows.issuperset(self._system.reordered(permutation).rows) for permutation in permutations
        )


@dataclass(frozen=True, eq=False)
class Equivalence:
    """True if two codes are equivalent. Moving each point p of the first to `permutation`[p] then gives the second."""

    permutation: np.ndarray | None

    def __bool__(self) -> bool:
        return self.permutation is not None

    def __repr__(self) -> str:
        if self.permutation is None:
            return "<Equivalence: none>"
        return f"<Equivalence by {np.array2string(self.permutation, max_line_width=999, threshold=16)}>"

    def _repr_html_(self) -> str:
        if self.permutation is None:
            return html.card("Not equivalent")
        return html.card("Equivalent", html.facts({"permutation": cycle_text(self.permutation)}))


def automorphisms(code: Any, *, axis_swaps: bool = True, seconds: float | None = None) -> Group:
    """Return the permutations of the points that keep a `code`'s set of constraints, or a codebook's set of words.

    Without `axis_swaps`, each axis of an array or parallel class of a net stays in place: rows and columns only.
    Raises `OutOfTime` after `seconds`.

    >>> import codedesign as cd
    >>> automorphisms(cd.hypercube_code(4)).order, automorphisms(cd.hypercube_code(4), axis_swaps=False).order
    (1152, 576)
    """
    budget = Budget(seconds)
    system = structure(code)
    return _Automorphisms(system, axis_swaps, np.zeros(system.length, np.int64), budget)


def equivalent(code_a: Any, code_b: Any, *, seconds: float | None = None) -> Equivalence:
    """Find a permutation of the points that carries the constraints of `code_a` to those of `code_b`.

    Two codebooks are compared by their words. Raises `OutOfTime` after `seconds`.

    >>> import codedesign as cd
    >>> bool(equivalent(cd.net_code(7, classes=4), cd.net_code(7, classes=[0, 1, 2, 4])))
    False
    """
    budget = Budget(seconds)
    code_a, code_b = require_words(code_a), require_words(code_b)
    if isinstance(code_a, Codebook) != isinstance(code_b, Codebook):
        raise InvalidInput("compare two codes or two codebooks; codewords(code) makes a codebook of a code")
    first, second = structure(code_a), structure(code_b)
    budget.afford(first.reading_seconds + second.reading_seconds)
    if first.length != second.length or _constraint_kinds(first) != _constraint_kinds(second):
        return Equivalence(None)
    if set(first.rows) == set(second.rows):
        return Equivalence(np.arange(first.length))
    form_a, form_b = (IncidenceGraph(system, budget).canonical_form() for system in (first, second))
    return Equivalence(np.argsort(form_b.labels)[form_a.labels] if form_a.key == form_b.key else None)


def structure(code: Any) -> System:
    """Return the system whose symmetries are the code's. For a codebook, each word's ones make a constraint."""
    code = require_words(code)
    if not isinstance(code, Codebook):
        return comparable(code.system)
    check_size(code.length)
    if int(code.weights.sum()) > MAX_ONES:
        raise TooLarge(f"a codebook's symmetry is found for up to {MAX_ONES:,} ones in all; pass its code instead")
    return System(
        code.length, tuple(Constraint(tuple(np.flatnonzero(word).tolist()), 0, 0) for word in code)
    ).distinct()


def _constraint_kinds(system: System) -> list[tuple[list[int], str]]:
    return sorted((sorted(row.weights), sums_text(row)) for row in system.rows)
