"""Count arrays of three or more dimensions layer by layer, keeping one partial array of each shape.

A *state* is what each column through the layers still needs. Partial arrays whose states differ by a symmetry of the
layer have equally many completions, so only one is kept, with their number as its weight.
"""

from collections.abc import Iterator

import numpy as np

from codedesign_solvers.core import Budget, Constraint, System, TooLarge, pack, unpack
from codedesign_solvers.counting.tuning import (
    MAX_COMPARISONS,
    MAX_LAYER_LENGTH,
    MAX_LAYER_WORDS,
    MAX_STATES,
    STATES_A_SLICE,
)
from codedesign_solvers.groups import IncidenceGraph, word_orbits
from codedesign_solvers.kernels import kernel
from codedesign_solvers.listing import batches
from codedesign_solvers.structure import Grid

_States = list[tuple[np.ndarray, int]]
"""For each state, the least and the most ones that each column still takes, with shape (2, columns); and a weight."""


def count_by_layers(system: System, grid: Grid, budget: Budget) -> int:
    """Count an array whose layers all have the same bounds, or raise `TooLarge`."""
    axis = int(np.argmax(grid.points.shape))
    cells = np.moveaxis(grid.points, axis, 0).reshape(grid.points.shape[axis], -1)
    layer = _common_layer(system, cells)
    columns = [system.constraints[index] for index in grid.lines[axis]]
    needs = np.array([[column.low for column in columns], [column.high for column in columns]])
    words, graph = _layer_words(layer, budget), IncidenceGraph(layer)
    if system.exact and any(needs[0, list(points)].sum() != len(cells) * ones for points, ones, _ in layer.constraints):
        return 0

    # With exact sums that agree, as just checked, the last layer is forced and is always a layer's word.
    last = 2 if system.exact else 1
    states: _States = [(needs, 1)]
    for left in range(len(cells), last, -1):
        merging = left - 1 > last
        most = min(MAX_STATES * (1 if merging else 16), MAX_COMPARISONS // max(1, len(words)) // (16 if merging else 1))
        following: _States = []
        for state in _extensions(states, left, words, graph, budget):
            following.append(state)
            if len(following) > most:
                raise TooLarge(f"adding its layers one by one needs more than {most:,} states")
        states = _merge(following, left, graph, budget) if merging else following

    total = 0
    for start in range(0, len(states), STATES_A_SLICE):
        budget.check()
        chunk, weights = zip(*states[start : start + STATES_A_SLICE], strict=True)
        fitting = _count_fitting(words.T.copy(), *_forced(np.array(chunk), last)).tolist()
        total += sum(weight * number for weight, number in zip(weights, fitting, strict=True))
    return total


def _common_layer(system: System, cells: np.ndarray) -> System:
    if cells.shape[1] > MAX_LAYER_LENGTH:
        raise TooLarge(f"its layers have more than {MAX_LAYER_LENGTH} points")
    layers: list[set[Constraint]] = [set() for _ in cells]
    for points, low, high in system.reordered(cells.ravel()).constraints:
        if points[0] // cells.shape[1] == points[-1] // cells.shape[1]:
            layers[points[0] // cells.shape[1]].add(Constraint(tuple(p % cells.shape[1] for p in points), low, high))
    if any(layer != layers[0] for layer in layers):
        raise TooLarge("its layers have different bounds")
    return System(cells.shape[1], tuple(sorted(layers[0])))


def _layer_words(layer: System, budget: Budget) -> np.ndarray:
    found = [pack(np.zeros((0, layer.length), np.uint8))]
    for batch in batches(layer, budget):
        found.append(batch)
        if sum(map(len, found)) > MAX_LAYER_WORDS or len(found) > 256:
            raise TooLarge("its layers have too many words to list")
    return np.concatenate(found)


def _forced(needs: np.ndarray, left: int) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each state, the packed points that the next of `left` layers has no choice in, and their values."""
    ones = needs[:, 0] == left
    return pack(ones | (needs[:, 1] == 0)), pack(ones)


def _colours(needs: np.ndarray, left: int) -> np.ndarray:
    return needs[0].astype(np.int64) * (left + 1) + needs[1]


def _extensions(
    states: _States, left: int, words: np.ndarray, graph: IncidenceGraph, budget: Budget
) -> Iterator[tuple[np.ndarray, int]]:
    """Add to each state one layer from each orbit of its stabiliser."""
    for needs, weight in states:
        budget.check()
        decided, values = _forced(needs[None], left)
        fitting = words[(words & decided == values).all(axis=1)]
        firsts, sizes = word_orbits(fitting, needs.shape[1], graph.generators(_colours(needs, left)), False, budget)
        rest = np.clip(needs - unpack(fitting[firsts], needs.shape[1])[:, None], 0, left - 1).astype(np.int32)
        yield from zip(rest, (weight * size for size in sizes.tolist()), strict=True)


def _merge(states: _States, left: int, graph: IncidenceGraph, budget: Budget) -> _States:
    by_shape: dict[tuple, tuple[np.ndarray, int]] = {}
    for needs, weight in states:
        budget.check()
        key = graph.canonical_form(_colours(needs, left)).key
        by_shape[key] = needs, weight + by_shape.get(key, (needs, 0))[1]
    return list(by_shape.values())


@kernel
def _count_fitting(limbs: np.ndarray, decided: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Count the words, given one limb a row, that have each state's values on its decided points."""
    counts = np.zeros(len(decided), np.int64)
    fits = np.empty(limbs.shape[1], np.uint8)
    for state in range(len(decided)):
        fits[:] = 1
        for limb in range(len(limbs)):
            mask, wanted = decided[state, limb], values[state, limb]
            for word in range(len(fits)):
                fits[word] &= limbs[limb, word] & mask == wanted
        fitting = 0
        for word in range(len(fits)):
            fitting += fits[word]
        counts[state] = fitting
    return counts
