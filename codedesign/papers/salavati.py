"""Salavati's report of 2010. It has no tables or figures, so its equations are evaluated and simulated."""

import math
from collections.abc import Iterator
from decimal import Decimal

import numpy as np

import codedesign as cd
from codedesign.papers.comparison import Corrected, Finding, Sampled
from codedesign.papers.errata import Erratum
from codedesign.papers.exhibit import SEED, Exhibit


def exhibits(quick: bool) -> Iterator[Exhibit]:
    yield _local_decoding(trials=200 if quick else 2000)
    memory = cd.CliqueMemory(clusters=4, size=8)
    memory.store([1, 1, 1, 1])
    recalled = memory.recall([2, 1, 1, 1], iterations=1, rule="sum").messages.tolist()
    yield Exhibit("Equation 6", "One round of global decoding", "The report's example of one wrong cluster.").values(
        ("what follows 2; 1; 1; 1", Corrected("undefined", [1, 1, 1, 1], Erratum.PREVIOUS_ROUND), recalled)
    )
    yield _global_decoding()
    yield _stored_cliques(trials=20_000 if quick else 400_000)


def _local_decoding(trials: int) -> Exhibit:
    random, rows = np.random.default_rng(SEED), []
    for bits, size, epsilon, right in [(16, 16, 0.1, "0.0681"), (32, 256, 0.2, "0.2956")]:
        squared_mean = (1 - 2 * epsilon) ** 2
        tail = math.erfc(math.sqrt(bits * squared_mean / (2 - squared_mean) / 2)) / 2
        expected = Corrected(1 - tail ** (size - 1), Decimal(right), Erratum.LOCAL_ERROR)
        rates = []
        for _ in range(50):  # the formula is a mean over sets of patterns
            patterns = cd.random_patterns(size, bits, seed=random)
            result = cd.simulate_recall(
                4, size, trials, patterns=patterns, epsilon=epsilon, iterations=0, trials=trials, seed=random
            )
            rates.append(result.cluster_error.value)
        mean, margin = float(np.mean(rates)), 4 * float(np.std(rates, ddof=1)) / math.sqrt(len(rates))
        computed = cd.local_error(bits, size, epsilon), Sampled(mean, mean - margin, mean + margin)
        rows.append((f"{bits}, {size}, {epsilon}", (expected, expected), computed))
    exhibit = Exhibit("Equations 1 to 5", "The error of local decoding", "Ranges are four standard errors each way.")
    return exhibit.table(["κ, J, ε", "closed form", "simulated"], rows)


def _global_decoding() -> Exhibit:
    size, density, error_rate = 64, 0.1, 0.01
    unrivalled = (1 - density**3) ** (size - 1)
    printed_spoiled = 1 - (density + (1 - density) * unrivalled)
    printed_stuck = density**3 + 3 * (1 - density) * density**2
    printed_total = (1 - error_rate) * printed_spoiled + error_rate * printed_stuck
    right_stuck = 1 - (1 - printed_stuck) * (1 - density**3) ** (size - 2)

    # A right cluster that a wrong neighbour fails to support is in the position of an erased one. When errors are
    # rare, each one costs its own cluster's chance of staying wrong, and three such chances of spoiling another.
    spoiled = (1 - density) * 4 * cd.global_error(4, size, density, erased=1)
    stuck = cd.global_error(4, size, density, 1e-8) / 1e-8 - 3 * spoiled

    def corrected(printed: float, right: float) -> Corrected:
        return Corrected(printed, Decimal(f"{right:.4f}"), Erratum.GLOBAL_ERROR)

    note = f"Four clusters of {size}, density {density}, local error {error_rate}, γ = 1, and independent edges."
    return Exhibit("Equations 7 to 12", "The error of global decoding", note).values(
        ("a wrong cluster spoils a given other", printed_spoiled, spoiled),
        (
            "it spoils some other (P₁)",
            corrected(printed_spoiled, 1 - (1 - printed_spoiled) ** 3),
            1 - (1 - spoiled) ** 3,
        ),
        ("it stays wrong (P₂)", corrected(printed_stuck, right_stuck), stuck),
        ("error of a cluster", corrected(printed_total, 0.0029), cd.global_error(4, size, density, error_rate)),
    )


def _stored_cliques(trials: int) -> Exhibit:
    results = [
        cd.simulate_recall(4, size, 432, error_rate=0.01, iterations=1, rule="sum", trials=trials, seed=SEED)
        for size in (32, 48, 64, 96, 128)
    ]
    first, last = results[0].cluster_error, results[-1].cluster_error
    exhibit = Exhibit(
        "Section 4",
        "Error against the size of the network",
        "The report leaves this simulation for later. 432 messages give clusters of 64 a density of 0.1. Edges of "
        "stored cliques are not independent, so the closed form is an estimate here.",
    )
    return exhibit.picture(cd.plot_recall(results)).values(
        (
            "the error drops rapidly",
            True,
            Finding(
                5 * last.high < first.low,
                f"from {first} at 32 to {last} at 128",
                "the intervals are over 5 times apart",
            ),
        ),
        ("error of a cluster of 64", None, str(results[2].cluster_error)),
    )
