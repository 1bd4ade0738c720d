"""One component to optimise, with the best word and the least bound that any engine has found so far."""

from functools import cached_property

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.optimum.propagation import Node, root_node

MAX_TOTAL_GAIN = 2**52
"""The limit on the sizes of the gains added up. Every total is then exact in floating point too."""


class Problem:
    """The system is not contradictory and the gains are int64. A total must grow by the share `tolerance` to count."""

    def __init__(self, system: System, gains: np.ndarray, tolerance: float, budget: Budget) -> None:
        self.system, self.gains, self.tolerance, self.budget = system, gains, tolerance, budget
        self.word: np.ndarray | None = None
        self.value = self.wanted = int(gains[gains < 0].sum())
        """The word's total, and the least total that would be better."""
        self.bound, self.reason = int(gains[gains > 0].sum()), "signs"
        """No solution that is better than the word has a greater total, as that engine showed."""

    @property
    def closed(self) -> bool:
        """Whether the word is the best, or, if there is no word, whether there is no solution."""
        return self.bound < self.wanted

    @property
    def rare_value(self) -> int:
        """The value that fewer points of the best word have. Giving it to a point decides the most."""
        return int(self.word is None or 2 * self.word.sum() <= len(self.word))

    @cached_property
    def root(self) -> Node:
        return root_node(self.system)

    def offer(self, word: np.ndarray) -> None:
        """Keep a solution if it is the best so far."""
        total = int(self.gains @ word)
        if self.word is None or total > self.value:
            self.word, self.value = word.astype(np.uint8), total
            self.wanted = total + max(1, int(self.tolerance * abs(total)))

    def limit(self, bound: int, engine: str) -> None:
        if bound < self.bound:
            self.bound, self.reason = bound, engine

    def close(self, engine: str) -> None:
        """Record that no solution reaches `wanted`."""
        self.limit(self.wanted - 1, engine)
