"""Who sends what: plain repetition and the two-phase protocol."""

from dataclasses import dataclass

import numpy as np

from codedesign.simulation.binomial import any_of, crossover
from codedesign.simulation.broadcast import linear_bound
from codedesign.simulation.broadcast.group_code import AnyCode, GroupCode, as_group_code
from codedesign.simulation.broadcast.links import MAX_GROUP, estimate_error
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput

MAX_SENDERS = 1 << 60
MAX_REPEATS = 4095
MAX_HELPERS = 1 << 13


@dataclass(init=False, unsafe_hash=True)
class Repetition:
    """Each of `senders` nodes sends its bit `repeats` times, and the receiver takes majorities.

    >>> Repetition(senders=100, repeats=5).transmissions
    5.0
    """

    senders: int
    repeats: int

    def __init__(self, senders: int, repeats: int) -> None:
        self.senders = integer("senders", senders, 1, MAX_SENDERS)
        self.repeats = integer("repeats", repeats, 1, MAX_REPEATS)

    @property
    def transmissions(self) -> float:
        """Transmissions a node."""
        return float(self.repeats)

    def error_bound(self, epsilon: float) -> float:
        """Return the exact chance that the receiver gets some bit wrong, for flips of chance `epsilon`."""
        return estimate_error(self.senders, self.repeats, crossover(epsilon))


def repetition_error(senders: int, epsilon: float, repeats: int) -> float:
    """Return the exact chance that majority votes on `repeats` copies get the bit of one of `senders` wrong.

    Each copy flips with probability `epsilon`.

    >>> round(repetition_error(1024, 0.1, 19), 5)
    0.00402
    """
    return Repetition(senders, repeats).error_bound(epsilon)


@dataclass(init=False, unsafe_hash=True)
class TwoPhase:
    """Each of `senders` sends its bit `repeats` (M) times. Then, for each `group` (K) of them in a row, `helpers` (ρK)
    different nodes send one bit each of the codeword for their own estimate of that group.

    The group code is random linear unless a `code` is given; `helpers` is then a multiple of its length.

    >>> protocol = TwoPhase(senders=10, repeats=3, group=4, helpers=6)
    >>> protocol.groups, protocol.helpers_of(2).tolist(), protocol.transmissions
    (3, [8, 9, 0, 1, 2, 3], 4.8)
    """

    senders: int
    repeats: int
    group: int
    helpers: int
    code: GroupCode | None

    def __init__(self, senders: int, repeats: int, group: int, helpers: int, code: AnyCode | None = None) -> None:
        self.senders = integer("senders", senders, 1, MAX_SENDERS)
        self.repeats = integer("repeats", repeats, 1, MAX_REPEATS)
        self.code = as_group_code(code)
        self.group = integer("group", group, 1, min(self.senders, self.code.bits if self.code else MAX_GROUP))
        self.helpers = integer("helpers", helpers, 1, MAX_HELPERS)
        if self.helpers > self.senders:
            raise InvalidInput(f"helpers are different senders, so there are at most {senders}, not {helpers}")
        if self.code and self.helpers % self.code.length:
            raise InvalidInput(f"helpers must be a multiple of the code's length, {self.code.length}, not {helpers}")

    @property
    def groups(self) -> int:
        """The number of groups; the last may be short."""
        return -(-self.senders // self.group)

    @property
    def group_sizes(self) -> dict[int, int]:
        """How many groups there are of each size."""
        full, rest = divmod(self.senders, self.group)
        return {self.group: full, rest: 1} if rest else {self.group: full}

    @property
    def rho(self) -> float:
        """Second-phase bits for each bit of a full group: the inverse of the group code's rate."""
        return self.helpers / self.group

    @property
    def transmissions(self) -> float:
        """Transmissions a node, on average: M + ρ if the groups are all full."""
        return self.repeats + self.groups * self.helpers / self.senders

    def helpers_of(self, index: int) -> np.ndarray:
        """Return who sends the second-phase bits of the group `index`, in order. Groups and senders count from 0."""
        return (integer("index", index, 0, self.groups - 1) * self.group + np.arange(self.helpers)) % self.senders

    def error_bound(self, epsilon: float) -> float:
        """Return an upper bound on the chance that the receiver gets some bit wrong, for flips of chance `epsilon`."""
        epsilon, bound = crossover(epsilon), self.code.group_bound if self.code else linear_bound.group_bound
        # No transmission serves two groups, so they fail independently.
        sizes = self.group_sizes.items()
        return float(any_of(*((bound(bits, self.repeats, self.helpers, epsilon), count) for bits, count in sizes)))
