"""The whole census of order 7 with 3 classes, against CP-SAT listing the five smallest of its codes.

CP-SAT would take minutes, so it is stopped early, and its time to finish is projected from its rate until then.
"""

import time

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from benchmarks.listing import cp_sat_rate
from codedesign.search import census


def search_afresh() -> object:
    census._finished.clear()
    assert len(cd.search_nets(7, classes=3, workers=1)) == 147


if __name__ == "__main__":
    ours = cpu_seconds(search_afresh, repeats=2)
    smallest = cd.search_nets(7, classes=3)[-5:]
    started = time.process_time()
    projected = sum(entry.size / cp_sat_rate(entry.code) for entry in smallest)
    spent = time.process_time() - started
    print_table(
        ("Generate and measure all 147, s", "CP-SAT stopped after, s", "CP-SAT projected, s", "Ratio"),
        [(ours, spent, projected, projected / ours)],
    )
