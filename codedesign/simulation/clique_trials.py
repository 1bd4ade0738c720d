"""Error rates of the clique memory, measured on stored random messages."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from codedesign.codes.codebook import Codebook
from codedesign.coding.clique_memory import ERASED, CliqueMemory
from codedesign.simulation.binomial import crossover
from codedesign.simulation.clique_formulas import check_patterns, clique_density, global_error
from codedesign.simulation.intervals import Rate, Sums, clustered_rate
from codedesign.support.arguments import generator, integer, real
from codedesign.support.errors import InvalidInput, TooLarge
from codedesign_solvers.core import progress

MAX_STORED_SYMBOLS = 1 << 27
_BITS_A_BATCH = 1 << 20
_NETWORKS = 50
_MESSAGES_A_LONE_PROBE = 16
_PROBES_THAT_COLLIDE = 2
"""Rare errors come in pairs: two messages that agree on what is left of them are both ambiguous."""


@dataclass(frozen=True)
class RecallRates:
    """How often recall failed with `messages` in `clusters` of `size`, after `iterations`. Intervals are 95%.

    `error` counts the probes that did not give back exactly their message, `ambiguous` those of them that left a
    cluster undecided, and `cluster_error` the clusters that were wrong or undecided. `density` is the mean over the
    networks that were built. `one_round_estimate` is `global_error` for this setting, or None with patterns.

    >>> simulate_recall(4, 16, 1, erased=1, trials=10, seed=1).error.errors
    0
    """

    clusters: int
    size: int
    messages: int
    iterations: int
    density: float
    error: Rate
    ambiguous: Rate
    cluster_error: Rate
    one_round_estimate: float | None


def random_patterns(size: int, bits: int, *, seed: int | np.random.Generator | None = None) -> np.ndarray:
    """Return `size` distinct rows of `bits` bits, one for each fanal of a cluster, drawn uniformly from a `seed`.

    >>> random_patterns(16, 8, seed=1).shape
    (16, 8)
    """
    bits, size = check_patterns(bits, size, distinct=True)
    rng = generator(seed)
    if bits < 63:
        return (rng.choice(2**bits, (size, 1), replace=False) >> np.arange(bits) & 1).astype(np.uint8)
    while len(np.unique(patterns := rng.integers(2, size=(size, bits), dtype=np.uint8), axis=0)) < size:
        pass
    return patterns


def simulate_recall(
    clusters: int,
    size: int,
    messages: int,
    *,
    erased: int = 0,
    error_rate: float = 0,
    patterns: Any = None,
    epsilon: float = 0,
    iterations: int = 4,
    gamma: float = 1,
    rule: str = "max",
    trials: int = 10_000,
    seed: int | np.random.Generator | None = None,
) -> RecallRates:
    """Store `messages` uniform messages in `clusters` clusters of `size`, and count failures in `trials` recalls.

    A probe loses `erased` random clusters, and each other symbol turns into a wrong one with probability `error_rate`.
    With `patterns`, symbols then travel as bits that flip with probability `epsilon`, and are decoded locally. No
    message is probed twice, and the probes are spread over many networks unless they are few. `iterations`,
    `gamma` and `rule` go to `CliqueMemory.recall`, and a `seed` repeats the run.

    >>> round(simulate_recall(8, 256, 15_000, erased=4, seed=1).error.value, 2)
    0.02
    """
    memory = CliqueMemory(clusters, size)
    clusters, size = memory.clusters, memory.size
    messages, trials = integer("messages", messages, 1), integer("trials", trials, 1)
    erased, error_rate = integer("erased", erased, 0, clusters), real("error_rate", error_rate, 0, 1)
    if messages * clusters > MAX_STORED_SYMBOLS:
        raise TooLarge(f"a simulation stores at most {MAX_STORED_SYMBOLS // clusters:,} messages of {clusters} symbols")
    if crossover(epsilon) and patterns is None:
        raise InvalidInput("epsilon flips the bits of sub-messages: give patterns too, or error_rate for wrong symbols")
    book = None if patterns is None else Codebook.from_words(patterns)
    if book is not None:
        memory.recall_bits([], book)  # refuses patterns that do not fit the clusters
    rng = generator(seed)
    settings: dict[str, Any] = {"iterations": iterations, "gamma": gamma, "rule": rule}
    batch = max(1, _BITS_A_BATCH // (clusters * (8 if book is None else book.length)))

    def probe(network: CliqueMemory, sent: np.ndarray) -> np.ndarray:
        lost = rng.permuted(np.broadcast_to(np.arange(clusters) < erased, sent.shape), axis=1)
        if error_rate:
            sent = (sent + (rng.random(sent.shape) < error_rate) * rng.integers(1, size, sent.shape)) % size
        if book is None:
            return network.recall(np.where(lost, ERASED, sent), **settings).messages
        bits = book[sent.ravel()].reshape(len(sent), -1)
        return network.recall_bits(bits ^ (rng.random(bits.shape) < epsilon), book, erased=lost, **settings).messages

    # Probes of one network share its luck. Either there are enough networks to measure that, or too few probes to mind.
    alone = trials * _MESSAGES_A_LONE_PROBE <= messages
    probes_a_network = trials if alone else min(messages, -(-trials // _NETWORKS))
    sums, density = np.zeros((3, len(Sums._fields)), object), 0.0
    with progress("Simulating recall", trials) as advance:
        for done in range(0, trials, probes_a_network):
            memory = CliqueMemory(clusters, size)
            stored = rng.integers(size, size=(messages, clusters), dtype=np.int32)
            memory.store(stored)
            probed = stored[: min(probes_a_network, trials - done)]
            density += memory.density * len(probed) / trials
            counts = np.ones((4, len(probed)), np.int64)
            for start in range(0, len(probed), batch):
                sent = probed[start : start + batch]
                recalled = probe(memory, sent)
                wrong = (recalled != sent).sum(axis=1)
                counts[:3, start : start + batch] = wrong > 0, (recalled == ERASED).any(axis=1), wrong
                advance(len(sent))
            *errors, probes = counts if alone else counts.sum(axis=1, keepdims=True)
            sums += [Sums.of(each, probes * width) for each, width in zip(errors, (1, 1, clusters), strict=True)]
    estimate = global_error(clusters, size, clique_density(size, messages - 1), error_rate, gamma=gamma, erased=erased)
    return RecallRates(
        clusters,
        size,
        messages,
        int(iterations),
        density,
        clustered_rate(Sums(*sums[0]), burst=_PROBES_THAT_COLLIDE),
        clustered_rate(Sums(*sums[1]), burst=_PROBES_THAT_COLLIDE),
        clustered_rate(Sums(*sums[2]), burst=_PROBES_THAT_COLLIDE * clusters),
        estimate if book is None else None,
    )
