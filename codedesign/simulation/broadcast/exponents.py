"""Lower bounds on the error exponent of a binary symmetric channel: good codes of length n err about 2^(-nE)."""

import math

from codedesign.simulation.binomial import crossover
from codedesign.support.arguments import real


def random_coding_exponent(rate: float, epsilon: float) -> float:
    """Return the random-coding exponent in bits at a `rate`, for flips of chance `epsilon`. It is 0 from capacity on.

    >>> round(random_coding_exponent(0.1, 0.1), 4)
    0.2219
    """
    rate, epsilon = real("rate", rate, 0, 1), crossover(epsilon)
    radius = _gilbert_varshamov(rate)
    if epsilon == 0 or radius >= math.sqrt(epsilon) / (math.sqrt(epsilon) + math.sqrt(1 - epsilon)):
        return _below_cutoff(rate, epsilon)
    if radius <= epsilon:
        return 0.0
    return max(0.0, -radius * math.log2(epsilon) - (1 - radius) * math.log2(1 - epsilon) - _entropy(radius))


def expurgated_exponent(rate: float, epsilon: float) -> float:
    """Return the expurgated exponent in bits at a `rate`, for flips of chance `epsilon`.

    It is the better bound at low rates, and a straight line after them.

    >>> round(expurgated_exponent(0, 1 / 64), 4)
    1.0057
    """
    rate, epsilon = real("rate", rate, 0, 1), crossover(epsilon)
    radius, overlap = _gilbert_varshamov(rate), _bhattacharyya(epsilon)
    if radius <= overlap / (1 + overlap):
        return _below_cutoff(rate, epsilon)
    return -radius * math.log2(overlap) if overlap else math.inf


def _bhattacharyya(epsilon: float) -> float:
    return 2 * math.sqrt(epsilon * (1 - epsilon))


def _below_cutoff(rate: float, epsilon: float) -> float:
    return max(0.0, 1 - math.log2(1 + _bhattacharyya(epsilon)) - rate)


def _entropy(share: float) -> float:
    return -sum(part * math.log2(part) for part in (share, 1 - share) if part)


def _gilbert_varshamov(rate: float) -> float:
    """Return the relative distance, up to 1/2, whose entropy is 1 - `rate`."""
    from scipy.optimize import brentq

    return brentq(lambda share: 1 - _entropy(share) - rate, 0, 0.5, xtol=1e-15)
