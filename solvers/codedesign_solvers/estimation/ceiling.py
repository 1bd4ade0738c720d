"""A proved upper bound on the number of solutions."""

from codedesign_solvers.core import Constraint, System
from codedesign_solvers.diagrams import count_single


def most_solutions(component: System) -> int:
    """Bound the count by meeting the constraints one at a time.

    Whatever a constraint's earlier points hold, its new points have a run of at most `high - low + 1` weights, none
    above `high`; and no such run has more words than the one nearest to half.
    """
    bound, placed = 1, set[int]()
    for points, low, high in sorted(component.constraints, key=lambda each: each.points[-1]):
        new = tuple(set(points) - placed)
        placed.update(new)
        most, fewest = min(high, len(new)), max(0, low - (len(points) - len(new)))
        span = min(high - low, most - fewest)
        first = min(max((len(new) - span) // 2, fewest), most - span)
        bound *= count_single(Constraint(new, first, first + span))
    return bound
