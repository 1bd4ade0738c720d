"""What one line's bounds say about its next cell."""

import numpy as np

from codedesign_solvers.guided.coder import ONE, SCALE


def weighed(one: np.ndarray, zero: np.ndarray, factor: np.ndarray | int) -> np.ndarray:
    """Return the chance whose odds are `factor` * `one` / `zero`. It is certain only where one of the two is 0."""
    heavy = np.minimum(factor, 1 << 32) * one >> 10
    chance = ((heavy << SCALE) // np.maximum(heavy + (zero << 10), 1)).clip(1, ONE - 1)
    return np.where(one == 0, 0, np.where(zero == 0, ONE, chance))


def line_chances(tilts: list[int], slacks: np.ndarray, most: int) -> np.ndarray:
    """Return the chance of a 1, by cell, slack and room, in a line of independent cells that ends within its bounds.

    `tilts` are the cells' own odds. The room, from 0 to `most`, is how many more ones the line may take, and a slack is
    the most room that it may end with.
    """
    rooms, chances = np.arange(most + 1), np.zeros((len(tilts), len(slacks), most + 1), np.int32)
    later = weighed(np.where(rooms > 0, ONE, 0), np.where(rooms <= slacks[:, None], ONE, 0), tilts[-1])
    chances[-1] = later
    for cell in reversed(range(len(tilts) - 1)):
        later[:, 1:] = weighed(later[:, 1:], ONE - later[:, :-1], tilts[cell] * ONE // tilts[cell + 1])
        chances[cell] = later
    return chances


def balanced_tilts(rows: np.ndarray, columns: np.ndarray) -> list[int]:
    """Return the odds that each row's bounds give to a 1 in it, once rows and columns agree on their densities.

    Each line is a low and a high. This is belief propagation in which lines with equal bounds share one message.
    """
    kinds, kind_of, counts = zip(
        *(np.unique(lines, axis=0, return_inverse=True, return_counts=True) for lines in (rows, columns)), strict=True
    )
    tilts = [np.full(len(bounds), ONE) for bounds in kinds]
    for _ in range(32):
        for own, other in (0, 1), (1, 0):
            odds, size = np.outer(tilts[own], tilts[other]) >> SCALE, int(counts[other].sum())
            densities = (((odds << SCALE) // (odds + ONE)) @ counts[other] // size).clip(1, ONE - 1)
            outside = np.maximum(((densities << SCALE) // (ONE - densities) << SCALE) // tilts[own], 1)
            lines = zip(kinds[own].tolist(), outside.tolist(), strict=True)
            tilts[own] = np.array([_tilt(low, high, size, odds) for (low, high), odds in lines])
    return tilts[0][kind_of[0].ravel()].tolist()


def _tilt(low: int, high: int, size: int, odds: int) -> int:
    """Return the factor by which a line's bounds change the `odds` of its cells."""
    weight, ones, zeros = 1 << 40, 0, 1
    for count in range(low, high + 1):
        ones, zeros = ones + count * weight, zeros + (size - count) * weight
        weight = weight * (size - count) * odds // ((count + 1) * ONE)
    return min(max(ones * ONE * ONE // (zeros * odds), ONE >> 11), ONE << 11)
