"""Local search with weights on the constraints. It finds good words early and proves nothing."""

from typing import NamedTuple

import numpy as np

from codedesign_solvers.core import Budget, Work
from codedesign_solvers.kernels import helper, lean_kernel, new_stream, next_allowed, random_below
from codedesign_solvers.optimum import tuning
from codedesign_solvers.optimum.problem import Problem
from codedesign_solvers.optimum.propagation import Node, points_of
from codedesign_solvers.optimum.tuning import CANDIDATES_A_MOVE, TABU_MOVES

_COUNTS = np.dtype([(name, np.int64) for name in ("moves", "broken", "total", "work")])


class _Walk(NamedTuple):
    signs: np.ndarray
    """1 where the word has 0, and -1 where it has 1: what a flip multiplies a weight by."""
    sums: np.ndarray
    penalties: np.ndarray
    """What each constraint charges for being off by its largest weight."""
    scores: np.ndarray
    """The penalty that flipping each point would save."""
    frozen_until: np.ndarray
    broken: np.ndarray
    places: np.ndarray
    """The broken constraints, and each constraint's place among them or -1."""
    stream: np.ndarray
    counts: np.ndarray


def by_local_search(problem: Problem, budget: Budget) -> Work:
    """Start from the word that loses most, which meets the constraints of any packing or covering."""
    length, rows = problem.system.length, len(problem.system.rows)
    walk = _Walk(
        np.where(problem.gains < 0, -1, 1), np.zeros(rows, np.int64), np.ones(rows), np.zeros(length),
        np.zeros(length, np.int64), np.zeros(rows, np.int64), np.full(rows, -1), new_stream(np.random.default_rng(0)),
        np.zeros(1, _COUNTS),
    )  # fmt: skip
    walk.counts["total"] = problem.gains[problem.gains < 0].sum()
    word, typical = np.empty(length, np.uint8), max(1.0, float(np.abs(problem.gains).mean()))
    work = int(tuning.SLICE_MILLISECONDS * tuning.LOCAL_WORK_A_MILLISECOND)
    while True:
        if _walk(problem.root, walk, problem.gains, typical, problem.wanted, problem.bound, work, word):
            problem.offer(word)
        yield walk.counts["work"][0] / tuning.LOCAL_WORK_A_MILLISECOND


@lean_kernel
def _walk(
    node: Node, walk: _Walk, gains: np.ndarray, typical: float, wanted: int, bound: int, work: int, word: np.ndarray
) -> bool:
    """Flip points for a slice, and say whether `word` now holds a solution whose total is at least `wanted`.

    While the total is short, the flip that gains at the least penalty is made. Otherwise the broken constraints charge
    more, and a point of a random one is flipped. Only the scores are in floating point: sums are exact,
    and at most 2⁶⁰ in size.
    """
    counts, found = walk.counts[0], False
    counts.work = 0
    for row in range(0 if counts.moves else len(walk.sums)):
        for slot in range(node.rows.starts[row], node.rows.starts[row + 1]):
            walk.sums[row] += node.rows.weights[slot] * (walk.signs[node.rows.indices[slot]] < 0)
        _credit(node, walk, row, 1.0)
        _file(node, walk, row)
    while counts.work < work and wanted <= bound:
        counts.moves += 1
        if counts.total >= wanted and not counts.broken:
            for point in range(len(word)):
                word[point] = walk.signs[point] < 0
            wanted, found, counts.work = counts.total + 1, True, counts.work + len(word) // 8
            continue
        row = -1 if counts.total < wanted else walk.broken[random_below(walk.stream, counts.broken)]
        for place in range(counts.broken if row >= 0 and counts.broken < CANDIDATES_A_MOVE else 0):
            walk.penalties[walk.broken[place]] += 1
            _credit(node, walk, walk.broken[place], 1.0)
        point = _best_flip(node, walk, gains, typical, row)
        if point >= 0:
            _flip(node, walk, gains, point)
    return found


@helper
def _best_flip(node: Node, walk: _Walk, gains: np.ndarray, typical: float, row: int) -> int:
    """Return the best flip that helps a constraint, or the total if that is -1. The oldest wins a tie."""
    first, size = points_of(node, row)
    counts, place, chosen, best = walk.counts[0], random_below(walk.stream, size), -1, -np.inf
    seen = compared = 0
    while seen < size and compared < CANDIDATES_A_MOVE:
        seen += 1
        place = place + 1 if place + 1 < size else 0
        point = node.rows.indices[first + place] if row >= 0 else place
        gain, helps = gains[point] * walk.signs[point], gains[point] * walk.signs[point] > 0
        if row >= 0:
            moved = walk.sums[row] + node.rows.weights[first + place] * walk.signs[point]
            helps = _excess(node, row, moved) < _excess(node, row, walk.sums[row]) or node.allowed.step[row] != 1
        if helps and walk.frozen_until[point] < counts.moves:
            compared += 1
            price = abs(gain) / typical if gain < 0 or row < 0 else 1.0
            score = walk.scores[point] / price if (walk.scores[point] > 0) == (row >= 0) else walk.scores[point] * price
            if score > best or (score == best and walk.frozen_until[point] < walk.frozen_until[chosen]):
                chosen, best = point, score
    counts.work += 30 + seen + 2 * compared
    return chosen


@helper
def _flip(node: Node, walk: _Walk, gains: np.ndarray, point: int) -> None:
    counts, slots = walk.counts[0], range(node.columns.starts[point], node.columns.starts[point + 1])
    for slot in slots:
        row = np.int64(node.columns.indices[slot])
        _credit(node, walk, row, -walk.penalties[row])
        walk.sums[row] += node.columns.weights[slot] * walk.signs[point]
    counts.total += gains[point] * walk.signs[point]
    walk.signs[point], walk.frozen_until[point] = (
        -walk.signs[point],
        counts.moves + 1 + random_below(walk.stream, TABU_MOVES),
    )
    for slot in slots:
        row = np.int64(node.columns.indices[slot])
        _credit(node, walk, row, walk.penalties[row])
        _file(node, walk, row)


@helper
def _excess(node: Node, row: int, total: int) -> float:
    """Return how far a sum is from being allowed, in units of the constraint's largest weight."""
    outside = max(node.allowed.low[row] - total, total - node.allowed.high[row], 0)
    if node.allowed.step[row] != 1 and not outside:
        return 0.0 if next_allowed(node.allowed, row, total) == total else 1.0
    return outside / abs(node.rows.weights[node.rows.starts[row]])


@helper
def _credit(node: Node, walk: _Walk, row: int, penalty: float) -> None:
    """Add a constraint's part to the scores of its points. It has none if no one flip could break it."""
    total, largest = walk.sums[row], abs(node.rows.weights[node.rows.starts[row]])
    walk.counts[0].work += 5
    least, most = max(total - largest, node.least[row]), min(total + largest, node.most[row])
    if node.allowed.step[row] == 1 and node.allowed.low[row] <= least and most <= node.allowed.high[row]:
        return
    now = _excess(node, row, total)
    for slot in range(node.rows.starts[row], node.rows.starts[row + 1]):
        point = node.rows.indices[slot]
        walk.scores[point] += penalty * (now - _excess(node, row, total + node.rows.weights[slot] * walk.signs[point]))
    walk.counts[0].work += 4 * np.int64(node.rows.starts[row + 1] - node.rows.starts[row])


@helper
def _file(node: Node, walk: _Walk, row: int) -> None:
    """Put a constraint among the broken ones, or take it out."""
    counts, is_broken = walk.counts[0], _excess(node, row, walk.sums[row]) > 0
    if is_broken and walk.places[row] < 0:
        walk.broken[counts.broken], walk.places[row] = row, counts.broken
        counts.broken += 1
    elif not is_broken and walk.places[row] >= 0:
        counts.broken -= 1
        last = walk.broken[counts.broken]
        walk.broken[walk.places[row]], walk.places[last] = last, walk.places[row]
        walk.places[row] = -1
