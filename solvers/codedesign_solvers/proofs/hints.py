"""What the prover adds to a claim to shorten its proof. None of it has to be trusted."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from codedesign_solvers.core import Budget, System, TooLarge
from codedesign_solvers.groups import IncidenceGraph
from codedesign_solvers.proofs import tuning
from codedesign_solvers.proofs.claim import Claim
from codedesign_solvers.proofs.encoding import partial_sums
from codedesign_solvers.proofs.parities import eliminate, enumerations, parity_equations


def stabiliser_chain(claim: Claim, budget: Budget) -> Iterator[tuple[int, ...]]:
    """For each leading point, yield symmetries that fix the earlier ones and carry it all over its orbit."""
    system = System(claim.length, tuple(claim.constraints))
    graph, colours = IncidenceGraph(system, budget), np.zeros(system.length, int)
    for level, base in enumerate(claim.order[: tuning.STABILISER_LEVELS], 1):
        generators = [each for each in graph.generators(colours) if system.plain or claim.kept_by(each.tolist())]
        if not generators:
            return
        yield from (tuple(generator.tolist()) for generator in generators)
        carriers, reached = [np.arange(system.length)], {base}
        for carrier in carriers:
            budget.check()
            for generator in generators:
                if (image := generator[carrier[base]]) not in reached:
                    reached.add(image)
                    carriers.append(generator[carrier])
                    yield tuple(carriers[-1].tolist())
        colours[base] = level


def short_equations(claim: Claim, last: list[int], budget: Budget) -> list[list[tuple[int, int]]]:
    """Eliminate in the exact constraints, which SAT cannot do, so as to give other points by the `last` ones."""
    exact = [index for index, row in enumerate(claim.constraints) if row.exact]
    if not 0 < len(exact) * (claim.length + len(exact)) <= tuning.MOST_ELIMINATED_ENTRIES:
        return []
    weights = System(claim.length, tuple(claim.constraints[index] for index in exact)).incidence()
    matrix, unused = np.hstack([weights, np.eye(len(exact), dtype=int)]).astype(object), set(range(len(exact)))
    for point in sorted(range(claim.length), key=set(last).__contains__):
        budget.check()
        holders = set(np.flatnonzero(matrix[:, point]).tolist())
        if holders & unused:
            unused.remove(pivot := min(holders & unused))
            for other in holders - {pivot}:
                row = matrix[other] * matrix[pivot, point] - matrix[pivot] * matrix[other, point]
                matrix[other] = row // math.gcd(*row)
    equations = []
    for row in matrix[:, claim.length :]:
        multiples = [(index, times) for index, times in zip(exact, row, strict=True) if times]
        with suppress(TooLarge):
            if (equation := claim.equation(multiples)).points or 0 not in equation.sums:
                partial_sums(equation, tuning.MOST_EQUATION_NODES, budget)
                equations.append(multiples)
    return equations


def with_information_sets(claim: Claim, budget: Budget) -> tuple[float, Claim]:
    """Return how many sums the checker will go through, and the claim with disjoint information sets."""
    equations, distance, choices = parity_equations(claim), claim.distance, []
    if distance is None:
        matrix, pivots = eliminate(equations, [], budget)
        word = np.zeros(claim.length, int)
        word[pivots] = matrix[: len(pivots), -1]
        alone = claim._replace(words=[word.tolist()], information_sets=[])
        return 0, claim._replace(information_sets=[]) if alone.fault(budget) else alone
    for seed in range(tuning.COLUMN_ORDERS):
        unused, sets = np.random.default_rng(seed).permutation(claim.length).tolist(), list[list[int]]()
        while len(sets) < distance and (free := set(unused) - set(eliminate(equations, unused, budget)[1])):
            sets.append(sorted(free))
            unused = [point for point in unused if point not in free]
        choices.append(sets)
        if not sets or sum(len(points) == len(sets[0]) for points in sets) >= min(
            claim.length // len(sets[0]), distance
        ):
            break
    claim = claim._replace(information_sets=max(choices, key=lambda sets: list(map(len, sets))))
    sums = sum(
        math.comb(len(rows), min(depth, len(rows) // 2)) for rows, depth in enumerations(claim, distance, budget)
    )
    return min(sums, 1e30), claim
