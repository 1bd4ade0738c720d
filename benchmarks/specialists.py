"""Listing against the tool that an expert would pick for each kind of system, on one thread, shuffled.

The peers are in the `benchmarks` extra, with Debian's clasp. Ours also sorts and keeps the words.
Name a peer to run only its table.
"""

import re
import subprocess
import sys
from collections.abc import Callable

import numpy as np
import xcover
from fpylll import BKZ, GSO, LLL, Enumeration, IntegerMatrix

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from benchmarks.listing_cases import EXACT_COVER, LATTICE, RANGED
from tests.oracles import shuffled

EQUATION_SCALE, MARKER = 10**4, 100


def by_fplll(code: cd.ConstraintCode) -> int:
    """BKZ-20 on the integer kernel, then every point of its coset within the sphere of the ±1 vectors."""
    matrix, sums, length = code.system.incidence().astype(int), code.system.allowed.low, code.length
    embedding = np.zeros((length + 1, length + 1 + len(sums)), int)
    embedding[:, : length + 1] = np.diag([2] * length + [MARKER])
    embedding[length, :length] = 1
    embedding[:, length + 1 :] = EQUATION_SCALE * np.vstack([matrix.T, sums])
    vectors = np.array([*map(list, LLL.reduction(IntegerMatrix.from_matrix(embedding.tolist())))])
    vectors = vectors[~vectors[:, length + 1 :].any(axis=1)]
    centre, basis = vectors[vectors[:, length] != 0][0, :length], vectors[vectors[:, length] == 0, :length]
    lattice = BKZ.reduction(IntegerMatrix.from_matrix(basis.tolist()), BKZ.Param(min(20, len(basis))))
    basis, frame = np.array([*map(list, lattice)]), GSO.Mat(lattice)
    frame.update_gso()
    fixed = centre - basis.T @ np.linalg.lstsq(basis.T, centre)[0]
    search = Enumeration(frame, nr_solutions=10**6)
    near = search.enumerate(0, len(basis), length + 0.5 - fixed @ fixed, 0, frame.from_canonical(centre.tolist()))
    return int((abs(np.rint([coefficients for _, coefficients in near]) @ basis - centre) == 1).all(axis=1).sum())


def by_xcover(code: cd.ConstraintCode) -> int:
    return sum(1 for _ in xcover.covers([list(map(str, items)) for items in code.system.through]))


def by_clasp(code: cd.ConstraintCode) -> int:
    lines = [
        "".join(f"{sign:+} x{point + 1} " for point in points) + f">= {sign * bound};"
        for points, low, high in code.constraints
        for sign, bound in [(1, low), (-1, high)]
    ]
    text = "\n".join([f"* #variable= {code.length} #constraint= {len(lines)}", *lines, ""])
    printed = subprocess.run(["clasp", "0", "--quiet=2"], input=text, capture_output=True, text=True).stdout
    return int(re.search(r"Models\s*: (\d+)\n", printed)[1])


def row(name: str, code: cd.ConstraintCode, peer: Callable[[cd.ConstraintCode], int]) -> tuple[object, ...]:
    sizes = set()
    copies = [cd.ConstraintCode(code.length, code.constraints) for _ in range(4)]  # nothing is remembered
    ours = cpu_seconds(lambda: sizes.add(len(cd.codewords(copies.pop(), workers=1))))
    theirs = cpu_seconds(lambda: sizes.add(peer(code)), repeats=1 if ours > 0.03 else 3, warm_up=False)
    (size,) = sizes
    return name, size, ours, theirs, theirs / ours


if __name__ == "__main__":
    for tool, peer, cases in (
        ("fplll", by_fplll, LATTICE),
        ("xcover", by_xcover, EXACT_COVER),
        ("clasp", by_clasp, RANGED),
    ):
        if sys.argv[1:] and tool not in sys.argv[1:]:
            continue
        peer(next(iter(cases.values()))())
        print_table(
            ["System", "Words", "Seconds", tool, "Ratio"],
            (row(name, shuffled(build()), peer) for name, build in cases.items()),
        )
