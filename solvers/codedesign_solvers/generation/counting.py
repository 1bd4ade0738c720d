"""Count words as the sum of |G| / |stabiliser| over their classes."""

from codedesign_solvers.core import Budget, Postponed, System, TooLarge, require
from codedesign_solvers.generation.general import Generation
from codedesign_solvers.generation.tasks import Runner
from codedesign_solvers.generation.tuning import MAX_COUNTED_CLASSES
from codedesign_solvers.groups import Symmetry


class ClassCounter:
    """A count that can give way to other engines, and later goes on where it stopped."""

    def __init__(self, system: System, group: Symmetry, run: Runner, budget: Budget) -> None:
        self._generation = Generation(system, group, budget)
        words, search = self._generation.estimate(budget)
        if words > MAX_COUNTED_CLASSES * group.order:
            raise TooLarge(f"the words seem to have over {MAX_COUNTED_CLASSES:,} classes")
        self._cost, self._spent = self._generation.cost(words, search), 0.0
        self._classes, self._by_weight = self._generation.classes(run, budget), [0] * (system.length + 1)

    def words_by_weight(self, budget: Budget) -> list[int]:
        """Return the number of words of each weight, or raise `Postponed` if the budget's `nanoseconds` are too few."""
        require(self._cost, budget)
        for words, stabilisers, cost in self._classes:
            for weight, stabiliser in zip(words.sum(axis=1).tolist(), stabilisers, strict=True):
                self._by_weight[weight] += self._generation.order // stabiliser
            self._spent += cost
            if self._spent > 2 * budget.limit("nanoseconds"):
                raise Postponed(2 * self._spent)
        return self._by_weight
