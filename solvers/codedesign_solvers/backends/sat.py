"""The adapter for PySAT: cardinality constraints as clauses, and a solver that survives Ctrl-C.

Point p is variable p + 1.
"""

import functools
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, System

_MOST_SAT_CELLS = 2_000_000
_CONFLICTS_A_SLICE = 2000
_CONFLICTS_TIMES_CLAUSES = 20_000_000  # a conflict costs more in a larger formula
_CLAUSES_A_MILLISECOND = 500
_PROPAGATIONS_A_MILLISECOND = 5000


def suits_sat(system: System) -> bool:
    """Say whether the system's clauses fit in memory comfortably."""
    return int(np.diff(system.constraint_points.starts) @ system.high) <= _MOST_SAT_CELLS


class Formula:
    """Clauses, with one pool for every auxiliary variable so that none collide."""

    def __init__(self, variables: int) -> None:
        from pysat.formula import IDPool

        self.pool = IDPool(start_from=variables + 1)
        self.clauses: list[list[int]] = []

    @classmethod
    def of(cls, system: System) -> Self:
        formula = cls(system.length)
        for points, low, high in system.constraints:
            formula.require([point + 1 for point in points], low, high)
        return formula

    def require(self, literals: Sequence[int], low: int, high: int) -> None:
        """Require that between `low` and `high` of the literals are true."""
        if low > min(high, len(literals)):
            contradiction = self.pool.id()
            self.clauses += [[contradiction], [-contradiction]]
            return
        clauses, auxiliaries = _counter(len(literals), low, high)
        names = [0, *literals, *(self.pool.id() for _ in range(auxiliaries))]
        names += [-name for name in reversed(names[1:])]  # so that index -i is the negation of index i
        self.clauses += [[names[literal] for literal in clause] for clause in clauses]


@functools.lru_cache(32)
def _counter(size: int, low: int, high: int) -> tuple[list[list[int]], int]:
    """Return clauses that bound the true ones among variables 1 to `size`, and how many more variables they use."""
    from pysat.card import CardEnc, EncType
    from pysat.formula import IDPool

    pool, clauses = IDPool(start_from=size + 1), []
    with ThreadPoolExecutor(1) as worker:  # on the main thread the encoder would take over SIGINT too
        for encode, bound, binding in (CardEnc.atleast, low, low > 0), (CardEnc.atmost, high, high < size):
            if binding:
                arguments = {"vpool": pool, "encoding": EncType.seqcounter}
                clauses += worker.submit(encode, list(range(1, size + 1)), bound, **arguments).result().clauses
    return clauses, pool.top - size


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

    def attempt(self, assumptions: Sequence[int] = (), conflicts: int = _CONFLICTS_A_SLICE) -> bool | None:
        """Run one slice. None means that there is no answer yet."""
        affordable = 20 + _CONFLICTS_TIMES_CLAUSES // (1 + self._solver.nof_clauses())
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
    variables: int, requirements: Iterable[tuple[Sequence[int], int, int]]
) -> Generator[float, None, np.ndarray | None]:
    """Return values that meet each `(literals, low, high)`, or None. Each slice yields its nominal milliseconds."""
    formula = Formula(variables)
    with Solver() as solver:
        for requirement in requirements:
            formula.require(*requirement)
            for clause in formula.clauses:
                solver.add(clause)
            yield len(formula.clauses) / _CLAUSES_A_MILLISECOND
            formula.clauses.clear()
        before = 0
        while (answer := solver.attempt(conflicts=300)) is None:
            yield 1 + (solver.propagations - before) / _PROPAGATIONS_A_MILLISECOND
            before = solver.propagations
        return solver.values(variables) if answer else None
