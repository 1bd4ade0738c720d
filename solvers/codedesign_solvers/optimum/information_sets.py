"""The best word of a code of parities, by Brouwer and Zimmermann's enumeration over disjoint information sets.

A word's loss is the size of the gains that it goes against. Each point's loss is charged to the first set that holds
it, so a word that every set has yet to reach loses at least the sum of what each has yet to reach.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, Budget, Work, pack, unpack
from codedesign_solvers.kernels import leading_zeros, next_allowed, popcount
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.compiling import helper, lean_kernel
from codedesign_solvers.optimum.parities import Parities, eliminate, holds
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import Node

_ENDLESS = 2**56
_CURSOR = np.dtype([(name, np.int64) for name in ("depth", "next", "ceiling", "beyond", "steps")])


class _Set(NamedTuple):
    charges: np.ndarray
    """Of its points, ascending."""
    flips: np.ndarray
    """For each of its points, the packed points that change with it."""
    errors: np.ndarray
    spent: np.ndarray
    path: np.ndarray
    """For each depth: where the word goes against the gains, its charge, and the point that is flipped next."""
    cursor: np.ndarray
    """A pass tries all charges up to the `ceiling`, and finds the least that is `beyond` it."""


def by_information_sets(problem: Problem, budget: Budget) -> Work:
    losses, favoured, most = np.abs(problem.gains), (problem.gains > 0).astype(np.uint8), problem.gains.clip(0).sum()
    sets: list[_Set] = []
    uncharged = np.ones(len(losses), bool)
    while len(sets) < tuning.MOST_INFORMATION_SETS:
        points, found = _information_set(problem.root.parities, favoured, losses, uncharged)
        yield 0.2 + len(losses) ** 2 / 100_000
        if sets and np.count_nonzero(~uncharged[points]) > min(tuning.MOST_OVERLAP, len(points) - 1):
            break
        sets.append(found)
        uncharged[points] = False
    reached, costs, word = [0] * len(sets), [0.0] * len(sets), favoured.copy()
    steps = int(tuning.SLICE_MILLISECONDS * tuning.WORK_A_MILLISECOND)
    while not problem.closed:
        cheapest = int(np.argmin(costs))
        each, cursor, needed = sets[cheapest], sets[cheapest].cursor[0], int(most) - problem.wanted - sum(reached)
        cursor["depth"], cursor["next"], cursor["beyond"] = 0, -1, _ENDLESS
        cursor["ceiling"] = reached[cheapest] + min(needed, reached[cheapest] // 10)
        while cursor["depth"] >= 0:
            if _enumerate(problem.root, each, losses, favoured, int(most) - problem.wanted, steps, word):
                problem.offer(word)
            costs[cheapest] += (cost := 0.02 + cursor["steps"] / tuning.WORK_A_MILLISECOND)
            yield cost
        reached[cheapest] = int(cursor["beyond"])
        problem.limit(max(int(most) - sum(reached), problem.wanted - 1), "parities")


def _information_set(
    parities: Parities, favoured: np.ndarray, losses: np.ndarray, uncharged: np.ndarray
) -> tuple[np.ndarray, _Set]:
    """Return the points that are left when the equations are solved for the cheapest ones."""
    length, charges = len(losses), losses * uncharged
    order, matrix = np.lexsort((uncharged, charges)), unpack(parities.equations, length)
    odd = (parities.odd + matrix @ favoured) % 2
    everything = pack(np.ones((1, length), np.uint8))[0]
    solved = Parities(pack(matrix[:, order]), odd, np.full(len(odd), -1), everything, everything)
    eliminate(solved)
    rows = np.flatnonzero(solved.pivots >= 0)
    places, pivots = np.setdiff1d(np.arange(length), solved.pivots), order[solved.pivots[rows]]
    flips, errors = np.zeros((2, len(places) + 1, length), np.uint8)
    flips[:-1, pivots], errors[0, pivots] = unpack(solved.equations[rows], length)[:, places].T, odd[rows]
    flips[np.arange(len(places)), order[places]] = 1
    spent, path = np.zeros((2, len(places) + 1), np.int64)
    return order[places], _Set(charges[order[places]], pack(flips), pack(errors), spent, path, np.zeros(1, _CURSOR))


@lean_kernel
def _enumerate(
    node: Node, each: _Set, losses: np.ndarray, favoured: np.ndarray, most_loss: int, steps: int, word: np.ndarray
) -> bool:
    """Go on through the subsets whose charge is within the ceiling, until `word` is a solution that loses no more than
    `most_loss` or the slice ends. Charges ascend, so the first point that is too dear ends a level.
    """
    cursor, limbs, cheapest, found = each.cursor[0], each.errors.shape[1], _ENDLESS, False
    for point in range(len(losses)):
        cheapest = min(cheapest, losses[point])
    depth, point, work = cursor.depth, cursor.next, 0
    while depth >= 0 and work < steps and not found:
        if point < 0:  # the empty subset
            point = 0
        elif point < len(each.charges) and each.spent[depth] + each.charges[point] <= cursor.ceiling:
            each.path[depth], each.spent[depth + 1] = point, each.spent[depth] + each.charges[point]
            for limb in range(limbs):
                each.errors[depth + 1, limb] = each.errors[depth, limb] ^ each.flips[point, limb]
            depth, point = depth + 1, point + 1
        else:
            if point < len(each.charges):
                cursor.beyond = min(cursor.beyond, each.spent[depth] + each.charges[point])
            depth -= 1
            point = each.path[max(depth, 0)] + 1
            continue
        wrong, work = 0, work + 8 + 2 * limbs
        for limb in range(limbs):
            wrong += popcount(each.errors[depth, limb])
        if wrong * cheapest <= most_loss:
            work += 2 * wrong
            if _loss(each.errors[depth], losses) <= most_loss:
                work += len(node.rows.indices)
                found = _solves(node, each.errors[depth], favoured, word)
    cursor.depth, cursor.next, cursor.steps = depth, point, work
    return found


@helper
def _loss(errors: np.ndarray, losses: np.ndarray) -> int:
    loss = 0
    for limb in range(len(errors)):
        against = errors[limb]
        while against:
            loss += losses[64 * limb + leading_zeros(against)]
            against ^= TOP_BIT >> np.uint64(leading_zeros(against))
    return loss


@helper
def _solves(node: Node, errors: np.ndarray, favoured: np.ndarray, word: np.ndarray) -> bool:
    for point in range(len(word)):
        word[point] = favoured[point] ^ holds(errors, point)
    for row in range(len(node.least)):
        total = 0
        for slot in range(node.rows.starts[row], node.rows.starts[row + 1]):
            total += node.rows.weights[slot] * word[node.rows.indices[slot]]
        if next_allowed(node.allowed, row, total) != total:
            return False
    return True
