"""Codes whose words are t-designs."""

import math
from typing import Any

import numpy as np

from codedesign.codes.blocks import BlockOrbits
from codedesign.codes.code import MAX_LENGTH, ConstraintCode, Objective, check_size
from codedesign.codes.sums import K, checked_k, lowest_named
from codedesign.designs.groups.group import require_group
from codedesign.support.arguments import integer
from codedesign.support.errors import DoesNotExist, InvalidInput, TooLarge
from codedesign_solvers.designs import kramer_mesner

MAX_POINTS = 4096


def design_code(t: int, v: int, k: int, index: K = 1, group: Any = None, *, prune: bool = False) -> ConstraintCode:
    """Return the code whose words are the simple `t`-(`v`, `k`, `index`) designs that a `group` keeps.

    It has a point for each orbit of k-sets and a constraint for each orbit of t-sets, both in the order of their least
    sets; `blocks` turns a word into its design. `prune` leaves out the orbits that cover some t-set too often.
    The index takes every form of k: (0, 1) gives packings and (1, None) coverings, and the code's objective is then
    the number of blocks.

    >>> design_code(2, 13, 3, 1, group="cyclic:13")
    <ConstraintCode design:2:13:3:1: length 22, ...>
    """
    t, v = integer("t", t, 1), integer("v", v, 1)
    if v > MAX_POINTS:
        raise TooLarge(f"a design may have at most {MAX_POINTS:,} points, not {v:,}")
    k, index = integer("k", k, 1, v), checked_k(index)
    if t > k:
        raise InvalidInput(f"t must be at most k, which is {k}, not {t}; the order is t, v, k, index")
    integer("index", lowest_named(index))
    group = require_group([] if group is None else group, v)
    if not prune:
        _check_orbits(math.comb(v, k) // group.order, prune)
    representatives, sizes, matrix = kramer_mesner(group.chain, v, t, k)
    if isinstance(index, str):  # half of all the blocks, pruned or not
        index = math.comb(v - t, k - t) // 2
    if prune:
        most = index if isinstance(index, int) else index[-1] if isinstance(index, tuple | range) else None
        most = max(index) if isinstance(index, frozenset) else most
        usable = np.flatnonzero(matrix.max(axis=0).toarray().ravel() <= (math.inf if most is None else most))
        if not len(usable):
            raise DoesNotExist(f"every orbit of this group covers some set of {t} points more than {most} times")
        representatives, sizes, matrix = representatives[usable], sizes[usable], matrix[:, usable]
    _check_orbits(len(sizes), prune)
    check_size(len(sizes), matrix.nnz)
    points, weights = (np.split(array, matrix.indptr[1:-1]) for array in (matrix.indices, matrix.data))
    rows = [(dict(zip(p.tolist(), w.tolist(), strict=True)), index) for p, w in zip(points, weights, strict=True)]
    objective = None
    if not isinstance(index, int):
        objective = Objective(tuple(sizes.tolist()), 0, "min" if lowest_named(index) and _is_open(index) else "max")
    elif any(index * math.comb(v - s, t - s) % math.comb(k - s, t - s) for s in range(t)):
        rows.append(({}, 1))  # some s-set would be in a fraction of a block, which a search can take for ever to find
    return ConstraintCode(
        len(sizes),
        rows,
        name=f"design:{t}:{v}:{k}" + (f":{index}" if isinstance(index, int) else ""),
        objective=objective,
        block_orbits=BlockOrbits(representatives, group if group.order > 1 else None),
    )


def _is_open(index: K) -> bool:
    return isinstance(index, tuple) and index[1] is None


def _check_orbits(orbits: int, pruned: bool) -> None:
    if orbits > MAX_LENGTH:
        raise TooLarge(
            f"a code may have {MAX_LENGTH:,} points, and these blocks have more orbits; "
            f"prescribe a larger group{'' if pruned else ', or prune the orbits'}"
        )
