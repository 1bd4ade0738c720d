"""Count words as the sum of |G| / |stabiliser| over their classes."""

from codedesign_solvers.core import Budget, Postponed, System, TooLarge, require
from codedesign_solvers.generation.general import Generation
from codedesign_solvers.generation.tasks import run_here
from codedesign_solvers.generation.tuning import MAX_COUNTED_CLASSES, TYPICAL_REPEATS
from codedesign_solvers.groups import symmetry_group


class ClassCounter:
    """A count that can give way to other engines, and later goes on where it stopped."""

    def __init__(self, system: System, budget: Budget) -> None:
        group = symmetry_group(system, budget=budget)
        if group.order < TYPICAL_REPEATS:
            raise TooLarge("the group is too small to save work")
        self._generation = Generation(system, group, budget)
        words, search = self._generation.estimate(budget)
        if words > MAX_COUNTED_CLASSES * group.order:
            raise TooLarge(f"the words seem to have over {MAX_COUNTED_CLASSES:,} classes")
        self._cost, self._spent, self._size = self._generation.cost(words, search), 0.0, 0
        self._classes = self._generation.classes(run_here, budget)

    def count(self, budget: Budget) -> int:
        """Return the number of words, or raise `Postponed` if that takes more than the budget's `nanoseconds`."""
        require(self._cost, budget)
        for found in self._classes:
            self._size += sum(self._generation.order // each for each in found.stabilisers)
            self._spent += found.cost
            if self._spent > 2 * budget.limit("nanoseconds"):
                raise Postponed(2 * self._spent)
        return self._size
