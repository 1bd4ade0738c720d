"""Make a claim and prove it. Nothing here has to be trusted: the checker has the last word."""

import errno
import tempfile
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends import Solver
from codedesign_solvers.core import Budget, Constraint, System, Work, in_order, interleave, progress, throttled
from codedesign_solvers.proofs import tuning
from codedesign_solvers.proofs.cases import cases_fault
from codedesign_solvers.proofs.checker import proof_fault
from codedesign_solvers.proofs.claim import Claim
from codedesign_solvers.proofs.encoding import Encoding, check_size
from codedesign_solvers.proofs.hints import short_equations, stabiliser_chain, with_information_sets
from codedesign_solvers.proofs.parities import parity_fault
from codedesign_solvers.structure import find_structure


class Proof(NamedTuple):
    claim: Claim
    encoding: Encoding
    drat: bytes


Attempt = Generator[float, None, Proof | np.ndarray | None]
"""Slices of work that end in a checked proof, in a word of a counterexample, or in giving up."""
Splitter = Callable[[System, list[list[int]], int, Budget], Generator[float, None, tuple | None]]
"""A search that gives a tree of cases and its symmetries, from the families and the most points that may differ."""


def prove(system: System, pair: np.ndarray | None, budget: Budget, split: Splitter) -> Proof:
    """Prove that the pair is a closest one, or without a pair, that there are fewer than two words."""
    outcome = _settle(system, [] if pair is None else pair.tolist(), None, budget, split)
    if not isinstance(outcome, Proof):
        raise AssertionError("SAT found words that the search had excluded; please report this code")
    return outcome


def has_distance(system: System, at_least: int | None, budget: Budget, split: Splitter) -> bool:
    """Say whether no two words are closer than `at_least`, or for None, whether there are fewer than two.

    A yes rests on a checked proof. The budget may limit the nominal `milliseconds`.
    """
    return (at_least is not None and at_least <= 1) or isinstance(_settle(system, [], at_least, budget, split), Proof)


def _settle(
    system: System, words: list[list[int]], at_least: int | None, budget: Budget, split: Splitter
) -> Proof | np.ndarray:
    """Interleave the ways to a proof."""
    check_size(system.length, system.rows, budget)
    rows = in_order(set(system.rows))
    structure = find_structure(System(system.length, tuple(row for row in rows if isinstance(row, Constraint))), budget)
    claim = Claim(system.length, rows, words, [], structure.covers, at_least)
    outcomes: list[Proof | np.ndarray] = []

    def kept(attempt: Attempt) -> Work:
        if (outcome := (yield from attempt)) is not None:
            outcomes.append(outcome)
            yield 0

    second = _by_cases(claim, structure.families, split, budget) if claim.distance else _by_equations(claim, budget)
    works = [
        throttled(kept(_by_symmetry(claim, budget)), factor=1 / tuning.SAT_SHARE),
        throttled(kept(second), delay=tuning.SAT_HEAD_START / tuning.SAT_SHARE),
    ]
    if not system.plain and system.length <= tuning.MOST_LINEAR_POINTS:
        works.insert(0, kept(_by_parities(claim, budget)))
    with closing(interleave(works)) as slices, progress("Proving the distance") as advance:
        while not outcomes:
            advance(next(slices, 0))
    return outcomes[0]


def _by_symmetry(claim: Claim, budget: Budget) -> Attempt:
    """Refute the whole formula. An easy claim gets the plainer certificate, without symmetries."""
    encoding = Encoding(claim, budget)
    if (outcome := (yield from _refute(claim, encoding, budget, slices=1))) is None:
        symmetries = islice(stabiliser_chain(claim, budget), tuning.MOST_STORED_IMAGES // claim.length)
        claim = claim._replace(symmetries=list(map(list, dict.fromkeys(symmetries))))
        encoding.break_symmetries(claim.symmetries)
        outcome = yield from _refute(claim, encoding, budget)
    return (yield from _unless_alone(claim, outcome, budget))


def _by_equations(claim: Claim, budget: Budget) -> Attempt:
    if not (equations := short_equations(claim, [], budget)):
        return None
    claim = claim._replace(equations=equations)
    outcome = yield from _refute(claim, Encoding(claim, budget), budget)
    return (yield from _unless_alone(claim, outcome, budget))


def _unless_alone(claim: Claim, outcome: Proof | np.ndarray | None, budget: Budget) -> Attempt:
    """Where a word turns up against the claim that there are not two, claim that it is the only one."""
    if not isinstance(outcome, np.ndarray) or claim.distance is not None:
        return outcome
    claim = claim._replace(words=[outcome.tolist()])
    return outcome if claim.fault(budget) else (yield from _refute(claim, Encoding(claim, budget), budget))


def _by_cases(claim: Claim, families: list[list[int]], split: Splitter, budget: Budget) -> Attempt:
    system = System(claim.length, tuple(claim.constraints))
    if system.contradictory or not (tree := (yield from split(system, families, (claim.distance or 0) - 1, budget))):
        return None
    claim = claim._replace(families=families, cases=tree[0], symmetries=tree[1])
    if fault := claim.fault(budget) or cases_fault(claim, budget):
        raise AssertionError(f"{fault}; please report this code")
    if open_cases := claim.open_cases():
        claim = claim._replace(equations=short_equations(claim, [move >> 1 for move in open_cases[0]], budget))
    return (yield from _refute(claim, Encoding(claim, budget), budget))


def _by_parities(claim: Claim, budget: Budget) -> Attempt:
    sums, claim = with_information_sets(claim, budget)
    if (milliseconds := sums / tuning.SUMS_A_MILLISECOND) > tuning.SAT_HEAD_START:
        yield milliseconds
    return None if parity_fault(claim, budget) else (yield from _refute(claim, Encoding(claim, budget), budget))


def _refute(claim: Claim, encoding: Encoding, budget: Budget, slices: float = np.inf) -> Attempt:
    with Solver(with_proof=True) as solver:
        for batch in encoding.batches():
            for clause in batch:
                solver.add(clause)
        before = 0
        while (satisfiable := solver.attempt()) is None:
            cost = 1 + (solver.propagations - before) / tuning.PROPAGATIONS_A_MILLISECOND
            before = solver.propagations
            budget.spend("milliseconds", cost)
            yield cost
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
