"""The usual groups."""

from collections.abc import Iterable

from codedesign.designs.groups import linear, modular
from codedesign.designs.groups.group import Group
from codedesign_solvers.groups import Symmetry


def cyclic_group(n: int, cycles: int = 1) -> Group:
    """Return the group of x → x + 1 modulo `n`, on each of `cycles` runs of n points.

    >>> cyclic_group(3, cycles=2).cycles()
    ['(0,1,2)(3,4,5)']
    """
    return _group(modular.cyclic(n, cycles))


def multiplier_group(n: int, multipliers: int | Iterable[int] | None = None, *, translations: bool = False) -> Group:
    """Return the maps x → mx modulo `n`, for the products m of the `multipliers`, by default every unit.

    With `translations` they are x → mx + b.

    >>> multiplier_group(13, 3).order, multiplier_group(13, 3, translations=True).order
    (3, 39)
    """
    return _group(modular.multiplier(n, multipliers, translations=translations))


def dihedral_group(n: int) -> Group:
    """Return the 2n maps x → ±x + b modulo `n`, which is at least 3.

    >>> dihedral_group(5)
    <Group of order 10 on 5 points>
    """
    return _group(modular.dihedral(n))


def symmetric_group(n: int) -> Group:
    """Return all the permutations of `n` points.

    >>> symmetric_group(5)
    <Group of order 120 on 5 points>
    """
    return _group(modular.symmetric(n))


def projective_group(n: int, q: int, kind: str = "PGL") -> Group:
    """Return a group of `n` × `n` matrices over GF(`q`), on the points of `projective_space(n - 1, q)`.

    `kind` is "PSL" or "PGL", or with the field's automorphisms "PSigmaL" or "PGammaL". For n = 2, point x is the field
    element x, and point q is infinity.

    >>> projective_group(2, 23, "PSL")
    <Group of order 6,072 on 24 points>
    """
    return _group(linear.projective(n, q, kind))


def affine_group(n: int, q: int, kind: str = "AGL") -> Group:
    """Return a group of maps x → xA + b of GF(`q`)^`n`, on the points of `affine_space(n, q)`.

    `kind` is "ASL" or "AGL", or with the field's automorphisms "ASigmaL" or "AGammaL". Without the first A, b is 0, and
    "translations" has only x → x + b.

    >>> affine_group(3, 2)
    <Group of order 1,344 on 8 points>
    """
    return _group(linear.affine(n, q, kind))


def singer_group(n: int, q: int, *, normaliser: bool = False) -> Group:
    """Return a cyclic subgroup of PGL(`n`, `q`) with one orbit on the points of `projective_space(n - 1, q)`.

    With `normaliser` it also has the Frobenius map x → x^p of GF(q^n), which fixes point 0.

    >>> singer_group(3, 4), singer_group(3, 4, normaliser=True)
    (<Group of order 21 on 21 points>, <Group of order 126 on 21 points>)
    """
    return _group(linear.singer(n, q, normaliser=normaliser))


def _group(built: Symmetry) -> Group:
    return Group.unchecked(built.generators, built.order)
