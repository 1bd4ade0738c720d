"""The adapter for PySAT's CaDiCaL: a solver that survives Ctrl-C."""

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np

from codedesign_solvers.backends import tuning
from codedesign_solvers.backends.clauses import Formula
from codedesign_solvers.core import UNLIMITED, Budget, Row


class Solver:
    """CaDiCaL, run in short slices on a worker thread.

    On the main thread PySAT takes over SIGINT, and an interrupt then corrupts the solver and the handler.
    """

    def __init__(self, formula: Formula | None = None, *, with_proof: bool = False) -> None:
        import pysat.solvers

        self._solver = pysat.solvers.Solver(name="cadical195", with_proof=with_proof)
        self._solver.append_formula(formula.clauses if formula else [])
        self._worker, self._with_proof = ThreadPoolExecutor(1), with_proof

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._worker.shutdown()
        if self._with_proof:
            import pysolvers

            # PySAT closes the proof's descriptor under its C stream. What stays in that stream's buffer would be
            # written at exit into whichever of the user's files has the descriptor by then.
            pysolvers.flushpr(self._solver.solver.prfp)
        self._solver.delete()

    def add(self, clause: Iterable[int]) -> None:
        self._solver.add_clause([int(literal) for literal in clause])

    def solve(self, assumptions: Iterable[int] = (), budget: Budget = UNLIMITED) -> bool:
        """Say whether the formula can be satisfied, or raise `OutOfTime`."""
        literals = [int(literal) for literal in assumptions]
        while True:
            budget.check()
            if (answer := self.attempt(literals)) is not None:
                return answer

    def attempt(self, assumptions: Sequence[int] = (), conflicts: int = tuning.CONFLICTS_A_SLICE) -> bool | None:
        """Run one slice. None means that there is no answer yet."""
        affordable = 20 + tuning.CONFLICTS_TIMES_CLAUSES // (1 + self._solver.nof_clauses())
        self._solver.conf_budget(min(conflicts, affordable))
        return self._worker.submit(self._solver.solve_limited, assumptions).result()

    @property
    def propagations(self) -> int:
        return self._solver.accum_stats()["propagations"]

    def proof(self) -> bytes:
        """Return the DRAT text of the refutation, once a solver made `with_proof` has answered no."""
        lines = [line.strip() for line in self._solver.get_proof()] + ["0"]  # a trivial proof lacks the empty clause
        return "\n".join([*lines[: lines.index("0") + 1], ""]).encode()

    def values(self, variables: int) -> np.ndarray:
        """Return the first variables of the model as 0 and 1. One that no clause mentions is 0."""
        model = np.array(self._solver.get_model()[:variables]) > 0
        return np.pad(model, (0, variables - len(model))).astype(np.uint8)


def decide(
    variables: int, requirements: Iterable[Row | tuple[Sequence[int], int, int]]
) -> Generator[float, None, np.ndarray | None]:
    """Return values that meet each constraint or `(literals, low, high)`, or None. Slices yield their milliseconds."""
    formula = Formula(variables)
    with Solver() as solver:
        for requirement in requirements:
            if isinstance(requirement, Row):
                formula.require_row(requirement)
            else:
                formula.require(*requirement)
            for clause in formula.clauses:
                solver.add(clause)
            yield len(formula.clauses) / tuning.CLAUSES_A_MILLISECOND
            formula.clauses.clear()
        before = 0
        while (answer := solver.attempt(conflicts=300)) is None:
            yield 1 + (solver.propagations - before) / tuning.PROPAGATIONS_A_MILLISECOND
            before = solver.propagations
        return solver.values(variables) if answer else None
