"""Minimum distance and certificates against CP-SAT, plain SAT and dratify.

With `--reach SECONDS`, and optionally orders after it, report instead how far larger nets get in that time each.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import dratify
from ortools.sat.python import cp_model

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from codedesign_solvers.backends import Formula, Solver


def smallest_trade_by_cp_sat(code: cd.ConstraintCode, linearization: int) -> int:
    """Point 0 is fixed, as a net's symmetry allows. The peer is spared the extension to codewords."""
    model = cp_model.CpModel()
    rises, falls = ([model.new_bool_var("") for _ in range(code.length)] for _ in range(2))
    for rise, fall in zip(rises, falls, strict=True):
        model.add_at_most_one(rise, fall)
    for points, _, _ in code.constraints:
        model.add(sum(rises[point] - falls[point] for point in points) == 0)
    model.add(rises[0] == 1)
    model.minimize(sum(rises))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, linearization
    solver.parameters.max_time_in_seconds = 15
    return 2 * round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else 0


def distance_by_two_copies(code: cd.ConstraintCode) -> int:
    length, distance = code.length, 0
    while True:
        distance += 2
        formula = Formula(3 * length)
        for points, low, high in code.constraints:
            for first in 1, 1 + length:
                formula.require([first + point for point in points], low, high)
        for x in range(1, length + 1):
            y, change = x + length, x + 2 * length
            formula.clauses += [[-x, y, change], [x, -y, change], [x, y, -change], [-x, -y, -change]]
        formula.require(range(2 * length + 1, 3 * length + 1), 1, distance)
        with Solver(formula) as solver:
            if solver.solve():
                return distance


def once(job: Callable[..., Any], *arguments: Any) -> tuple[float, object]:
    started = time.process_time()
    answer = job(*arguments)
    return time.process_time() - started, answer


def against_solvers() -> Iterator[tuple]:
    for order, classes in (7, 4), (11, 5), (9, 6), (11, 6):
        code = cd.net_code(order, classes)
        distance = cd.minimum_distance(code).value
        ours = cpu_seconds(lambda code=code: cd.minimum_distance(code))
        if order == 7:
            peer, target, runs = "two-copy SAT", 100, [once(distance_by_two_copies, code)]
        else:
            peer, target, runs = (
                "CP-SAT on trades",
                2,
                [once(smallest_trade_by_cp_sat, code, level) for level in (0, 1)],
            )
        theirs, answer = min(runs)
        assert answer == distance
        yield code.name, distance, ours, peer, theirs, theirs / ours, target


def certificates() -> Iterator[tuple]:
    for code in cd.net_code(7, 4), cd.net_code(7, 6), cd.net_code(7, 8), cd.hypercube_code(7, 3), cd.net_code(11, 5):
        with tempfile.TemporaryDirectory() as path:
            writing = cpu_seconds(lambda code=code: cd.minimum_distance(code, certificate=path, force=True), repeats=1)
            checking = cpu_seconds(lambda: cd.check_certificate(path), repeats=1)
            folder = cd.check_certificate(path).certificate
            formula, proof = ((folder / name).read_text() for name in ("formula.cnf", "proof.drat"))
        outside, verdict = once(
            lambda *texts: dratify.check_proof(dratify.parse_dimacs(texts[0]), texts[1]), formula, proof
        )
        assert verdict.ok
        yield code.name, proof.count("\n"), writing, checking, outside, outside / checking


def reach(seconds: float, orders: list[int]) -> Iterator[tuple]:
    for order in orders:
        for classes in range(4, order + 1):
            spent, found = once(lambda code: cd.minimum_distance(code, seconds=seconds), cd.net_code(order, classes))
            yield f"net:{order}:{classes}", str(found), spent, found.method


if __name__ == "__main__":
    if sys.argv[1:2] == ["--reach"]:
        orders = list(map(int, sys.argv[3:])) or [11, 13, 16]
        print_table(["Code", "Distance", "Seconds", "Lower bound by"], reach(float(sys.argv[2]), orders))
    else:
        print_table(["Code", "Distance", "Seconds", "Peer", "Peer's seconds", "Ratio", "Target"], against_solvers())
        print_table(["Code", "Proof lines", "Writing", "Checking", "dratify's check", "Ratio"], certificates())
