"""Make a claim and refute its formula. Nothing here has to be trusted."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import Solver
from codedesign_solvers.core import Budget, System, progress
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.proofs.claim import Claim, Encoding
from codedesign_solvers.structure import find_structure

_STABILISER_LEVELS = 8
_MOST_STORED_IMAGES = 1_200_000


class Proof(NamedTuple):
    claim: Claim
    dimacs: bytes
    drat: bytes


def prove(system: System, pair: np.ndarray | None, budget: Budget) -> Proof:
    """Prove that the pair is a closest one, or without a pair, that there are fewer than two words."""
    system = System(system.length, tuple(sorted(set(system.constraints))))
    words = [] if pair is None else pair.tolist()
    claim = Claim(system.length, list(system.constraints), words, [], find_structure(system, budget).covers)
    outcome = _refute(claim, budget, slices=1)  # an easy claim gets the plainer certificate
    if outcome is None:
        symmetries = islice(_stabiliser_chain(system, claim.order, budget), _MOST_STORED_IMAGES // system.length)
        claim = claim._replace(symmetries=list(map(list, dict.fromkeys(symmetries))))
        outcome = _refute(claim, budget)
    if isinstance(outcome, np.ndarray) and not words:
        outcome = _refute(claim._replace(words=[outcome.tolist()]), budget)
    if not isinstance(outcome, Proof):
        raise AssertionError("SAT found words that the search had excluded; please report this code")
    return outcome


def _refute(claim: Claim, budget: Budget, slices: float = np.inf) -> Proof | np.ndarray | None:
    """Return the proof, or a word of a counterexample, or None if the slices run out."""
    encoding = Encoding(claim, budget)
    with Solver(with_proof=True) as solver, progress("Proving the distance") as advance:
        for clause in encoding.clauses:
            budget.check()
            solver.add(clause)
        while (satisfiable := solver.attempt()) is None:
            budget.check()
            advance(1)
            if not (slices := slices - 1):
                return None
        return solver.values(claim.length) if satisfiable else Proof(claim, encoding.dimacs(), solver.proof())


def _stabiliser_chain(system: System, order: list[int], budget: Budget) -> Iterator[tuple[int, ...]]:
    """For each leading point, yield symmetries that fix the earlier ones and carry it all over its orbit."""
    graph, colours = IncidenceGraph(system, budget), np.zeros(system.length, int)
    for level, base in enumerate(order[:_STABILISER_LEVELS], 1):
        generators = graph.generators(colours)
        if not len(generators):
            return
        yield from map(tuple, generators.tolist())
        carriers, reached = [np.arange(system.length)], {base}
        for carrier in carriers:
            budget.check()
            for generator in generators:
                if (image := generator[carrier[base]]) not in reached:
                    reached.add(image)
                    carriers.append(generator[carrier])
                    yield tuple(carriers[-1].tolist())
        colours[base] = level
