"""The cheapest protocol whose error bound meets a target."""

import bisect
import itertools
import math
from dataclasses import dataclass

from codedesign.simulation.binomial import crossover
from codedesign.simulation.broadcast.group_code import AnyCode, as_group_code
from codedesign.simulation.broadcast.links import MAX_GROUP, majority_error
from codedesign.simulation.broadcast.protocols import MAX_HELPERS, MAX_REPEATS, Repetition, TwoPhase
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import progress

MIN_TARGET = 1e-100
_ODD_REPEATS = range(1, MAX_REPEATS + 1, 2)  # one more vote, to an even number, makes no majority safer
_REPEATS_A_PASS = 16
_SPARSEST_GROUPS = 8
_NEGLIGIBLE_MISHEARING = 1e-9


@dataclass(frozen=True)
class BroadcastPlan:
    """A `protocol` for links that flip a bit with probability `epsilon`, whose `error_bound` meets the `target`.

    That bounds the chance that the receiver gets any bit wrong.

    >>> plan_repetition(1024, 0.1, 0.01).protocol
    Repetition(senders=1024, repeats=19)
    """

    protocol: Repetition | TwoPhase
    epsilon: float
    target: float
    error_bound: float

    @property
    def transmissions(self) -> float:
        """Transmissions a node."""
        return self.protocol.transmissions

    def __repr__(self) -> str:
        return f"<BroadcastPlan: {self.transmissions:.4g} transmissions a node by {self.protocol}>"


def plan_repetition(senders: int, epsilon: float, target: float) -> BroadcastPlan:
    """Return the fewest plain repeats with which `senders` meet a `target`, for flips of chance `epsilon`.

    >>> plan_repetition(1024, epsilon=0.1, target=0.01).transmissions
    19.0
    """
    epsilon, target = crossover(epsilon), real("target", target)
    if not MIN_TARGET <= target < 1:
        raise InvalidInput(f"target must be an error probability from {MIN_TARGET:g} up to below 1, not {target:g}")
    least = bisect.bisect(_ODD_REPEATS, False, key=lambda m: Repetition(senders, m).error_bound(epsilon) <= target)
    if least == len(_ODD_REPEATS):
        raise InvalidInput(
            f"a target of {target:g} at epsilon {epsilon:g} cannot be met within the limit of {MAX_REPEATS:,} plain "
            "repeats; raise the target or lower epsilon"
        )
    protocol = Repetition(senders, _ODD_REPEATS[least])
    return BroadcastPlan(protocol, epsilon, target, protocol.error_bound(epsilon))


def plan_broadcast(
    senders: int, epsilon: float, target: float, *, code: AnyCode | None = None, max_group: int = MAX_GROUP
) -> BroadcastPlan:
    """Choose M, K and ρ for the fewest transmissions whose error bound is at most `target`.

    Each link flips a bit with probability `epsilon`. The `senders` form groups of at most `max_group`. Without a `code`
    a group gets a random linear one, and plain repetition is returned where that is cheaper. With one, the result is
    the best two-phase protocol that uses it.

    >>> plan_broadcast(1024, epsilon=0.1, target=0.01).transmissions < 8
    True
    """
    repetition = plan_repetition(senders, epsilon, target)
    senders, epsilon, target = repetition.protocol.senders, repetition.epsilon, repetition.target
    max_group = integer("max_group", max_group, 1, MAX_GROUP)
    best: Repetition | TwoPhase | None
    if (group_code := as_group_code(code)) is None:
        best, unit = repetition.protocol, 1
        groups, choices = range(min(max_group, senders), 0, -1), range(1, best.repeats, 2)
    else:
        group = min(max_group, group_code.bits)
        best, unit, groups = None, group_code.length, range(group, group + 1)
        useful = bisect.bisect(_ODD_REPEATS, False, key=lambda m: majority_error(m, epsilon) < _NEGLIGIBLE_MISHEARING)
        choices = _ODD_REPEATS[: useful + 1]

    def cheaper(repeats: int, group: int) -> TwoPhase | None:
        """Return the protocol with the fewest helpers that meets the target, if that beats the best so far."""
        most = min(senders, MAX_HELPERS)
        if best is not None:
            most = min(most, math.ceil((best.transmissions - repeats) * senders / -(-senders // group)) - 1)
        counts = range(unit, most + 1, unit)

        def meets(helpers: int) -> bool:
            return TwoPhase(senders, repeats, group, helpers, group_code).error_bound(epsilon) <= target

        if not counts or not meets(counts[-1]):
            return None
        # Bisection only ever ends on a count that it has seen to meet the target.
        fewest = counts[bisect.bisect(counts, False, hi=len(counts) - 1, key=meets)]
        return TwoPhase(senders, repeats, group, fewest, group_code)

    # Where noise allows many values of M, try a coarse grid of M and K, then close in on the best.
    while choices:
        stride = -(-len(choices) // _REPEATS_A_PASS)
        grid = list(itertools.product(groups[:: min(stride, _SPARSEST_GROUPS)], choices[::-stride]))
        with progress("Planning", len(grid)) as advance:
            for group, repeats in grid:
                best = cheaper(repeats, group) or best
                advance(1)
        if stride == 1 or not isinstance(best, TwoPhase):
            break
        middle = choices.index(best.repeats)
        groups, choices = range(best.group, best.group + 1), choices[max(0, middle - stride) : middle + stride + 1]
    if best is None:
        raise InvalidInput(
            f"this code of length {unit} cannot be shown to meet a target of {target:g} with at most "
            f"{min(senders, MAX_HELPERS):,} helpers a group; raise the target, or use a shorter code"
        )
    return BroadcastPlan(best, epsilon, target, best.error_bound(epsilon))
