"""Right-hand sides that leave a constraint matrix many words."""

import math

import numpy as np

from codedesign_solvers.core import Budget
from codedesign_solvers.designs.tuning import MAX_CENTRING_STEPS
from codedesign_solvers.kernels import kernel, new_stream, random_below


def central_word(matrix: np.ndarray, random: np.random.Generator, budget: Budget) -> np.ndarray:
    """Return a word whose line sums many others share: one that the rows see as near the centre of the cube."""
    basis: list[np.ndarray] = []
    for row in matrix.astype(float):  # Gram-Schmidt in plain sums, which round alike on every machine
        budget.check()
        for unit in basis:
            row = row - (row * unit).sum() * unit
        if (norm := (row * row).sum()) > 1e-9:
            basis.append(row / math.sqrt(norm))
    projection = np.round(2**20 * sum(np.outer(unit, unit) for unit in basis)).astype(np.int64)
    signs = 2 * random.integers(2, size=(matrix.shape[1],)) - 1
    steps = min(300 * len(signs) ** 2, MAX_CENTRING_STEPS)
    return (_centred(projection, signs, steps, new_stream(random)) > 0).astype(np.uint8)


@kernel
def _centred(projection: np.ndarray, signs: np.ndarray, steps: int, state: np.ndarray) -> np.ndarray:
    """Anneal the squared length of the projected signs, flipping one or two at a time. `pull` is their projection.

    Entries of the projection are at most 2²⁰, so on up to 2²⁰ points `rise * steps` stays below 2⁶³.
    """
    length = len(signs)
    pull, best, energy, least = np.zeros(length, np.int64), signs.copy(), 0, 0
    for point in range(length):
        for other in range(length):
            pull[point] += projection[point, other] * signs[other]
    for step in range(steps):
        first, second = random_below(state, length), random_below(state, length)
        rise = projection[first, first] - signs[first] * pull[first]
        if second != first:
            rise += projection[second, second] - signs[second] * pull[second]
            rise += 2 * signs[first] * signs[second] * projection[first, second]
        if rise * steps <= (steps - step) * (random_below(state, 2**20) >> random_below(state, 4)):
            for flip in range(1 + (second != first)):
                point = second if flip else first
                signs[point] = -signs[point]
                for other in range(length):
                    pull[other] += 2 * signs[point] * projection[point, other]
            energy += rise
            if energy < least:
                least = energy
                for point in range(length):
                    best[point] = signs[point]
    return best
