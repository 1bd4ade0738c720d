"""The adapter for FLINT: all integer solutions of a system's equations, as a coset of a reduced lattice."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import System


class Coset(NamedTuple):
    """The integer solutions are `offset` plus the integer combinations of the rows of `basis`."""

    offset: np.ndarray
    basis: np.ndarray


def integer_solutions(system: System) -> Coset | None:
    """Solve an exact system over the integers. None proves that there is no solution.

    The lattice of (x, t, Ax - tk) is LLL-reduced with the last two parts weighted heavily. Reduction keeps the
    lattice, so if the rows in which those parts are not zero have independent such parts, the rest span the kernel.
    That is checked exactly; the weights grow until it holds.
    """
    import flint

    length = system.length
    misses = np.vstack([system.incidence().T, -system.low]).astype(object)
    weight = 2**6
    while True:
        unknowns = np.diag([1] * length + [weight]).astype(object)
        reduced = flint.fmpz_mat(np.hstack([unknowns, misses * weight**2]).tolist()).lll()
        rows = np.array([int(entry) for entry in reduced.entries()], object).reshape(length + 1, -1)
        missing, scaled = rows[:, length + 1 :].any(axis=1), rows[:, length] != 0
        offsets = rows[scaled & ~missing]
        if len(offsets) <= 1 and flint.fmpz_mat(rows[missing, length + 1 :].tolist()).rank() == missing.sum():
            break
        weight **= 2
    if len(offsets) == 0 or abs(offsets[0, length]) != weight:
        return None
    offset = offsets[0, :length] * (offsets[0, length] // weight)
    return Coset(offset.astype(np.int64), rows[~scaled & ~missing, :length].astype(np.int64))
