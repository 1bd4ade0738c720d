"""`maximize` and `minimize` against CP-SAT on one thread. `python -m benchmarks.optimum unseen` runs one table."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import networkx
import numpy as np

import codedesign as cd
from benchmarks.harness import print_table
from codedesign_solvers.core import abandoned, clock
from tests import optimum_cases as cases
from tests.oracles import shuffled

SECONDS = 5
"""Of CPU time, for each run."""

TUNED = {
    "At most 3 on a line of PG(2,7)": lambda: cases.arc(2, 7, 3),
    "The same, shuffled": lambda: (shuffled(cases.arc(2, 7, 3)[0]), None, "max"),
    "Cap of PG(3,4)": lambda: cases.arc(3, 4, 2),
    "The same cap, shuffled": lambda: (shuffled(cases.arc(3, 4, 2)[0]), None, "max"),
    "Blocking set of PG(2,7)": lambda: cases.blocking_set(7),
    "Covering C(9,4,3)": lambda: cases.design(3, 9, 4, (1, None), "min"),
    "Packing of triples on 11 points": lambda: cases.design(2, 11, 3, (0, 1), "max"),
    "Cyclic packing, 3-(17,5,1)": lambda: cases.design(3, 17, 5, (0, 1), "max", "cyclic:17"),
    "Independent set, G(150, 0.3)": lambda: cases.independent_set(cases.random_graph(150, 0.3, 1)),
    "Independent set, G(130, 0.04)": lambda: cases.independent_set(cases.random_graph(130, 0.04, 1)),
    "Dominating set, G(150, 0.07)": lambda: cases.dominating_set(cases.random_graph(150, 0.07, 1)),
    "Dominating queens, 8×8": lambda: cases.dominating_set(cases.queen_graph(8)),
    "Queens on a 10×10 torus": lambda: cases.queens(10, torus=True),
    "Weighted queens, 16×16": lambda: cases.queens(16, seed=1),
    "Knapsack, 70 items, 5 limits": lambda: cases.knapsack(70, 5, 1),
    "Set partitioning, 40 × 400": lambda: cases.set_system(40, 400, 5, 1, "min", 1),
    "Set covering, 60 × 250": lambda: cases.set_system(60, 250, 4, (1, None), "min", 1),
    "Colouring, G(32, 0.35)": lambda: cases.colouring(cases.random_graph(32, 0.35, 1), 7),
    "Most true of 130 variables, 530 clauses": lambda: cases.most_true(130, 530, 1),
    "1, 4 or 5 in each window of 10, on 400": lambda: cases.spaced_windows(400, 10, 1),
    "Lightest word of a [64,32] code": lambda: cases.lightest_word(64, 32, 1),
}
UNSEEN = {
    "At most 4 on a line of PG(2,5)": lambda: cases.arc(2, 5, 4),
    "At most 3 on a line of PG(2,8)": lambda: cases.arc(2, 8, 3),
    "Arc of PG(2,9)": lambda: cases.arc(2, 9, 2),
    "Cap of AG(4,3)": lambda: cases.on_blocks(cd.affine_space(4, 3).lines, (0, 2), "max"),
    "Blocking set of AG(2,7)": lambda: cases.on_blocks(cd.affine_space(2, 7).lines, (1, None), "min"),
    "Covering C(10,4,2)": lambda: cases.design(2, 10, 4, (1, None), "min"),
    "Packing of quadruples on 11 points": lambda: cases.design(2, 11, 4, (0, 1), "max"),
    "Cyclic packing, 3-(18,4,1)": lambda: cases.design(3, 18, 4, (0, 1), "max", "cyclic:18"),
    "Weighted independent set, G(120, 0.15)": lambda: cases.independent_set(
        cases.random_graph(120, 0.15, 2), np.random.default_rng(2).integers(1, 100, 120)
    ),
    "Independent set, cubic, 200 vertices": lambda: cases.independent_set(networkx.random_regular_graph(3, 200, 2)),
    "Dominating set of the 6-cube": lambda: cases.dominating_set(networkx.hypercube_graph(6)),
    "Dominating set of a 12×12 grid": lambda: cases.dominating_set(networkx.grid_2d_graph(12, 12)),
    "Queens, 40×40": lambda: cases.queens(40),
    "Knapsack, 40 items, 10 limits": lambda: cases.knapsack(40, 10, 2),
    "Knapsack, 2,000 items": lambda: cases.knapsack(2000, 1, 2),
    "Set partitioning, 50 × 1,000": lambda: cases.set_system(50, 1000, 4, 1, "min", 2),
    "Set packing, 80 × 300": lambda: cases.set_system(80, 300, 5, (0, 1), "max", 2),
    "Lightest word of a [90,45] code": lambda: cases.lightest_word(90, 45, 2),
    "Lightest word, 60 sparse checks on 80": lambda: cases.lightest_word(80, 60, 2, per_check=7),
    "Weighted word of net (7,4)": lambda: (cd.net_code(7, 4), np.random.default_rng(2).integers(0, 100, 49), "max"),
}


def own_run(build: Callable[[], tuple]) -> tuple[cd.Optimum, float]:
    """Time a new copy of the code, once earlier runs have loaded or compiled all that it needs."""
    compiling = []
    while len(compiling) < 2 or clock.paused > compiling[-1]:
        compiling.append(clock.paused)
        case, stop = build(), threading.Event()
        with ThreadPoolExecutor(1, initializer=abandoned.set, initargs=[stop]) as thread:
            best, seconds = cases.within_cpu_seconds(thread, partial(cases.solve, case), stop.set, SECONDS)
    return best, seconds


def peer_run(case: tuple) -> tuple[int | None, bool, float]:
    """Return the better of CP-SAT's two ways to use its linear relaxation."""
    first = cases.cp_sat(case, SECONDS, linearization=2)
    second = cases.cp_sat(case, first[2] * 1.2 if first[1] else SECONDS, linearization=1)
    return min(first, second, key=lambda run: (not run[1], run[2] if run[1] else -run[2]))


def compared(table: dict[str, Callable[[], tuple]]) -> Iterator[tuple[object, ...]]:
    for name, build in table.items():
        (best, ours), (value, proved, theirs) = own_run(build), peer_run(build())
        assert not (best.exact and proved) or best.value == value
        ratio = "" if not (proved or best.exact) else f"{'<' * (not best.exact)}{'>' * (not proved)}{theirs / ours:.3g}"
        yield name, str(best), best.method, ours, value if proved else f"{value}, unproved", theirs, ratio


if __name__ == "__main__":
    for title, table in {"tuned": TUNED, "unseen": UNSEEN}.items():
        if title in sys.argv or len(sys.argv) == 1:
            print_table(
                [f"System ({title})", "Value", "By", "Seconds", "CP-SAT", "Its seconds", "Ratio"], compared(table)
            )
