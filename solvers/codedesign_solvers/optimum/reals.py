"""Real gains, as whole multiples of a small unit."""

import math

import numpy as np

from codedesign_solvers.core import Budget, System
from codedesign_solvers.optimum.engines import Maximum, maximum
from codedesign_solvers.optimum.problem import MAX_TOTAL_GAIN

TOLERANCE = 1e-10
"""A total that is greater by less than this share counts as equal. Rounded gains could not tell ties from that."""
_DROWNED = 1000


def real_maximum(system: System, gains: np.ndarray, budget: Budget, method: str = "auto") -> Maximum:
    """Like `maximum`, for float64 gains of at most 1e300 in size.

    A few huge gains would drown the rest. A solution that is no worse than the one found goes against no more gain than
    it does, so gains beyond twice that are clipped and the system is solved again.
    """
    whole, unit = _multiples(gains)
    found = maximum(system, whole, budget, method, TOLERANCE if np.any(gains % 1) or unit % 1 else 0)
    if found.bound is None:
        return found
    rounding = math.fsum(np.abs(gains - whole * unit)) + 2 * TOLERANCE * abs(found.bound * unit)
    found = found._replace(bound=found.bound * unit + rounding + 2**-50 * np.abs(gains).sum().item())
    loss = 0.0 if found.word is None else _loss(gains, found.word)
    if not (found.exact and 0 < 2 * loss * _DROWNED < np.abs(gains).max()):
        return found
    again = real_maximum(system, gains.clip(-2 * loss, 2 * loss), budget, method)
    better = again.word is not None and _loss(gains, again.word) < loss
    return found._replace(word=again.word if better else found.word, exact=again.exact)


def _loss(gains: np.ndarray, word: np.ndarray) -> float:
    return math.fsum(np.abs(gains[word != (gains > 0)]))


def _multiples(gains: np.ndarray) -> tuple[np.ndarray, float]:
    """Prefer a unit that divides the gains, such as 0.1: bounds can be rounded down to it."""
    sizes = np.abs(gains)
    finest = 2.0 ** max(math.frexp(sizes.sum())[1] + 2 - MAX_TOTAL_GAIN.bit_length(), -1074)
    for unit in sizes.min(where=sizes > 0, initial=1e300).item(), *(10.0**-digits for digits in range(7)):
        if unit >= finest and (np.abs(np.rint(gains / unit) * unit - gains) <= 2**-51 * sizes).all():
            break
    else:
        unit = finest
    whole = np.rint(gains / unit).astype(np.int64)
    divisor = int(np.gcd.reduce(whole)) or 1
    return whole // divisor, unit * divisor
