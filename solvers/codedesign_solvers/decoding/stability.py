"""The strict one-flip stable states of the network that exact constraints define.

The network's energy is the sum over constraints of (ones - k)**2. Turning point p on changes it by
2 * field - threshold[p], where field sums overlap[p, q] over the other points q that are on. A state is stable when
that change is negative for every point that is on, and positive for every point that is off.

A state is an integer whose highest bit is point 0. The last six points are not branched on: a 64-bit mask holds one
lane for each of their settings.
"""

import numpy as np

from codedesign_solvers.core import Budget, pack, progress, sort_words, unpack
from codedesign_solvers.decoding.tuning import STABILITY_STATES_A_SLICE, STABILITY_STEPS_A_SLICE
from codedesign_solvers.kernels import kernel, popcount, trailing_zeros

_LANE_POINTS = 6


def networks(incidence: np.ndarray, ones: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the overlaps and thresholds of one incidence matrix, or of several, whose row c asks for `ones[c]`."""
    rows = incidence.astype(np.float32)  # exact up to 2**24
    overlap = (rows.mT @ rows).astype(np.int64)
    diagonal = np.arange(rows.shape[-1])
    overlap[..., diagonal, diagonal] = 0
    return overlap, ((2 * ones - 1).astype(np.float32) @ rows).astype(np.int64)


def stable_words(overlap: np.ndarray, threshold: np.ndarray, budget: Budget) -> np.ndarray:
    """Return the stable states, packed and sorted. Each spends one of the budget's `states`."""
    length = len(threshold)
    order = _tightest_first(overlap)
    overlap, threshold = np.ascontiguousarray(overlap[np.ix_(order, order)]), threshold[order]
    found = np.empty(STABILITY_STATES_A_SLICE, np.uint64)
    slices, state = [], 0
    with progress("Searching for stable states", 2**length) as advance:
        while state < 2**length:
            count, reached = _search(overlap, threshold, state, STABILITY_STEPS_A_SLICE, found)
            slices.append(found[:count, None] << np.uint64(64 - length))
            advance(reached - state)
            budget.spend("states", count)
            state = reached
    positions = np.argsort(order)
    return sort_words(np.concatenate([pack(unpack(states, length).take(positions, axis=1)) for states in slices]))


def _tightest_first(overlap: np.ndarray) -> np.ndarray:
    """Order the points so that each has the largest share of its field settled by those before it."""
    order: list[int] = []
    for _ in overlap:
        settled = (overlap[order].sum(axis=0) + 1) / (overlap.sum(axis=0) + 1)
        settled[order] = -1
        order.append(int(settled.argmax()))
    return np.array(order)


def sizes_and_distances(overlaps: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """Return for each of several small networks its number of stable states, and their least distance or 0."""
    found = np.empty(2 ** thresholds.shape[1] // 2 + 128, np.uint64)  # no two stable states are neighbours
    return _survey(overlaps, thresholds, found)


@kernel
def _lane_tables(overlap: np.ndarray, threshold: np.ndarray, branched: int) -> np.ndarray:
    """Return the lanes in which a point is stable, by [its value, the point, the field from the branched points].

    Every lane is stable from some field upwards when the point is off, and up to some field when it is on.
    """
    length = len(threshold)
    fields = 1
    for point in range(length):
        fields = max(fields, overlap[point, :branched].sum() + 1)
    tables = np.zeros((2, length, fields), np.uint64)
    lane_field = np.zeros(1 << (length - branched), np.int64)
    for point in range(length):
        for lane in range(len(lane_field)):
            if lane:
                last_on = length - 1 - trailing_zeros(np.uint64(lane))
                lane_field[lane] = lane_field[lane & (lane - 1)] + overlap[point, last_on]
            is_on = lane >> (length - 1 - point) & 1
            least_if_off = (threshold[point] >> 1) + 1 - lane_field[lane]
            most_if_on = ((threshold[point] - 1) >> 1) - lane_field[lane]
            if not is_on and least_if_off < fields:
                tables[0, point, max(least_if_off, 0)] |= np.uint64(1) << np.uint64(lane)
            if (is_on or point < branched) and most_if_on >= 0:
                tables[1, point, min(most_if_on, fields - 1)] |= np.uint64(1) << np.uint64(lane)
        for field in range(1, fields):
            tables[0, point, field] |= tables[0, point, field - 1]
            tables[1, point, fields - 1 - field] |= tables[1, point, fields - field]
    return tables


@kernel
def _search(overlap: np.ndarray, threshold: np.ndarray, state: int, steps: int, found: np.ndarray) -> tuple[int, int]:
    """Find stable states from `state` on, until `steps` or `found` run out. Return their number and where to go on.

    After `depth` points are set, a point's final field lies between `least` and `most`. A point that is on does best
    at the least and one that is off at the most, so a lane that fails even there holds no stable state. If every
    constraint asks for half its points, complements of stable states are stable, and are found with them.
    With up to 40 points and 2,048 constraints a state fits an int64, and a field is below 2¹⁷.
    """
    length = len(threshold)
    branched = max(1, length - _LANE_POINTS)
    tables = _lane_tables(overlap, threshold, branched)
    least = np.zeros((branched + 1, length), np.uint32)
    most = np.zeros((branched + 1, length), np.uint32)
    symmetric = True
    for point in range(length):
        most[0, point] = overlap[point, :branched].sum()
        symmetric &= overlap[point].sum() == threshold[point]
    end = 1 << length
    count = depth = 0
    while state < end and steps > 0 and count + 128 <= len(found):
        steps -= 1
        is_on = state >> (length - 1 - depth) & 1
        for point in range(length):
            least[depth + 1, point] = least[depth, point] + is_on * overlap[depth, point]
            most[depth + 1, point] = most[depth, point] - (1 - is_on) * overlap[depth, point]
        lanes = ~np.uint64(0)
        for point in range(depth + 1):
            value = state >> (length - 1 - point) & 1
            lanes &= tables[value, point, least[depth + 1, point] if value else most[depth + 1, point]]
        if lanes:
            for point in range(branched, length):
                lanes &= tables[0, point, most[depth + 1, point]] | tables[1, point, least[depth + 1, point]]
        if lanes and depth + 1 < branched:
            depth += 1
            continue
        while lanes:
            found[count] = state + trailing_zeros(lanes)
            found[count + 1] = end - 1 - state - trailing_zeros(lanes)
            count += 1 + symmetric
            lanes &= lanes - np.uint64(1)
        state += 1 << (length - 1 - depth)
        if symmetric and 2 * state == end:
            state = end
        depth = length - 1 - trailing_zeros(np.uint64(state))
    return count, state


@kernel
def _survey(overlaps: np.ndarray, thresholds: np.ndarray, found: np.ndarray) -> np.ndarray:
    """No two stable states are neighbours, so the scan of pairs stops at distance 2."""
    results = np.zeros((len(overlaps), 2), np.int64)
    for network in range(len(overlaps)):
        length = thresholds.shape[1]
        count, _ = _search(overlaps[network], thresholds[network], np.int64(0), 2 << length, found)
        distance = length if count > 1 else 0
        for later in range(count):
            for earlier in range(later):
                distance = min(distance, popcount(found[later] ^ found[earlier]))
            if distance == 2:
                break
        results[network, 0], results[network, 1] = count, distance
    return results
