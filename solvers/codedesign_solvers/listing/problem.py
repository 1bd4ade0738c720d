"""What the engines that list or count ask about a system, each worked out once and only if it is asked."""

import statistics
from functools import cached_property

from codedesign_solvers.core import Budget, System
from codedesign_solvers.diagrams import Ordering, order_points
from codedesign_solvers.listing.backtracking import Backtracker
from codedesign_solvers.listing.join_plan import JoinPlan, plan_join
from codedesign_solvers.listing.lattice import LatticeLister
from codedesign_solvers.structure import narrowed

MAX_ALGEBRAIC_LENGTH = 256
ALGEBRAIC = f"exact constraints on at most {MAX_ALGEBRAIC_LENGTH} points"


class Problem:
    def __init__(self, given: System, budget: Budget) -> None:
        self.given, self.budget = given, budget

    @cached_property
    def system(self) -> System:
        return narrowed(self.given, self.budget)

    @cached_property
    def algebraic(self) -> bool:
        """Whether the lattice and the join apply."""
        system = self.system
        short = system.length <= MAX_ALGEBRAIC_LENGTH
        return short and system.exact and any(len(constraint.points) > 1 for constraint in system.constraints)

    @cached_property
    def suits_lattice(self) -> bool:
        """Where one point decides a whole constraint, propagation prunes better than norms do."""
        slack = (min(low, len(points) - low) for points, low, _ in self.system.constraints if len(points) > 1)
        return self.algebraic and statistics.median(slack) > 1

    @cached_property
    def ordering(self) -> Ordering:
        return order_points(self.system, self.budget)

    @cached_property
    def join_plan(self) -> JoinPlan | None:
        return plan_join(self.system)

    @cached_property
    def lattice(self) -> LatticeLister:
        return LatticeLister(self.system, self.budget)

    @cached_property
    def backtracker(self) -> Backtracker:
        return Backtracker(self.system, self.budget)
