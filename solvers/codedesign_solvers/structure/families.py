"""What counting alone says about a distance."""

from typing import NamedTuple

from codedesign_solvers.core import UNLIMITED, Budget, Constraint, LinearConstraint, Row, System, constraint_of
from codedesign_solvers.structure.components import merged
from codedesign_solvers.structure.grid import find_array, find_net
from codedesign_solvers.structure.tuning import LEFT_TO_ALGEBRA, MOST_FAMILIES

DISTINCT = "distinct words differing somewhere"
"""The reason for a lower bound of 1."""


class Structure(NamedTuple):
    system: System
    """The same words, without repeated constraints."""
    families: list[list[int]]
    """Sets of disjoint constraints, by index. No constraint is in two."""
    bound: int
    """The constraint-graph bound: no two words are closer. Past the length, it says that there are not two."""
    reason: str

    @property
    def covers(self) -> list[list[int]]:
        """The families that hold every point."""
        sizes = [len(constraint.points) for constraint in self.system.constraints]
        return [family for family in self.families if sum(sizes[index] for index in family) == self.system.length]

    @property
    def partitions(self) -> list[list[int]]:
        """The covers of exact constraints. If there is one, all words have the same weight."""
        return [cover for cover in self.covers if all(self.system.constraints[index].exact for index in cover)]


def find_structure(system: System, budget: Budget) -> Structure:
    """Find the families, and the bound of Erlanson's constraint graph where the lines are exact.

    In a net with a exact classes, a changed point is offset on each of its a lines, by a different point on each. So
    at least a points rise and a fall. In an array with i exact axes, the changes reach two layers along one of them,
    and by induction each layer holds 2^(i - 1).
    """
    budget.afford(2 * system.reading_seconds)
    system = system.distinct()
    if system.contradictory:
        return Structure(system, [], system.length + 1, "a constraint that asks for more ones than it has points")
    classes = find_net(system)
    grid = None if classes else find_array(system, budget)
    families = classes or (list(map(list, grid.lines)) if grid else _greedy_families(system, budget))
    structure = Structure(system, families, 1, DISTINCT)
    exact = len(structure.partitions)
    if classes and exact == len(classes[0]) + 1:
        return structure._replace(bound=system.length + 1, reason="the line sums of a whole plane fixing every point")
    if exact and (classes or grid):
        bound, rule = (2 * exact, f"2a for a = {exact} classes") if classes else (2**exact, f"2^i for i = {exact} axes")
        return structure._replace(bound=bound, reason=f"the constraint-graph bound, {rule}")
    return structure._replace(bound=2, reason="all words having the same weight") if exact else structure


def tightened(structure: Structure) -> System:
    """Return a system with the same words, whose bounds are narrowed by the weights that the covers allow.

    Rows of at most k ones hold exactly k if the columns do. SAT solvers need very long for such pigeonhole arguments.
    """
    system, covers = structure.system, structure.covers
    totals = [(int(system.low[cover].sum()), int(system.high[cover].sum())) for cover in covers]
    constraints = list(system.constraints)
    for cover, (own_least, own_most) in zip(covers, totals, strict=True):
        surplus = min(most for _, most in totals) - own_least
        shortfall = own_most - max(least for least, _ in totals)
        for index in cover:
            points, low, high = constraints[index]
            low, high = max(low, high - shortfall), min(high, low + surplus)
            if low > high:
                low, high = len(points) + 1, len(points)
            constraints[index] = constraints[index]._replace(low=low, high=high)
    return system if tuple(constraints) == system.constraints else System(system.length, tuple(constraints))


def _greedy_families(system: System, budget: Budget) -> list[list[int]]:
    """Put each constraint in the first family that it fits. Exact ones go first, since they prune the most."""
    families: list[list[int]] = [[] for _ in range(MOST_FAMILIES)]
    held: list[set[int]] = [set() for _ in families]
    for index, constraint in sorted(enumerate(system.constraints), key=lambda item: not item[1].exact):
        budget.check()
        for family, points in zip(families, held, strict=True):
            if points.isdisjoint(constraint.points):
                family.append(index)
                points.update(constraint.points)
                break
    return [family for family in families if family]


def narrowed(system: System, budget: Budget = UNLIMITED) -> System:
    """Return the same solutions under the tightest bounds that counting shows, which a search would never learn."""
    budget.afford(system.reading_seconds)
    system = merged(system) if system.plain else _without_heavy_points(merged(system), budget)
    if not system.plain or (system.exact and system.length <= LEFT_TO_ALGEBRA):
        return system
    return tightened(find_structure(system, budget))


def _without_heavy_points(system: System, budget: Budget) -> System:
    """Set to 0 the points whose weight alone overshoots a constraint. Many a Kramer-Mesner system is then plain."""
    budget.check()
    heavy = set[int]()
    for row in system.rows:
        if isinstance(row, LinearConstraint):
            room = row.sums[-1] - row.reach[0]
            heavy.update(point for point, weight in zip(row.points, row.weights, strict=True) if weight > room)
    if not heavy:
        return system
    rows: list[Row] = [Constraint(tuple(sorted(heavy)), 0, 0)]
    for row in system.rows:
        terms = zip(row.points, row.weights, strict=True)
        rows.append(constraint_of({point: weight for point, weight in terms if point not in heavy}, row.sums))
    return _without_heavy_points(merged(System(system.length, tuple(rows))), budget)
