"""A count as a product over the parts of a system that share no point."""

import math
from collections import Counter
from typing import Any

import numpy as np

from codedesign_solvers.core import Budget, Constraint, System
from codedesign_solvers.counting.enumerators import Sizes, polynomial, power_of_z
from codedesign_solvers.structure import find_structure, narrowed, quotient, split


def connected(system: System, budget: Budget, sizes: Sizes = ()) -> tuple[Any, list[tuple[System, Sizes, int]]]:
    """Return a factor and the distinct components with their sizes and repeats, shortest first.

    The count, or with `sizes` the weight enumerator, is the product of them all.
    """
    reduced = quotient(system)
    if (parts := split(reduced.system, budget)) is None:
        return 0, []
    factor, repeats = 1 << len(parts.free), Counter[tuple[System, Sizes]]()
    if sizes:
        sizes = tuple(np.bincount(reduced.variable_of, sizes).astype(int).tolist())
        free = Counter(sizes[point] for point in parts.free)
        factor = math.prod(polynomial([1, 1], size) ** times for size, times in free.items())
    for points, component in parts.components:
        own = tuple(sizes[point] for point in points) if sizes else ()
        if len(set(own)) == 1 and (weight := _constant_weight(component, budget)) is not None:
            factor, own = factor * power_of_z(own[0] * weight), ()
        repeats[component, own] += 1
    return factor, sorted(((*key, times) for key, times in repeats.items()), key=lambda each: each[0].length)


def _constant_weight(component: System, budget: Budget) -> int | None:
    """Return the weight of every solution, if a partition into exact constraints or a design's regularity shows one."""
    exact = System(
        component.length,
        tuple(row for row in narrowed(component, budget).rows if row.exact and isinstance(row, Constraint)),
    )
    if len(degrees := set(map(len, exact.through))) == 1 and 0 not in degrees:
        return int(exact.low.sum()) // degrees.pop()
    return next((int(exact.low[cover].sum()) for cover in find_structure(exact, budget).partitions), None)
