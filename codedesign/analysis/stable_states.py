"""The states in which a code's network can come to rest, which are more than its codewords."""

from functools import cached_property

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.codes.display import bit_string
from codedesign.support import html
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import UNLIMITED, System

MAX_POINTS = 40
MAX_CONSTRAINTS = 2048
MAX_STATES = 2**25


class StableStates(Codebook):
    """A network's stable states in lexicographic order. `code` is None, since they need not be codewords.

    They are given `packed`, with the `system` of constraints that defines the network.
    """

    def __init__(self, packed: np.ndarray, system: System) -> None:
        super().__init__(packed, system.length)
        self._system = system

    @cached_property
    def is_codeword(self) -> np.ndarray:
        """Whether each state meets every constraint."""
        return np.concatenate([np.empty(0, bool), *map(self._system.satisfied_by, self.batches())])

    @property
    def spurious(self) -> Codebook:
        """The states that break a constraint."""
        return Codebook(self.packed[~self.is_codeword], self.length)

    def __repr__(self) -> str:
        return f"<StableStates: {len(self):,} of length {self.length}, {len(self.spurious):,} spurious>"

    def _repr_html_(self) -> str:
        rows = zip(map(bit_string, self), self.is_codeword, strict=True)
        return html.card(repr(self)[1:-1], html.table(("state", "codeword"), rows, len(self)))


def stable_states(code: ConstraintCode | str) -> StableStates:
    """Return the states of the Hopfield network of a `code` in which every single flip raises the energy.

    In signs, s[i] * (T @ s + theta)[i] > 0 for every i. A repeated constraint counts twice. Every codeword is stable,
    unless some point is in no constraint: nothing holds that point, and then no state is stable.

    >>> from codedesign.codes.families import net_code
    >>> stable_states(net_code(4, classes=3))
    <StableStates: 188 of length 16, 176 spurious>
    """
    system = require_code(code).system
    system.require_plain("the Hopfield network, in which the points of a constraint inhibit one another equally,")
    if system.length > MAX_POINTS or len(system.constraints) > MAX_CONSTRAINTS:
        raise TooLarge(
            f"the search for stable states takes up to {MAX_POINTS} points and {MAX_CONSTRAINTS:,} constraints, not "
            f"{system.length:,} and {len(system.constraints):,}; codewords() lists the words of longer codes"
        )
    if (system.low < system.high).any():
        raise InvalidInput("stable states need an exact k in every constraint, since a range fixes no threshold")
    if not all(system.through):
        return StableStates(np.empty((0, 1), np.uint64), system)
    from codedesign_solvers.decoding import networks, stable_words

    try:
        found = stable_words(*networks(system.incidence(), system.low), UNLIMITED.allowing(states=MAX_STATES))
    except TooLarge:
        raise TooLarge(f"this network has more than {MAX_STATES:,} stable states, which is too many to list") from None
    return StableStates(found, system)
