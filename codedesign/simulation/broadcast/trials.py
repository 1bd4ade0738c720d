"""Runs of a broadcast protocol, with independent noise on every link that it uses."""

from collections.abc import Callable

import numpy as np

from codedesign.simulation.binomial import crossover
from codedesign.simulation.broadcast.links import votes_heard
from codedesign.simulation.broadcast.protocols import Repetition, TwoPhase
from codedesign.simulation.intervals import Rate, binomial_rate
from codedesign.support.arguments import generator, integer
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign.support.parallel import run_parts
from codedesign_solvers.core import UNLIMITED, progress

MAX_SIMULATED_SENDERS = 1 << 24
_TRANSMISSIONS_A_BATCH = 1 << 16

Failures = Callable[[np.random.Generator, int], np.ndarray]
"""Runs so many independent groups, and says of each whether the receiver got it wrong."""


def simulate_broadcast(
    protocol: Repetition | TwoPhase,
    epsilon: float,
    *,
    trials: int = 1000,
    seed: int | np.random.Generator | None = None,
    workers: int | None = None,
) -> Rate:
    """Run a `protocol` on random bits `trials` times, and return how often the receiver got any of them wrong.

    Each link flips a bit with probability `epsilon`. The interval is 95%. A `seed` repeats the run on any `workers`.

    >>> simulate_broadcast(Repetition(senders=100, repeats=1), epsilon=0.3, trials=100, seed=1)
    1 [0.964, 1]
    """
    if not isinstance(protocol, Repetition | TwoPhase):
        raise InvalidInput(
            f"give a Repetition or a TwoPhase, such as a plan's .protocol, not a {type(protocol).__name__}"
        )
    if protocol.senders > MAX_SIMULATED_SENDERS:
        raise TooLarge(f"a simulation has at most {MAX_SIMULATED_SENDERS:,} senders, not {protocol.senders:,}")
    trials, rng = integer("trials", trials, 1), generator(seed)
    kinds = _kinds_of_group(protocol, crossover(epsilon))
    batch = _TRANSMISSIONS_A_BATCH // (protocol.helpers + protocol.group if isinstance(protocol, TwoPhase) else 1)
    trials_a_part = max(1, batch // kinds[0][1])

    def run(part: tuple[int, np.random.Generator]) -> np.ndarray:
        runs, own_rng = part
        failed = np.zeros(runs, bool)
        for failures, groups in kinds:
            for start in range(0, groups, batch):
                UNLIMITED.check()
                failed |= failures(own_rng, runs * min(batch, groups - start)).reshape(runs, -1).any(axis=1)
        return failed

    parts = ((min(trials_a_part, trials - done), rng.spawn(1)[0]) for done in range(0, trials, trials_a_part))
    errors = 0
    with progress("Broadcasting", trials) as advance:
        for failed in run_parts(run, parts, workers=workers):
            errors += int(failed.sum())
            advance(len(failed))
    return binomial_rate(errors, trials)


def _kinds_of_group(protocol: Repetition | TwoPhase, epsilon: float) -> list[tuple[Failures, int]]:
    """Return how to run the full groups, and the short one if any, each with its number."""
    if isinstance(protocol, Repetition):

        def lone_senders(rng: np.random.Generator, senders: int) -> np.ndarray:
            held = rng.integers(2, size=senders, dtype=np.uint8)
            return (votes_heard(rng, held, protocol.repeats, epsilon) > 0) != held

        return [(lone_senders, protocol.senders)]
    settings, sizes = (protocol.repeats, protocol.helpers, epsilon), protocol.group_sizes.items()
    # Both import numba, which is slow.
    if protocol.code:
        from codedesign.simulation.broadcast.designed_groups import DesignedGroups

        return [(DesignedGroups(protocol.code, bits, *settings).failures, count) for bits, count in sizes]
    from codedesign.simulation.broadcast.linear_groups import LinearGroups

    return [(LinearGroups(bits, *settings).failures, count) for bits, count in sizes]
