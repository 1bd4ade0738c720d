"""Allowed sums inside kernels."""

from codedesign_solvers.core import AllowedSums
from codedesign_solvers.kernels.jit import inline

NO_SUM = 2**62
"""Above every sum."""


@inline
def next_allowed(allowed: AllowedSums, constraint: int, least: int) -> int:
    """Return the first sum from `least` up that a constraint allows, or `NO_SUM`."""
    low, step = allowed.low[constraint], allowed.step[constraint]
    found = max(least, low)
    if found > allowed.high[constraint]:
        found = NO_SUM
    elif step > 1:
        found = low + (found - low + step - 1) // step * step
    elif step == 0:
        first, last = allowed.starts[constraint], allowed.starts[constraint + 1] - 1
        while first < last:
            middle = (first + last) >> 1
            if allowed.items[middle] < least:
                first = middle + 1
            else:
                last = middle
        found = allowed.items[first]
    return found
