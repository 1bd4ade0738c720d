"""Exact counting against Ganak. With --census, every subnet of every plane of order 9 is timed too."""

import multiprocessing
import resource
import sys
import time
from typing import Any

import pyganak

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from codedesign_solvers.backends import Formula
from tests.oracles import shuffled


def ganak(code: cd.ConstraintCode) -> tuple[int, float]:
    counter = pyganak.Counter()
    counter.add_clauses(Formula.of(code.system).clauses)
    counter.set_sampling_set(list(range(1, code.length + 1)))
    started = time.process_time()
    return counter.count(), time.process_time() - started


def ours(code: cd.ConstraintCode, **repeats: Any) -> float:
    return cpu_seconds(lambda: cd.count(code, seconds=None, workers=1), **repeats)


def side_by_side(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:  # keeps Ganak's memory out of our peak
        size, seconds = pool.apply(ganak, [code])
    assert size == cd.count(code)
    own = ours(code)
    return name, size, own, seconds, seconds / own


if __name__ == "__main__":
    finished = {
        "5x5": cd.hypercube_code(5),
        "net (5,3)": cd.net_code(5, 3),
        "6x6": cd.hypercube_code(6),
        "4x4x4": cd.hypercube_code(4, 3),
        "net (7,3), k = 2": cd.net_code(7, 3, k=2),
        "20 random 3-of-6 on 48 points": cd.random_code(48, 20, 6, seed=1),
        "net (7,5)": cd.net_code(7, 5),
    }
    print_table(["Code", "Size", "Seconds", "Ganak", "Ratio"], (side_by_side(*item) for item in finished.items()))
    beyond = {
        "12x12": cd.hypercube_code(12),
        "13x13, k = 5": cd.hypercube_code(13, k=5),
        "8x8, at most 4 a line": cd.hypercube_code(8, k=(0, 4)),
        "4x4x4x4": cd.hypercube_code(4, 4),
        "5x5x5": cd.hypercube_code(5, 3),
        "6x6x6, k = 1": cd.hypercube_code(6, 3, k=1),
        "7x7x7, k = 1": cd.hypercube_code(7, 3, k=1),
        "net (9,4)": cd.net_code(9, 4),
        "net (9,4), k = 3": cd.net_code(9, 4, k=3),
        "net (9,5)": cd.net_code(9, 5),
    }
    print_table(
        ["Code", "Seconds", "Shuffled"],
        (
            (name, ours(code, repeats=1), ours(shuffled(code), repeats=1, warm_up=False))
            for name, code in beyond.items()
        ),
    )
    if "--census" in sys.argv:
        times = (
            (
                classes,
                [ours(cd.net_code(net), repeats=1, warm_up=False) for net in cd.inequivalent_nets(9, classes).nets],
            )
            for classes in range(4, 11)
        )
        print_table(["Classes at order 9", "Nets", "Slowest, seconds"], ((c, len(t), max(t)) for c, t in times))
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")
