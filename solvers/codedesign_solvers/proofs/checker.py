"""A forward checker for DRAT refutations whose lemmas all follow by unit propagation, as CaDiCaL's do.

Literal v is stored as 2v and -v as 2v + 1. The clauses and the lines of the proof form one sequence of steps.
Literals and watches are 32-bit, which the limits on variables and steps allow for. Positions are 64-bit.
"""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import UNLIMITED, Budget, TooLarge, progress
from codedesign_solvers.kernels import kernel

MAX_VARIABLES = MAX_STEPS = 2**30 - 2

_DELETION = 2**40
_BYTES_A_SLICE = 2**22
_VISITS_A_SLICE = 2_000_000
_RUNNING, _REFUTED, _UNJUSTIFIED = range(3)


class _Database(NamedTuple):
    literals: np.ndarray
    starts: np.ndarray
    """Step i is `literals[starts[i]:starts[i + 1]]`. Watch 2i + j is on its literal j, for j of 0 and 1."""
    deletes: np.ndarray
    """The step that each step deletes, or -1 if it adds a clause."""
    deleted: np.ndarray
    first_watch: np.ndarray
    next_watch: np.ndarray
    blocker: np.ndarray
    """For each watch, some literal of the clause: while it is true, the clause need not be read."""
    true: np.ndarray
    trail: np.ndarray


def proof_fault(variables: int, clauses: list[list[int]], proof: bytes, budget: Budget = UNLIMITED) -> str | None:
    """Return None if the text of a DRAT proof refutes the clauses, and otherwise say why it does not."""
    if variables > MAX_VARIABLES:
        raise TooLarge(f"a proof is checked for up to {MAX_VARIABLES:,} variables, not {variables:,}")
    try:
        lines = numbers_in(proof, budget)
    except ValueError:
        return "the proof is not DRAT text"
    if ((lines < -variables) | ((lines > variables) & (lines != _DELETION))).any():
        return "the proof uses a variable that is not in the formula"
    if lines[-2:].tolist() not in ([0], [0, 0]):
        return "the proof does not end with the empty clause"
    ends = np.cumsum(np.fromiter(map(len, clauses), np.int64))
    given = np.insert(np.fromiter(chain.from_iterable(clauses), np.int64), ends, 0)
    database = _load(variables, np.concatenate([given, lines]), budget)
    step = assigned = 0
    status, steps = _RUNNING, len(database.deletes)
    with progress("Checking the proof", steps) as advance:
        while status == _RUNNING and step < steps:
            budget.check()
            before = step
            status, step, assigned = _check_steps(database, len(clauses), step, assigned)
            advance(step - before)
    return None if status == _REFUTED else f"step {step - len(clauses) + 1:,} of the proof does not follow"


def numbers_in(proof: bytes, budget: Budget) -> np.ndarray:
    """Read whole lines, a slice at a time. A number too long for 64 bits becomes the largest, which is no variable."""
    parts, start = [np.zeros(0, np.int64)], 0
    while start < len(proof):
        budget.check()
        end = proof.find(b"\n", start + _BYTES_A_SLICE) + 1 or len(proof)
        if text := proof[start:end].strip():  # numpy reads blank text as a number
            parts.append(np.fromstring(text.replace(b"d", b"%d" % _DELETION), np.int64, sep=" "))
        start = end
    return np.concatenate(parts)


def _load(variables: int, numbers: np.ndarray, budget: Budget) -> _Database:
    ends = np.flatnonzero(numbers == 0)
    if len(ends) > MAX_STEPS:
        raise TooLarge(f"a formula and its proof are checked for up to {MAX_STEPS:,} lines, not {len(ends):,}")
    is_deletion = numbers[np.append(0, ends[:-1] + 1)] == _DELETION
    is_literal = (numbers != 0) & (numbers != _DELETION)
    literals = (2 * np.abs(numbers[is_literal]) + (numbers[is_literal] < 0)).astype(np.int32)
    starts = np.append(0, np.cumsum(is_literal)[ends])
    # Deletions are matched by hash alone: dropping the wrong clause could fail a good proof, but never pass a bad one.
    codes = np.random.default_rng(0).integers(2**63, size=2 * variables + 2)
    hashes = np.diff(np.append(0, np.cumsum(codes[literals]))[starts])
    live: defaultdict[int, list[int]] = defaultdict(list)
    deletes = np.full(len(ends), -1)
    involved = np.flatnonzero(np.isin(hashes, hashes[is_deletion]))
    for steps in np.split(involved, range(2**16, len(involved), 2**16)):
        budget.check()
        for step, key, deletion in zip(
            steps.tolist(), hashes[steps].tolist(), is_deletion[steps].tolist(), strict=True
        ):
            if deletion:
                deletes[step] = live[key].pop() if live[key] else step
            else:
                live[key].append(step)
    next_watch, blocker = np.zeros((2, 2 * len(ends)), np.int32)
    first_watch, trail = np.full((2, len(codes)), -1, np.int32)
    deleted, true = np.zeros(len(ends), bool), np.zeros(len(codes), bool)
    return _Database(literals, starts, deletes, deleted, first_watch, next_watch, blocker, true, trail)


@kernel
def _check_steps(database: _Database, given: int, step: int, assigned: int) -> tuple[int, int, int]:
    """Check a slice of steps. Return the status, the next or failing step, and the length of the trail.

    Between steps the trail holds only literals that the `given` first clauses imply. A lemma is implied too if making
    its literals false leads, by unit propagation, to a false clause. Only a literal without a value joins the
    trail, so that holds each variable at most once. Watch 2i + j is below 2³¹, since i is below `MAX_STEPS`.
    """
    literals, starts, true, trail = database.literals, database.starts, database.true, database.trail
    visits = 0
    while step < len(database.deletes) and visits < _VISITS_A_SLICE:
        start, end = starts[step], starts[step + 1]
        visits += 1 + end - start
        if database.deletes[step] >= 0:
            database.deleted[database.deletes[step]] = True
            step += 1
            continue
        if step >= given:
            top, conflict = assigned, False
            for literal in literals[start:end]:
                conflict |= true[literal]
                if not true[literal] and not true[literal ^ 1]:
                    true[literal ^ 1], trail[top] = True, literal ^ 1
                    top += 1
            if not conflict:
                conflict, top, visits = _propagate(database, assigned, top, visits)
            for literal in trail[assigned:top]:
                true[literal] = False
            if not conflict:
                return _UNJUSTIFIED, step, assigned
        open_count = 0
        for position in range(start, end):
            if not true[literals[position] ^ 1]:
                literals[start + open_count], literals[position] = literals[position], literals[start + open_count]
                open_count += 1
        conflict = open_count == 0
        if open_count > 1:
            for side in range(2):
                watch, literal = 2 * step + side, literals[start + side]
                database.next_watch[watch], database.first_watch[literal] = database.first_watch[literal], watch
                database.blocker[watch] = literals[start + 1 - side]
        elif open_count == 1 and not true[literals[start]]:
            true[literals[start]], trail[assigned] = True, literals[start]
            conflict, assigned, visits = _propagate(database, assigned, assigned + 1, visits)
        if conflict:
            return _REFUTED, step, assigned
        step += 1
    return _RUNNING, step, assigned


@kernel
def _propagate(database: _Database, head: int, top: int, visits: int) -> tuple[bool, int, int]:
    """Draw the consequences of `trail[head:top]`. Return whether a clause became false, the new top and the visits.

    Each watch of a live clause stays in exactly one literal's list, also after a conflict. Indices are bounded as in
    `_check_steps`.
    """
    literals, starts, _, deleted, first_watch, next_watch, blocker, true, trail = database
    while head < top:
        falsified = trail[head] ^ 1
        head += 1
        following, first_watch[falsified] = first_watch[falsified], -1
        conflict = False
        while following >= 0:
            watch, following = following, next_watch[following]
            visits += 1
            watched = falsified
            if deleted[watch >> 1]:
                continue
            if not conflict and not true[blocker[watch]]:
                start, end, side = starts[watch >> 1], starts[(watch >> 1) + 1], watch & 1
                blocker[watch] = other = literals[start + 1 - side]
                if not true[other]:
                    position = start + 2
                    while position < end and true[literals[position] ^ 1]:
                        position += 1
                    if position < end:
                        watched = literals[position]
                        literals[start + side], literals[position] = watched, falsified
                    elif true[other ^ 1]:
                        conflict = True
                    else:
                        true[other], trail[top] = True, other
                        top += 1
            next_watch[watch], first_watch[watched] = first_watch[watched], watch
        if conflict:
            return True, top, visits
    return False, top, visits
