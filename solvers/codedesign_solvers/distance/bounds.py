"""What is known so far of a minimum distance, shared by the searches that narrow it."""

import math

import numpy as np

from codedesign_solvers.structure import DISTINCT


class Bracket:
    """No two words are closer than `lower`, for `reason`, and `pair` is the closest pair seen."""

    def __init__(self, lower: int = 1, reason: str = DISTINCT, *, even: bool = False) -> None:
        self.step = 1 + even
        """What every distance is known to be a multiple of."""
        self.lower = lower + -lower % self.step
        self.reason = reason
        self.upper: int | None = None
        self.pair: np.ndarray | None = None
        self.no_pair = False
        """Whether it is proved that there are fewer than two words."""

    @property
    def closed(self) -> bool:
        return self.no_pair or self.lower == self.upper

    def offer(self, pair: np.ndarray) -> None:
        """Keep two words, as rows, if they are the closest so far."""
        distance = int(np.count_nonzero(pair[0] != pair[1]))
        if self.upper is None or distance < self.upper:
            self.upper, self.pair = distance, pair

    def require_multiple(self, step: int) -> None:
        """Record that every distance is a multiple of `step`. The next bound is rounded up to one."""
        self.step = math.lcm(self.step, int(step))

    def exclude_below(self, distance: int, reason: str) -> None:
        """Record that no pair is closer than `distance`, unless it has been offered."""
        distance += -distance % self.step
        if self.upper is not None:
            distance = min(distance, self.upper)
        if distance > self.lower and not self.no_pair:
            self.lower, self.reason = distance, reason

    def exclude_all(self, reason: str) -> None:
        """Record that no pair is closer than the closest offered, or that there is none."""
        if self.upper is not None:
            self.exclude_below(self.upper, reason)
        elif not self.no_pair:
            self.no_pair, self.reason = True, reason
