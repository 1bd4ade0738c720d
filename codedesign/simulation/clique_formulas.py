"""Closed forms for the clique memory. A tie counts as an error throughout."""

import itertools
import math

import numpy as np

from codedesign.coding.clique_memory import MAX_CLUSTERS, MAX_FANALS
from codedesign.simulation.binomial import any_of, at_least, binomial_pmf, crossover
from codedesign.support.arguments import integer, real
from codedesign.support.errors import InvalidInput

MAX_BITS = 512
_MAX_COUNT = 1 << 63


def clique_density(size: int, messages: int) -> float:
    """Return the expected share of edges between clusters of `size` after storing independent, uniform `messages`.

    >>> round(clique_density(256, 15_000), 4)
    0.2046
    """
    size = integer("size", size, 2, MAX_FANALS)
    return float(any_of((size**-2, integer("messages", messages, 0, _MAX_COUNT))))


def check_patterns(bits: int, size: int, distinct: bool) -> tuple[int, int]:
    bits, size = integer("bits", bits, 1, MAX_BITS), integer("size", size, 2, MAX_FANALS)
    if distinct and size > 2**bits:
        raise InvalidInput(f"{size} distinct patterns need at least {(size - 1).bit_length()} bits, not {bits}")
    return bits, size


def local_error(bits: int, size: int, epsilon: float, *, distinct: bool = False) -> float:
    """Return the exact chance that local decoding fails in a cluster of `size` random patterns of `bits` bits.

    Each bit flips with probability `epsilon`. Patterns are independent, or drawn without replacement if `distinct`.

    >>> round(local_error(16, 16, 0.1), 4)
    0.0681
    """
    bits, size = check_patterns(bits, size, distinct)
    flips = binomial_pmf(bits, crossover(epsilon))
    # After t flips, a rival wins or ties if it lies in the ball of radius t about what was received.
    balls = np.array(list(itertools.accumulate(math.comb(bits, radius) for radius in range(bits + 1))), float)
    if not distinct:
        return float(flips @ any_of((balls / 2.0**bits, size - 1)))
    unused = 2.0**bits - np.arange(1, size)
    with np.errstate(divide="ignore"):
        log_all_outside = [np.log1p(-np.minimum((ball - 1) / unused, 1)).sum() for ball in balls]
    return float(0.0 - flips @ np.expm1(log_all_outside))


def global_error(
    clusters: int, size: int, density: float, error_rate: float = 0, *, gamma: float = 1, erased: int = 0
) -> float:
    """Return the share of `clusters` of `size` that are wrong or undecided after one round of global decoding.

    `erased` clusters start silent, and each of the others with one wrong fanal with probability `error_rate`. The
    result is exact where edges outside the message's clique are present independently with probability `density`.
    Edges of stored cliques are correlated, so for a real memory it is an estimate. `gamma` is the memory effect.

    >>> round(global_error(4, 64, density=0.1, error_rate=0.01), 4)
    0.0029
    """
    clusters, size = integer("clusters", clusters, 2, MAX_CLUSTERS), integer("size", size, 2, MAX_FANALS)
    density, error_rate = real("density", density, 0, 1), real("error_rate", error_rate, 0, 1)
    gamma, erased = real("gamma", gamma, 0), integer("erased", erased, 0, clusters)
    known = clusters - erased
    if not known:
        return 1.0

    def failure(voters: int, rivals: list[tuple[float, int]]) -> float:
        """`rivals` lists (head start over the right fanal, how many)."""
        # A voter misses the right fanal only if it is wrong itself, and not joined to it by chance.
        right_score = binomial_pmf(voters, 1 - error_rate * (1 - density))
        rival_score, scores = binomial_pmf(voters, density), np.arange(voters + 1)
        return float(right_score @ any_of(*((at_least(rival_score, scores - lead), count) for lead, count in rivals)))

    if_right = failure(known - 1, [(-gamma, size - 1)])
    if_wrong = failure(known - 1, [(gamma, 1), (0, size - 2)])
    if_erased = failure(known, [(0, size - 1)])
    return (known * ((1 - error_rate) * if_right + error_rate * if_wrong) + erased * if_erased) / clusters
