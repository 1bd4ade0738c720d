"""Planned costs, and the simulation's time and memory against N: `python -m benchmarks.broadcast`."""

import tracemalloc

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table

TARGET = 0.01


def cost(senders: int, epsilon: float, trials: int) -> tuple[object, ...]:
    plan = cd.plan_broadcast(senders, epsilon, TARGET)
    protocol = plan.protocol
    assert isinstance(protocol, cd.TwoPhase)
    return (
        epsilon,
        senders,
        cd.plan_repetition(senders, epsilon, TARGET).transmissions,
        plan.transmissions,
        f"{protocol.repeats}, {protocol.group}, {protocol.rho:.2f}",
        plan.error_bound,
        f"{cd.simulate_broadcast(protocol, epsilon, trials=trials, seed=1)} in {trials:,}",
        cpu_seconds(lambda: cd.plan_broadcast(senders, epsilon, TARGET), repeats=1, warm_up=False),
    )


def scaling(senders: int) -> tuple[object, ...]:
    trials, cells = 2**20 // senders, []
    for protocol in (cd.TwoPhase(senders, 5, 16, 48), cd.plan_broadcast(senders, 0.1, TARGET).protocol):

        def simulate(protocol: cd.TwoPhase | cd.Repetition = protocol) -> None:
            cd.simulate_broadcast(protocol, 0.1, trials=trials, seed=1, workers=1)

        seconds = cpu_seconds(simulate, repeats=1)
        tracemalloc.start()
        simulate()
        cells += [1e9 * seconds / 2**20, tracemalloc.get_traced_memory()[1] / 2**20]
        tracemalloc.stop()
    return senders, *cells


if __name__ == "__main__":
    print_table(
        ("ε", "N", "Repetition", "Two-phase", "M, K, ρ", "Bound", "Simulated error", "Seconds to plan"),
        (cost(*case) for case in ((2**10, 0.1, 20_000), (2**20, 0.1, 100), (2**10, 0.01, 2000), (2**20, 0.01, 400))),
    )
    print_table(
        ("N", "M, K, ρ = 5, 16, 3: ns a node", "Peak MiB", "Planned protocol: ns a node", "Peak MiB"),
        (scaling(2**power) for power in range(10, 21, 2)),
    )
