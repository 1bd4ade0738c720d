"""The adapter for FLINT: a coset of a reduced lattice that holds every word of an exact system."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.backends.tuning import ALWAYS_QUICK_REDUCTION, LONG_ENTRY
from codedesign_solvers.backends.worker import in_worker
from codedesign_solvers.core import Budget, System, TooLarge


class Coset(NamedTuple):
    """Each word is `offset` plus an integer combination of the rows of `basis`."""

    offset: np.ndarray
    basis: np.ndarray


def integer_solutions(system: System, budget: Budget) -> Coset | None:
    """Solve an exact system over the integers. None proves that there is no word."""
    equations = np.vstack([system.incidence().T, -system.allowed.low])
    quick = system.length * len(system.constraint_points.items) <= ALWAYS_QUICK_REDUCTION
    found = _solve(equations) if quick else in_worker(_solve, equations, budget=budget)
    if found is None:
        return None
    if np.abs(found).max() >= 2**40:
        raise TooLarge("the lattice's basis is too long to be searched in floating point")
    return Coset(found[0].astype(np.int64), found[1:].astype(np.int64))


def _solve(equations: np.ndarray) -> np.ndarray | None:
    """Return a solution and a basis of the kernel, as rows of Python integers.

    The lattice of (x, t, Ax - tk) is LLL-reduced with the last two parts weighted heavily. Reduction keeps the
    lattice, so if the rows in which those parts are not zero have independent such parts, the rest span the kernel.
    That is checked exactly; the weights grow until it holds.
    """
    import flint

    length, weight = len(equations) - 1, 2**6
    while True:
        unknowns = np.diag(np.array([1] * length + [weight], object))
        reduced = flint.fmpz_mat(np.hstack([unknowns, equations.astype(object) * weight**2]).tolist()).lll()
        rows = np.array([int(entry) for entry in reduced.entries()], object).reshape(length + 1, -1)
        missing, scaled = rows[:, length + 1 :].any(axis=1), rows[:, length] != 0
        offsets = rows[scaled & ~missing]
        if len(offsets) <= 1 and flint.fmpz_mat(rows[missing, length + 1 :].tolist()).rank() == missing.sum():
            break
        weight **= 2
    if len(offsets) == 0 or abs(offsets[0, length]) != weight:
        return None
    offset, basis = offsets[0, :length] * (offsets[0, length] // weight), rows[~scaled & ~missing, :length]
    if max(np.abs(offset).max(), np.abs(basis).max(initial=0)) > LONG_ENTRY:
        return _near_the_cube(offset, basis)
    return np.vstack([offset, basis])


def _near_the_cube(offset: np.ndarray, basis: np.ndarray) -> np.ndarray | None:
    """Drop, in exact arithmetic, the vectors that are too long to lead from one word to another.

    Every word is √n / 2 from the cube's centre. If the last vector stands more than √n from the span of the others,
    only the coefficient that comes nearest to the centre can give a word.
    """
    import flint

    while len(basis):
        inverse = flint.fmpq_mat((basis @ basis.T).tolist()).inv()
        doubled = inverse * flint.fmpq_mat((basis @ (1 - 2 * offset))[:, None].tolist())
        offset = offset + np.array([int(((each + 1) / 2).floor()) for each in doubled.entries()], object) @ basis
        if inverse[len(basis) - 1, len(basis) - 1] * len(offset) >= 1:
            break
        basis = basis[:-1]
    # Rounding has left the offset within half the basis of the coset's nearest point to the centre.
    return np.vstack([offset, basis]) if np.abs(offset).max() <= np.abs(basis).sum() + len(offset) else None
