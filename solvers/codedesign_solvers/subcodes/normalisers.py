"""Kernels that find the elements by which a listed group can grow. Their only integers are points and periods."""

import numpy as np

from codedesign_solvers.kernels import find_slot, inline, kernel, random_below
from codedesign_solvers.subcodes.tuning import COSET_SAMPLE, MAX_PERIOD


@kernel
def prime_steps(
    candidates: np.ndarray, elements: np.ndarray, table: np.ndarray, primes: np.ndarray, state: np.ndarray
) -> int:
    """Raise each candidate to a power of prime order modulo the group. `primes` gets that order, or stays 0.

    Return the number of powers taken.
    """
    taken = 0
    powers = np.empty((MAX_PERIOD + 1, candidates.shape[1]), np.int32)
    for row in range(len(candidates)):
        for point in range(candidates.shape[1]):
            powers[0, point] = point
        for period in range(1, MAX_PERIOD + 1):
            taken += 1
            for point in range(candidates.shape[1]):
                powers[period, point] = candidates[row, powers[period - 1, point]]
            if table[find_slot(table, elements, powers, period)] >= 0:
                rest, divisor, seen = period, 2, 0
                while rest > 1:
                    if rest % divisor == 0:
                        seen += 1
                        if random_below(state, seen) == 0:
                            primes[row] = divisor
                        while rest % divisor == 0:
                            rest //= divisor
                    divisor += 1
                for point in range(candidates.shape[1]):
                    candidates[row, point] = powers[period // max(primes[row], 1), point]
                break
    return taken


@kernel
def add_cosets(step: np.ndarray, subgroup: np.ndarray, elements: np.ndarray, table: np.ndarray) -> None:
    """Fill `elements` and the empty `table` with the cosets of a subgroup by the powers of a step that normalises it.

    The identity comes first and the rest of the subgroup last, since only new elements can rule out more words.
    """
    order, total = len(subgroup), len(elements)
    for row in range(order):
        for point in range(len(step)):
            elements[total - order + row if row else 0, point] = subgroup[row, point]
    for row in range(total - order):
        for point in range(len(step)):
            elements[row + 1, point] = step[subgroup[row, point] if row < order else elements[row + 1 - order, point]]
    for row in range(total):
        table[find_slot(table, elements, elements, row)] = row


@kernel
def most_fixed(candidates: np.ndarray, elements: np.ndarray, fixed: np.ndarray) -> None:
    """Find the most points that a sample of each candidate's coset fixes. The bare complement counts as fixing none."""
    length = candidates.shape[1] - 2
    for row in range(len(candidates)):
        for element in range(0, len(elements), 1 + len(elements) // COSET_SAMPLE):
            count = 0
            for point in range(length):
                count += candidates[row, elements[element, point]] == point
            fixed[row] = max(fixed[row], count % length)


@kernel
def mark_normalisers(
    candidates: np.ndarray, generators: np.ndarray, elements: np.ndarray, table: np.ndarray, marks: np.ndarray
) -> None:
    """Clear the mark of each candidate that conjugates a generator out of the group."""
    conjugate = np.empty((1, candidates.shape[1]), np.int32)
    for row in range(len(candidates)):
        for generator in range(len(generators)):
            for point in range(candidates.shape[1]):
                conjugate[0, candidates[row, point]] = candidates[row, generators[generator, point]]
            if table[find_slot(table, elements, conjugate, 0)] < 0:
                marks[row] = False
                break


@kernel
def find_normaliser(
    generators: np.ndarray, targets: np.ndarray, colours: np.ndarray, found: np.ndarray, state: np.ndarray
) -> bool:
    """Look for a random colour-keeping permutation that conjugates each generator i to one of `targets[i]`."""
    images = np.empty_like(generators)
    for count in range(1, len(generators) + 1):
        for target in range(targets.shape[1] + 1):
            if target == targets.shape[1]:
                return False
            for point in range(len(colours)):
                images[count - 1, point] = targets[count - 1, target, point]
            if _conjugate(generators, images, count, colours, found, state):
                break
    return True


@inline
def _conjugate(
    generators: np.ndarray, images: np.ndarray, count: int, colours: np.ndarray, found: np.ndarray, state: np.ndarray
) -> bool:
    """Conjugate the first `count` generators to their images, if that can be done.

    One point's image decides its whole orbit. Orbits that match are interchangeable, so no choice needs undoing.
    """
    size = len(colours)
    used, orbit, shuffled = np.empty(size, np.bool_), np.empty(size, np.int64), np.empty(size, np.int64)
    for point in range(size):
        found[point], used[point], place = -1, False, random_below(state, point + 1)
        shuffled[point] = shuffled[place]
        shuffled[place] = point
    for start in range(size):
        for image in shuffled:
            if found[start] >= 0:
                break
            if used[image] or colours[image] != colours[start]:
                continue
            found[start], used[image], orbit[0] = image, True, start
            done, reached, fits = 0, 1, True
            while fits and done < reached:
                for generator in range(count):
                    point, wanted = generators[generator, orbit[done]], images[generator, found[orbit[done]]]
                    if found[point] < 0 and not used[wanted]:
                        found[point], used[wanted], orbit[reached] = wanted, True, point
                        reached += 1
                    fits &= found[point] == wanted
                done += 1
            for index in range(0 if fits else reached):
                used[found[orbit[index]]], found[orbit[index]] = False, -1
        if found[start] < 0:
            return False
    return True
