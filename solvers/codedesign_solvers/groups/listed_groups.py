"""Permutation groups that are small enough to list, and random elements of any. A permutation is an int32 row."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.kernels import find_slot, kernel, new_table, random_below


class ListedGroup(NamedTuple):
    generators: np.ndarray
    elements: np.ndarray
    """The identity comes first."""
    table: np.ndarray
    """The rows of the elements, hashed."""

    @property
    def order(self) -> int:
        return len(self.elements)


def generated(generators: np.ndarray, most: int) -> ListedGroup:
    """Return the group that these generate, or one with no elements if it would have over `most`, which is positive."""
    elements, table = np.empty((most + 1, generators.shape[1]), np.int32), new_table(most + 1)
    return ListedGroup(generators, elements[: _close(generators, elements, table)], table)


def random_elements(generators: np.ndarray, count: int, state: np.ndarray) -> np.ndarray:
    """Return nearly uniform elements of the group that one or more permutations generate."""
    factors = generators[np.arange(len(generators) + 8) % len(generators)]
    products = np.empty((count, factors.shape[1]), np.int32)
    _replace_products(factors, products, 20 * len(factors), state)
    return products


@kernel
def _close(generators: np.ndarray, elements: np.ndarray, table: np.ndarray) -> int:
    """Fill `elements` and the empty `table` with the group. Return its order, or 0 if the last row is needed."""
    for point in range(elements.shape[1]):
        elements[0, point] = point
    table[find_slot(table, elements, elements, 0)] = 0
    done, order = 0, 1
    while done < order:
        for generator in range(len(generators)):
            for point in range(elements.shape[1]):
                elements[order, point] = generators[generator, elements[done, point]]
            slot = find_slot(table, elements, elements, order)
            if table[slot] < 0:
                table[slot] = order
                order += 1
                if order == len(elements):
                    return 0
        done += 1
    return order


@kernel
def _replace_products(factors: np.ndarray, products: np.ndarray, warm_up: int, state: np.ndarray) -> None:
    """Fill `products` by product replacement. The factors always generate the same group."""
    for step in range(-warm_up, len(products)):
        changed = random_below(state, len(factors))
        other = (changed + 1 + random_below(state, len(factors) - 1)) % len(factors)
        for point in range(factors.shape[1]):
            factors[changed, point] = factors[other, factors[changed, point]]
            products[max(step, 0), point] = factors[changed, point]
