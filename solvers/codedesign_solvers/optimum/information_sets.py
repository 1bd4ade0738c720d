"""The best word of a code of parities, by Brouwer and Zimmermann's enumeration over disjoint information sets.

A word's loss is the size of the gains that it goes against. Each point's loss is charged to the first set that holds
it, so a word that every set has yet to reach loses at least the sum of what each has yet to reach.
"""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import TOP_BIT, Budget, System, Work, pack, unpack
from codedesign_solvers.kernels import helper, leading_zeros, lean_kernel, next_allowed, popcount
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.parities import holds
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import Node
from codedesign_solvers.structure import ParityEquations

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
        order = np.lexsort((~uncharged, -losses * uncharged))
        points, found = _information_set(problem.system, favoured, losses * uncharged, order, budget)
        yield 0.2 + len(losses) / 100 + 1000 * problem.system.reading_seconds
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
    system: System, favoured: np.ndarray, charges: np.ndarray, order: np.ndarray, budget: Budget
) -> tuple[np.ndarray, _Set]:
    """Return the earliest points in this order, which is by falling charge, that the parities leave free."""
    equations = ParityEquations(system.reordered(order), budget)
    (first, flips), points = equations.generator, order[equations.information][::-1]
    words = unpack(np.vstack([flips[::-1], first]), system.length)[:, np.argsort(order)]
    errors = np.zeros_like(words)
    errors[0] = np.bitwise_xor.reduce(words[np.append(favoured[points], 1) > 0]) ^ favoured
    spent, path = np.zeros((2, len(points) + 1), np.int64)
    return points, _Set(charges[points], pack(words), pack(errors), spent, path, np.zeros(1, _CURSOR))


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
