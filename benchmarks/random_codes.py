"""The random study and `stable_states`, against numpy over all states."""

from collections.abc import Sequence

import numpy as np

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table

PEER_SHARE = 10  # numpy runs one system in ten, and its time is scaled up


def all_states(length: int) -> np.ndarray:
    """Return every state in signs, one a column, which is the layout that numpy is fastest with."""
    return (2 * (np.arange(2**length) >> np.arange(length)[:, None] & 1) - 1).astype(np.float32)


def numpy_stable_states(states: np.ndarray, incidence: np.ndarray, k: int) -> np.ndarray:
    weights = -incidence.T @ incidence
    np.fill_diagonal(weights, 0)
    fields = weights @ states
    if (thresholds := (2 * k - incidence.sum(axis=1)) @ incidence).any():
        fields += thresholds[:, None]
    fields *= states
    return np.flatnonzero(fields.min(axis=0) > 0)


def numpy_study(study: cd.RandomStudy, states: np.ndarray) -> list[tuple[int, int]]:
    """Return sizes and distances. Like the study, it skips a system that leaves a point uncovered."""
    results = []
    for masks in study.masks.values():
        for system in masks[::PEER_SHARE]:
            incidence = (system[:, None] >> np.arange(study.length) & 1).astype(np.float32)
            found = numpy_stable_states(states, incidence, study.k) if incidence.any(axis=0).all() else np.arange(0)
            distances = np.bitwise_count(found[:, None] ^ found)
            results.append((len(found), distances[distances > 0].min() if len(found) > 1 else 0))
    return results


def compare_study(length: int, constraints: Sequence[int], size: int, k: int, trials: int) -> tuple[object, ...]:
    def ours() -> cd.RandomStudy:
        return cd.random_study(length, constraints, size, k, trials=trials, seed=1, workers=1)

    study, states, theirs = ours(), all_states(length), []
    peer = PEER_SHARE * cpu_seconds(lambda: theirs.extend(numpy_study(study, states)), repeats=1, warm_up=False)
    assert theirs == [trial[:2] for trials in study.trials.values() for trial in trials[::PEER_SHARE].tolist()]
    seconds = cpu_seconds(lambda: ours().rows)
    return f"{k} of {size} on {length}", trials * len(constraints), seconds, peer, peer / seconds


def time_search(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    return name, code.length, len(cd.stable_states(code)), cpu_seconds(lambda: cd.stable_states(code), repeats=1)


if __name__ == "__main__":
    studies = [(16, range(7, 15), 4, 2, 3000), (16, range(5, 11), 6, 3, 1000), (18, range(8, 14), 5, 2, 300)]
    print_table(
        ["Constraints", "Systems", "random_study (s)", "numpy (s)", "Ratio"],
        (compare_study(*study) for study in studies),
    )
    codes = {
        "net:5:3": cd.net_code(5, 3),
        "hypercube:6x6": cd.hypercube_code(6),
        "net:6:3": cd.net_code(6, 3),
        "40 random 3 of 6": cd.random_code(40, 40, 6, seed=1),
    }
    print_table(
        ["Code", "Length", "Stable states", "stable_states (s)"], (time_search(*item) for item in codes.items())
    )
