"""Make a claim and refute its formula. Nothing here has to be trusted: the checker has the last word."""

import errno
import tempfile
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import Solver
from codedesign_solvers.core import Budget, System, progress
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.proofs.checker import proof_fault
from codedesign_solvers.proofs.claim import Claim, Encoding, check_size
from codedesign_solvers.structure import find_structure

_STABILISER_LEVELS = 8
_MOST_STORED_IMAGES = 1_200_000


class Proof(NamedTuple):
    claim: Claim
    encoding: Encoding
    drat: bytes


def prove(system: System, pair: np.ndarray | None, budget: Budget) -> Proof:
    """Prove that the pair is a closest one, or without a pair, that there are fewer than two words."""
    outcome = _settle(system, [] if pair is None else pair.tolist(), None, budget)
    if not isinstance(outcome, Proof):
        raise AssertionError("SAT found words that the search had excluded; please report this code")
    return outcome


def has_distance(system: System, at_least: int | None, budget: Budget) -> bool:
    """Say whether no two words are closer than `at_least`, or for None, whether there are fewer than two.

    A yes rests on a checked proof. The budget may limit the solver's `slices`.
    """
    return (at_least is not None and at_least <= 1) or isinstance(_settle(system, [], at_least, budget), Proof)


def _settle(system: System, words: list[list[int]], at_least: int | None, budget: Budget) -> Proof | np.ndarray | None:
    check_size(system.length, system.constraints)
    system = System(system.length, tuple(sorted(set(system.constraints))))
    covers = find_structure(system, budget).covers
    claim = Claim(system.length, list(system.constraints), words, [], covers, at_least)
    encoding = Encoding(claim, budget)
    outcome = _refute(claim, encoding, budget, slices=1)  # an easy claim gets the plainer certificate
    if outcome is None:
        symmetries = islice(_stabiliser_chain(system, claim.order, budget), _MOST_STORED_IMAGES // system.length)
        claim = claim._replace(symmetries=list(map(list, dict.fromkeys(symmetries))))
        encoding.break_symmetries(claim.symmetries)
        outcome = _refute(claim, encoding, budget)
    if isinstance(outcome, np.ndarray) and claim.distance is None:
        claim = claim._replace(words=[outcome.tolist()])
        outcome = _refute(claim, Encoding(claim, budget), budget)
    return outcome


def _refute(claim: Claim, encoding: Encoding, budget: Budget, slices: float = np.inf) -> Proof | np.ndarray | None:
    """Return the checked proof, or a word of a counterexample, or None if the slices run out."""
    with Solver(with_proof=True) as solver, progress("Proving the distance") as advance:
        for batch in encoding.batches():
            for clause in batch:
                solver.add(clause)
        while (satisfiable := solver.attempt()) is None:
            budget.spend("slices", 1)
            advance(1)
            if not (slices := slices - 1):
                return None
        if satisfiable:
            return solver.values(claim.length)
        try:
            drat = solver.proof()
        except AssertionError:  # how PySAT meets a gap in the file
            drat = b""
    # The solver keeps its proof in a temporary file, and says nothing if a write to that fails.
    if proof_fault(encoding.variables, encoding.clauses, drat, budget):
        raise OSError(errno.ENOSPC, "the solver's proof was cut short, probably by a full disk", tempfile.gettempdir())
    return Proof(claim, encoding, drat)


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
