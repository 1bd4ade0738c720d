"""The lightest sum of a given number of rows of a matrix over GF(2), in parts."""

import itertools
import math
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import numpy as np

from codedesign_solvers.core import Budget, fingerprint
from codedesign_solvers.distance import tuning
from codedesign_solvers.distance.problem import Problem, serially
from codedesign_solvers.kernels import kernel, popcount

Choices = tuple[tuple[int, ...], int]
"""The sets of rows that begin with these rows, and go on from this one."""


def lightest_sums(
    problem: Problem, redundancy: np.ndarray, count: int, budget: Budget
) -> Iterator[tuple[float, int, list[int]]]:
    """For each part of the sums of `count` rows, yield its time, its least weight and the rows that give it.

    Each row has a one of its own besides its packed `redundancy`.
    """
    long = math.comb(len(redundancy), count) * redundancy.shape[1] > tuning.WORTH_WORKERS * tuning.SUMS_A_MILLISECOND
    spread, most = (problem.spread, tuning.SUMS_A_PART) if long else (serially, tuning.SUMS_A_SLICE)
    task = f"sums of {count} rows of {fingerprint(redundancy.tobytes())[:16]}"
    parts, work = _split(((), 0), redundancy.shape, count, most), partial(_search_part, redundancy, count, budget)
    while batch := list(itertools.islice(parts, tuning.CASES_A_BATCH)):
        with closing(spread(task, work, batch)) as results:
            yield from ((share * cost, weight, rows) for share, (cost, weight, rows) in results)


def _split(choices: Choices, shape: tuple[int, ...], count: int, most: int) -> Iterator[Choices]:
    """Split sets of `count` rows into parts whose sums have at most `most` limbs."""
    (taken, start), (rows, limbs) = choices, shape
    while count - len(taken) > 1 and math.comb(rows - start, count - len(taken)) * limbs > most:
        yield from _split(((*taken, start), start + 1), shape, count, most)
        start += 1
    if rows - start >= count - len(taken):
        yield taken, start


def _search_part(redundancy: np.ndarray, count: int, budget: Budget, part: Choices) -> tuple[float, int, list[int]]:
    rows, best, cost = len(redundancy), (math.inf, list[int]()), 0.0
    tails = np.arange(rows)[:, None]  # all sets of a few rows, in order
    for size in range(2, count // 2 + 1):
        if math.comb(rows, size) * redundancy.shape[1] > tuning.TABULATED_LIMBS:
            break
        shorter, last = np.nonzero(tails[:, -1:] < np.arange(rows))
        tails = np.column_stack([tails[shorter], last])
    for taken, start in _split(part, redundancy.shape, count, tuning.SUMS_A_SLICE):
        budget.check()
        tail = tails if tails.shape[1] <= count - len(taken) else np.arange(rows)[:, None]
        table = np.bitwise_xor.reduce(redundancy[tail.T]).T.copy()
        head = np.array([*taken, *range(start, start + count - len(taken) - tail.shape[1])], np.int64)
        table_starts = np.searchsorted(tail[:, 0], np.maximum(np.arange(rows + 1), start))
        weight, column = _scan_sums(redundancy, table, table_starts, head, len(taken), rows - tail.shape[1])
        best = min(best, (count + weight, [*head.tolist(), *tail[column].tolist()]))
        cost += 0.1 + math.comb(rows - start, count - len(taken)) * len(table) / tuning.SUMS_A_MILLISECOND
    return cost, int(best[0]), best[1]


@kernel
def _scan_sums(
    rows: np.ndarray, table: np.ndarray, table_starts: np.ndarray, head: np.ndarray, fixed: int, end: int
) -> tuple[int, int]:
    """Return the least weight of the rows `head` plus a column of `table`, and that column; leave its rows in `head`.

    The entries of `head` after the first `fixed` run through all rising choices below `end`. A column is a sum of
    later rows: those that begin at row r or after come from `table_starts[r]` on. Weights are at most the length.
    """
    chosen, weights = head.copy(), np.empty(table.shape[1], np.int64)
    sums = np.zeros((len(head) + 1, len(table)), np.uint64)
    least, best_column, changed = 2**62, 0, 0
    while True:
        for level in range(changed, len(chosen)):
            for limb in range(len(table)):
                sums[level + 1, limb] = sums[level, limb] ^ rows[chosen[level], limb]
        start = table_starts[chosen[-1] + 1 if len(chosen) else 0]
        width, lightest = table.shape[1] - start, least
        for index in range(width):
            weights[index] = 0
        for limb in range(len(table)):
            own, others = sums[-1, limb], table[limb, start:]
            for index in range(width):
                weights[index] += popcount(own ^ others[index])
        for index in range(width):
            lightest = min(lightest, weights[index])
        if lightest < least:
            least, best_column = lightest, start
            while weights[best_column - start] != least:
                best_column += 1
            for level in range(len(chosen)):
                head[level] = chosen[level]
        changed = len(chosen) - 1
        while changed >= fixed and chosen[changed] == end - len(chosen) + changed:
            changed -= 1
        if changed < fixed:
            return least, best_column
        chosen[changed] += 1
        for level in range(changed + 1, len(chosen)):
            chosen[level] = chosen[level - 1] + 1
