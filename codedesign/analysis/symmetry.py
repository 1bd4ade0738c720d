"""The automorphism group of a code, and the equivalence of two."""

from dataclasses import dataclass

import numpy as np

from codedesign.analysis.amounts import amount
from codedesign.codes.code import ConstraintCode, check_size, require_code
from codedesign.codes.codebook import Codebook
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import Budget, Constraint, System, sums_text
from codedesign_solvers.groups import IncidenceGraph, comparable, incidence_graph, symmetry_group

MAX_ONES = 2**21


class Group:
    """A group of permutations of the points."""

    def __init__(self, order: int, generators: np.ndarray | TooLarge, degree: int) -> None:
        self.order, self._generators, self.degree = order, generators, degree

    @property
    def generators(self) -> np.ndarray:
        """One permutation a row: entry p is the image of point p. Raises `TooLarge` where they would not fit."""
        if isinstance(self._generators, TooLarge):
            raise self._generators
        return self._generators

    def __repr__(self) -> str:
        return f"<Group of order {amount(self.order)} on {self.degree} points>"


@dataclass(frozen=True, eq=False)
class Equivalence:
    """True if two codes are equivalent."""

    permutation: np.ndarray | None
    """Moving each point p of the first code to `permutation[p]` gives the second."""

    def __bool__(self) -> bool:
        return self.permutation is not None

    def __repr__(self) -> str:
        if self.permutation is None:
            return "<Equivalence: none>"
        return f"<Equivalence by {np.array2string(self.permutation, max_line_width=999, threshold=16)}>"


def automorphisms(code: ConstraintCode | Codebook, *, axis_swaps: bool = True, seconds: float | None = None) -> Group:
    """Return the permutations of the points that keep a code's set of constraints, or a codebook's set of words.

    Without `axis_swaps`, each axis of an array or parallel class of a net stays in place: rows and columns only.

    >>> import codedesign as cd
    >>> automorphisms(cd.hypercube_code(4)).order, automorphisms(cd.hypercube_code(4), axis_swaps=False).order
    (1152, 576)
    """
    budget = Budget(seconds)
    system = structure(code)
    try:
        return Group(*symmetry_group(system, axis_swaps, budget), system.length)
    except TooLarge as error:
        return Group(incidence_graph(system, axis_swaps, budget).order(), error, system.length)


def equivalent(
    code_a: ConstraintCode | Codebook, code_b: ConstraintCode | Codebook, *, seconds: float | None = None
) -> Equivalence:
    """Find a permutation of the points that carries one code's constraints, or one codebook's words, to the other's.

    >>> import codedesign as cd
    >>> bool(equivalent(cd.net_code(7, classes=4), cd.net_code(7, classes=[0, 1, 2, 4])))
    False
    """
    budget = Budget(seconds)
    if isinstance(code_a, Codebook) != isinstance(code_b, Codebook):
        require_code(code_b if isinstance(code_a, Codebook) else code_a)
        raise InvalidInput("compare two codes or two codebooks; codewords(code) makes a codebook of a code")
    first, second = structure(code_a), structure(code_b)
    budget.afford(first.reading_seconds + second.reading_seconds)
    if first.length != second.length or _constraint_kinds(first) != _constraint_kinds(second):
        return Equivalence(None)
    if set(first.rows) == set(second.rows):
        return Equivalence(np.arange(first.length))
    form_a, form_b = (IncidenceGraph(system, budget).canonical_form() for system in (first, second))
    return Equivalence(np.argsort(form_b.labels)[form_a.labels] if form_a.key == form_b.key else None)


def structure(code: ConstraintCode | Codebook) -> System:
    """Return the system whose symmetries are the code's. For a codebook, each word's ones make a constraint."""
    if not isinstance(code, Codebook):
        return comparable(require_code(code).system)
    check_size(code.length)
    if int(code.weights.sum()) > MAX_ONES:
        raise TooLarge(f"a codebook's symmetry is found for up to {MAX_ONES:,} ones in all; pass its code instead")
    return System(
        code.length, tuple(Constraint(tuple(np.flatnonzero(word).tolist()), 0, 0) for word in code)
    ).distinct()


def _constraint_kinds(system: System) -> list[tuple[list[int], str]]:
    return sorted((sorted(row.weights), sums_text(row)) for row in system.rows)
