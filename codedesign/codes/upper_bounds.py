"""The one place that says how many words can keep a distance."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from codedesign.codes.bounds import delsarte_bound, johnson_bound, known_record
from codedesign.codes.code import ConstraintCode, require_code
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput, OutOfTime
from codedesign_solvers.backends import proved_maximum
from codedesign_solvers.core import UNLIMITED, Budget, Constraint, System
from codedesign_solvers.structure import find_structure

QUICK_JOHNSON_TABLE = 2**15  # weight × (length - weight) up to which that bound is computed
QUICK_DELSARTE_LENGTH, QUICK_SPHERE_LENGTH = 64, 1024  # lengths up to which those bounds are
QUICK_HAMMING_SCHEME = 32  # symbols up to which Delsarte's bound is computed for words of any weight


class Bound(NamedTuple):
    """There are at most `size` words. The `reason` reads after "by"."""

    size: int
    reason: str


def upper_bound(
    length: int, distance: int, weight: int | None = None, *, code: ConstraintCode | str | None = None
) -> Bound:
    """Return the least bound on the number of words of a `length` at `distance` or more from each other.

    They may all have one `weight`, or lie in a `code`, which counts if it makes them q-ary words or permutations. The
    bounds in our copy of Brouwer's table are used where they are lower, and the reason then says so.

    >>> upper_bound(24, 8, 12)
    Bound(size=2576, reason='the Delsarte bound')
    >>> import codedesign as cd
    >>> upper_bound(36, 8, code=cd.hypercube_code(6, k=1))
    Bound(size=120, reason='the Deza-Frankl bound for permutations')
    """
    length, distance = integer("length", length, 1), integer("distance", distance, 1)
    weight = None if weight is None else integer("weight", weight, 0, length)
    code = None if code is None else require_code(code)
    if code is not None and code.length != length:
        raise InvalidInput(f"the code has length {code.length:,}, not {length:,}")
    found = computed_bound(length, distance, weight, code)
    return with_table(found, length, distance, weight if weight is not None or code is None else weight_of(code))


def with_table(bound: Bound, length: int, distance: int, weight: int | None, size: int = 0) -> Bound:
    """Lower a bound to the table's, unless a code of this `size` shows that our copy is wrong."""
    record = None if weight is None or not length else known_record(length, distance, weight)
    if record and record.upper and size <= record.upper < bound.size:
        return Bound(record.upper, "our copy of Brouwer's table")
    return bound


def computed_bound(
    length: int, distance: int, weight: int | None, code: ConstraintCode | None = None, budget: Budget = UNLIMITED
) -> Bound:
    """Return the least bound that is quick to prove. Searches use only this one."""
    if distance > length:
        return Bound(1, "the distance being greater than the length")
    partitions = _partitions(code, budget)
    weight = sum(row.low for row in partitions[0]) if partitions else weight
    bounds = [*_of_one_weight(length, distance, weight), *_binary(length, distance)]
    blocks = [[set(row.points) for row in rows] for rows in partitions if all(row.low == 1 for row in rows)]
    apart = (distance + 1) // 2  # two symbols differ in two bits
    if degree := next((len(rows) for rows, columns in itertools.combinations(blocks, 2) if _is_grid(rows, columns)), 0):
        bounds += _of_permutations(degree, apart)
    for alphabets in {tuple(sorted(map(len, rows))) for rows in blocks}:
        bounds += [Bound(size, f"{name} for q-ary codes") for size, name in _of_symbols(alphabets, apart)]
    return min(bounds, key=lambda bound: bound.size)


def weight_of(code: ConstraintCode, budget: Budget = UNLIMITED) -> int | None:
    """Return the weight of every word, if exact constraints that partition the points show it."""
    return next((sum(row.low for row in rows) for rows in _partitions(code, budget)), None)


def _partitions(code: ConstraintCode | None, budget: Budget) -> list[list[Constraint]]:
    with contextlib.suppress(OutOfTime):
        if code is not None:
            plain = System(code.length, tuple(row for row in code.constraints if isinstance(row, Constraint)))
            found = find_structure(plain, budget)
            partitions = [[found.system.constraints[index] for index in rows] for rows in found.partitions]
            return [rows for rows in partitions if all(0 <= row.low <= len(row.points) for row in rows)]
    return []


def _is_grid(rows: list[set[int]], columns: list[set[int]]) -> bool:
    return len(rows) == len(columns) and all(len(row & column) == 1 for row in rows for column in columns)


def _of_one_weight(length: int, distance: int, weight: int | None) -> Iterator[Bound]:
    if weight is not None and weight * (length - weight) <= QUICK_JOHNSON_TABLE:
        yield Bound(johnson_bound(length, distance, weight), "the Johnson bound")
    if weight is not None and length <= QUICK_DELSARTE_LENGTH:
        yield Bound(delsarte_bound(length, distance, weight), "the Delsarte bound")


def _binary(length: int, distance: int) -> Iterator[Bound]:
    """A parity bit turns an odd distance into the next even one, and dropping a bit turns it back."""
    yield Bound(2 ** (length - distance + 1), "the Singleton bound")
    length, distance = length + distance % 2, distance + distance % 2
    if 2 * distance >= length:
        size = 2 * length if 2 * distance == length else 2 * (distance // (2 * distance - length))
        yield Bound(size, "the Plotkin bound")
    if length <= QUICK_SPHERE_LENGTH:
        ball = sum(math.comb(length - 1, radius) for radius in range(distance // 2))
        yield Bound(2 ** (length - 1) // ball, "the sphere-packing bound")


def _of_symbols(alphabets: tuple[int, ...], distance: int) -> Iterator[Bound]:
    """Bound words whose places have alphabets of these rising sizes. Smaller ones are parts of the largest."""
    places, q = len(alphabets), alphabets[-1]
    yield Bound(math.prod(alphabets[: max(places - distance + 1, 0)]), "the Singleton bound")
    if distance > places or places > QUICK_SPHERE_LENGTH:
        return
    for kept in range(distance, places + 1):  # fixing a symbol keeps one word in q
        if (slack := q * distance - (q - 1) * kept) > 0:
            yield Bound(q ** (places - kept) * (q * distance // slack), "the Plotkin bound")
    ball = sum(math.comb(places, radius) * (q - 1) ** radius for radius in range((distance + 1) // 2))
    yield Bound(q**places // ball, "the sphere-packing bound")
    if places <= QUICK_HAMMING_SCHEME and q > 1:
        steps = range(distance, places + 1)
        rows = [[-krawtchouk(places, q, step, space) for step in steps] for space in range(1, places + 1)]
        valencies = [krawtchouk(places, q, step, 0) for step in steps]
        yield Bound(1 + math.floor(proved_maximum(valencies, rows)), "the Delsarte bound")


def krawtchouk(places: int, q: int, step: int, space: int) -> int:
    terms = range(min(step, space) + 1)
    return sum(
        (-1) ** j * (q - 1) ** (step - j) * math.comb(space, j) * math.comb(places - space, step - j) for j in terms
    )


def _of_permutations(degree: int, distance: int) -> Iterator[Bound]:
    """Two permutations differ in two places or more."""
    total = math.factorial(degree)
    yield Bound(max(total // math.factorial(max(distance, 2) - 1), 1), "the Deza-Frankl bound for permutations")
    ball, derangements = 1, 1
    for moved in range(1, min((distance + 1) // 2, degree + 1)):
        derangements = moved * derangements + (-1) ** moved
        ball += math.comb(degree, moved) * derangements
    yield Bound(total // ball, "the sphere-packing bound for permutations")
