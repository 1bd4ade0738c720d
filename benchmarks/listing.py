"""Listing: words a second against CaDiCaL, Minicard and CP-SAT. Peers list for a second: they slow down later."""

import time

from ortools.sat.python import cp_model
from pysat.solvers import Solver

import codedesign as cd
from benchmarks.harness import cpu_seconds, print_table
from codedesign_solvers.backends import Formula
from tests.oracles import shuffled

PEER_SECONDS = 1


def sat_rate(solver: Solver, length: int) -> float:
    started, words = time.process_time(), 0
    with solver:
        while time.process_time() - started < PEER_SECONDS and solver.solve():
            solver.add_clause([-literal for literal in solver.get_model()[:length]])
            words += 1
    return words / (time.process_time() - started)


def cadical_rate(code: cd.ConstraintCode) -> float:
    return sat_rate(Solver(name="cadical195", bootstrap_with=Formula.of(code.system).clauses), code.length)


def minicard_rate(code: cd.ConstraintCode) -> float:
    solver = Solver(name="minicard")
    for points, low, high in code.constraints:
        solver.add_atmost([point + 1 for point in points], high)
        solver.add_atmost([-point - 1 for point in points], len(points) - low)
    return sat_rate(solver, code.length)


class Tally(cp_model.CpSolverSolutionCallback):
    words = 0

    def on_solution_callback(self) -> None:
        self.words += 1


def cp_sat_rate(code: cd.ConstraintCode) -> float:
    model, solver, tally = cp_model.CpModel(), cp_model.CpSolver(), Tally()
    bits = [model.new_bool_var("") for _ in range(code.length)]
    for points, low, high in code.constraints:
        model.add_linear_constraint(sum(bits[point] for point in points), low, high)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    started = time.process_time()
    solver.solve(model, tally)
    return tally.words / (time.process_time() - started)


def row(name: str, code: cd.ConstraintCode) -> tuple[object, ...]:
    ours = len(cd.codewords(code)) / cpu_seconds(lambda: cd.codewords(code, workers=1))
    rates = {"CaDiCaL": cadical_rate(code), "Minicard": minicard_rate(code), "CP-SAT": cp_sat_rate(code)}
    best = max(rates, key=rates.get)
    return name, ours, best, rates[best], ours / rates[best]


if __name__ == "__main__":
    codes = {"6x6": cd.hypercube_code(6), "4x4x4": cd.hypercube_code(4, 3)}
    codes |= {f"net {net}": cd.net_code(*net) for net in [(7, 3), (7, 4), (8, 4), (8, 5)]}
    codes["20 random 3-of-6 on 48 points"] = cd.random_code(48, 20, 6, seed=1)
    codes |= {f"{name}, shuffled": shuffled(code) for name, code in codes.items()}
    print_table(
        ["Code", "Words a second", "Best peer", "Its words a second", "Ratio"],
        (row(*item) for item in codes.items()),
    )
