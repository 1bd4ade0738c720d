"""Sets of allowed sums, ascending: a range wherever they are evenly spaced, since there may be 2**60 of them."""

import math
from bisect import bisect_left, bisect_right

Sums = range | tuple[int, ...]


def clipped(sums: Sums, least: int, most: int) -> Sums:
    """Return the sums from `least` to `most`, in their one form."""
    sums = sums[bisect_left(sums, least) : bisect_right(sums, most)]
    if not sums:
        return range(0)
    spaced = range(sums[0], sums[-1] + 1, sums[1] - sums[0] if len(sums) > 1 else 1)
    return spaced if isinstance(sums, range) or (len(spaced) == len(sums) and tuple(spaced) == sums) else sums


def shifted(sums: Sums, by: int) -> Sums:
    if isinstance(sums, range):
        return range(sums.start + by, sums.stop + by, sums.step)
    return tuple(value + by for value in sums)


def common(first: Sums, second: Sums) -> Sums:
    """Return the sums that are in both.

    >>> list(common(range(1, 40, 4), range(3, 30, 6)))
    [9, 21]
    """
    if not isinstance(first, range) or not isinstance(second, range):
        listed, other = (second, first) if isinstance(first, range) else (first, second)
        return tuple(filter((other if isinstance(other, range) else set(other)).__contains__, listed))
    divisor, gap = math.gcd(first.step, second.step), second.start - first.start
    if gap % divisor:
        return range(0)
    period = second.step // divisor
    return clipped(
        first[gap // divisor * pow(first.step // divisor, -1, period) % period :: period], second.start, second.stop - 1
    )


def divided(sums: Sums, divisor: int) -> Sums:
    """Return the quotients of the multiples of a divisor, which may be negative."""
    size = abs(divisor)
    sums = sums and common(sums, range(sums[0] // size * size, sums[-1] + 1, size))[:: divisor // size]
    if not isinstance(sums, range) or len(sums) < 2:
        return tuple(value // divisor for value in sums)
    return range(sums[0] // divisor, sums[-1] // divisor + 1, sums.step // divisor)
