"""Proved limits on the size of a subcode."""

import math
from collections.abc import Iterator

from codedesign.codes.bounds import delsarte_bound, johnson_bound
from codedesign.search.tuning import QUICK_DELSARTE_LENGTH, QUICK_JOHNSON_TABLE, QUICK_SPHERE_LENGTH


def upper_bounds(length: int, distance: int, weight: int | None) -> Iterator[tuple[int, str]]:
    """Yield each bound that is quick to compute, with its name. `weight` is that of every word, if they share one.

    >>> min(upper_bounds(7, 3, None))
    (16, 'the Plotkin bound')
    """
    if distance > length:
        yield 1, "the distance being greater than the length"
        return
    yield 2 ** (length - distance + 1), "the Singleton bound"
    if weight is not None and weight * (length - weight) <= QUICK_JOHNSON_TABLE:
        yield johnson_bound(length, distance, weight), "the Johnson bound"
    if weight is not None and length <= QUICK_DELSARTE_LENGTH:
        yield delsarte_bound(length, distance, weight), "the Delsarte bound"
    # A parity bit turns an odd distance into the next even one, and dropping a bit turns it back.
    length, distance = length + distance % 2, distance + distance % 2
    if 2 * distance >= length:
        yield 2 * length if 2 * distance == length else 2 * (distance // (2 * distance - length)), "the Plotkin bound"
    if length <= QUICK_SPHERE_LENGTH:
        ball = sum(math.comb(length - 1, radius) for radius in range(distance // 2))
        yield 2 ** (length - 1) // ball, "the sphere-packing bound"
