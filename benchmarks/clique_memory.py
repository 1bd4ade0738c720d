"""Recall against batched numpy and scipy versions of the same network: `python -m benchmarks.clique_memory`."""

import itertools
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table

ITERATIONS = 4
PEER_PROBES = 1024
PEER_BATCH = 256


def weights_of(messages: np.ndarray, size: int) -> np.ndarray:
    """Return the adjacency matrix, with the memory effect of 1 on its diagonal."""
    fanals = messages + size * np.arange(messages.shape[1])
    weights = np.eye(messages.shape[1] * size, dtype=np.int16)
    for first, second in itertools.permutations(fanals.T, 2):
        weights[first, second] = 1
    return weights


def batched_recall(weights: np.ndarray, probes: np.ndarray, size: int) -> np.ndarray:
    """Run the sum rule as BLAS products for float weights, and as sparse products for integer ones."""
    recalled = []
    for batch in np.split(probes, len(probes) // PEER_BATCH):
        firing = batch[:, :, None] == np.arange(size)
        for _ in range(ITERATIONS):
            rows = firing.reshape(len(batch), -1)
            if weights.dtype.kind == "i":
                places = np.divmod(np.flatnonzero(rows), rows.shape[1])
                rows = csr_array((np.ones(len(places[0]), weights.dtype), places), shape=rows.shape)
            scores = (rows @ weights).reshape(firing.shape)
            firing = scores >= np.maximum(scores.max(axis=2, keepdims=True), 1)
        recalled.append(np.where(np.count_nonzero(firing, axis=2) == 1, firing.argmax(axis=2), cd.ERASED))
    return np.concatenate(recalled)


def compare(clusters: int, size: int, count: int, erased: int) -> Iterator[tuple[object, ...]]:
    rng = np.random.default_rng(1)
    messages = rng.integers(size, size=(count, clusters))
    probes = np.where(rng.random(messages.shape).argsort(axis=1) < erased, cd.ERASED, messages)
    memory, few = cd.CliqueMemory(clusters, size), probes[:PEER_PROBES]
    memory.store(messages)
    integers = weights_of(messages, size)
    floats = integers.astype(np.float32)
    for weights in (integers, floats):
        assert np.array_equal(batched_recall(weights, few, size), memory.recall(few, rule="sum").messages)
    dense = len(few) / cpu_seconds(lambda: batched_recall(floats, few, size), repeats=1, warm_up=False)
    sparse = len(few) / cpu_seconds(lambda: batched_recall(integers, few, size))
    for rule in ("max", "sum"):
        ours = count / cpu_seconds(lambda rule=rule: memory.recall(probes, rule=rule))
        error = (memory.recall(probes, rule=rule).messages != messages).any(axis=1).mean()
        network = f"{clusters} × {size}, {count:,} messages, {erased} erased"
        yield network, rule, f"{error:.2%}", ours, dense, sparse, ours / max(dense, sparse)


if __name__ == "__main__":
    cases = (8, 256, 15_000, 4), (8, 256, 20_000, 4), (16, 64, 2_000, 6), (5, 1000, 50_000, 2)
    print_table(
        ("Network", "Rule", "Errors", "Recalls a second", "numpy, dense", "numpy, sparse", "Ratio to best"),
        (row for case in cases for row in compare(*case)),
    )
