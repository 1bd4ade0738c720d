"""What the engines that list or count ask about a system, each worked out once and only if it is asked."""

import statistics
from collections.abc import Collection
from functools import cached_property

from codedesign_solvers.backends import integer_solutions
from codedesign_solvers.core import Budget, Row, System
from codedesign_solvers.diagrams import Ordering, order_points
from codedesign_solvers.listing.backtracking import Backtracker
from codedesign_solvers.listing.cover import CoverSearch, most_ones
from codedesign_solvers.listing.jobs import TreeSearch
from codedesign_solvers.listing.join_plan import JoinPlan, plan_join
from codedesign_solvers.listing.lattice import LatticeLister
from codedesign_solvers.listing.reduction import Reduction
from codedesign_solvers.listing.tuning import MAX_ALGEBRAIC_LENGTH, MAX_COVER_BITS, SHORT_LENGTH, SPARSE_ONES
from codedesign_solvers.structure import ParityEquations, implied_parity, is_parity, narrowed

ALGEBRAIC = f"exact constraints on at most {MAX_ALGEBRAIC_LENGTH} points"


class Problem:
    """`signatures` are those of the parts that a journal already holds."""

    def __init__(self, given: System, budget: Budget, signatures: Collection[str] = ()) -> None:
        self.given, self.budget, self.signatures = given, budget, signatures
        self._lattice: LatticeLister | None = None

    @cached_property
    def system(self) -> System:
        return narrowed(self.given, self.budget)

    @cached_property
    def algebraic(self) -> bool:
        """Whether the lattice and the join apply."""
        system = self.system
        return (
            system.length <= MAX_ALGEBRAIC_LENGTH and system.exact and any(len(row.points) > 1 for row in system.rows)
        )

    @cached_property
    def fits_bitsets(self) -> bool:
        system = self.system
        return not system.weighted and 0 < system.length * (len(system.rows) + most_ones(system)) <= MAX_COVER_BITS

    @cached_property
    def has_parities(self) -> bool:
        return not self.system.plain and any(
            implied_parity(row) is not None and not row.exact for row in self.system.rows
        )

    @cached_property
    def affine(self) -> bool:
        """Whether there are parities and nothing else."""
        return self.has_parities and all(map(is_parity, self.system.rows))

    @cached_property
    def best_search(self) -> str:
        """Where one point decides a whole constraint, propagation prunes better than norms do."""
        rows = [row for row in self.system.rows if len(row.points) > 1]
        if self.algebraic and statistics.median(map(_slack, rows)) > 1:
            return "lattice"
        sparse = rows and statistics.median(row.sums[-1] if row.sums else 0 for row in rows) <= SPARSE_ONES
        return "cover" if self.fits_bitsets and (sparse or self.system.length <= SHORT_LENGTH) else "backtracking"

    @cached_property
    def ordering(self) -> Ordering:
        return order_points(self.system, self.budget)

    @cached_property
    def join_plan(self) -> JoinPlan | None:
        return plan_join(self.system)

    @cached_property
    def parities(self) -> ParityEquations:
        return ParityEquations(self.system, self.budget)

    def search(self, name: str, nanoseconds: float) -> TreeSearch:
        """Return the lattice, cover or backtracking search, having spent at most about that long on a basis."""
        return self.lattice(nanoseconds) if name == "lattice" else self.cover if name == "cover" else self.backtracker

    def lattice(self, nanoseconds: float) -> LatticeLister:
        if any(signature.startswith("LatticeLister/") for signature in self.signatures):
            return LatticeLister(self.system, integer_solutions(self.system, self.budget), self.budget, True)
        coset = self._reduction.within(nanoseconds)
        if self._lattice is None or self._lattice.coset is not coset:
            self._lattice = LatticeLister(self.system, coset, self.budget)
        return self._lattice

    @cached_property
    def _reduction(self) -> Reduction:
        return Reduction(self.system, self.budget)

    @cached_property
    def cover(self) -> TreeSearch:
        return CoverSearch(self.system)

    @cached_property
    def backtracker(self) -> TreeSearch:
        return Backtracker(self.system, self.budget)


def _slack(row: Row) -> int:
    least, most = row.reach
    return min(row.sums[0] - least, most - row.sums[0])
