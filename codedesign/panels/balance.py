"""Even use of the bits: local search on the sum of the squares of their loads."""

import numpy as np

from codedesign.panels import tuning
from codedesign_solvers.core import Budget


def even_choice(
    words: np.ndarray, count: int, distance: int, random: np.random.Generator, budget: Budget
) -> np.ndarray:
    """Return `count` words at this distance, most of them from `words`, that have about as many ones at each bit."""
    chosen = assigned(words, np.ones(count), random, budget)[:count]
    _move_ones(chosen, distance, random, budget)
    return chosen


def assigned(words: np.ndarray, amounts: np.ndarray, random: np.random.Generator, budget: Budget) -> np.ndarray:
    """Return the words, which have one weight, in an order that evens out `amounts @ words`. The rest count for 0."""
    words, amounts = random.permutation(words), np.append(amounts, np.zeros(len(words) - len(amounts)))
    ones, loads = np.nonzero(words)[1].reshape(len(words), -1), amounts @ words
    least = amounts.min(where=amounts > 0, initial=np.inf) if len(set(amounts) - {0}) == 1 else 0
    enough, idle = max(1.5 * least, tuning.EVEN_ENOUGH * loads.mean()), 0
    firsts = random.choice(len(words), tuning.MOST_EXCHANGES, p=np.sqrt(amounts) / np.sqrt(amounts).sum())
    for first in firsts if np.ptp(amounts) else ():
        if np.ptp(loads) <= enough or (idle := idle + 1) > tuning.PATIENCE:
            break
        budget.check()
        few = len(words) <= tuning.PARTNERS
        others = np.arange(len(words)) if few else random.integers(len(words), size=tuning.PARTNERS)
        gaps, theirs = amounts[first] - amounts[others], ones[others]
        unshared = ones.shape[1] - words[first][theirs].sum(axis=1)
        changes = np.where(
            gaps, gaps * (loads[theirs].sum(axis=1) - loads[ones[first]].sum() + gaps * unshared), np.inf
        )
        if changes[best := changes.argmin()] <= 0:  # an exchange that gains nothing may open the way for another
            pair, idle = [first, others[best]], idle * (changes[best] == 0)
            loads[theirs[best]] += gaps[best]
            loads[ones[first]] -= gaps[best]
            words[pair], ones[pair] = words[pair[::-1]], ones[pair[::-1]]
    return words


def _move_ones(words: np.ndarray, distance: int, random: np.random.Generator, budget: Budget) -> None:
    """Move single ones from busier bits to idler ones, wherever that keeps the distance."""
    counts, failures = words.sum(axis=0, dtype=np.int64), 0
    most_shared = int(words[0].sum()) - (distance + 1) // 2
    while np.ptp(counts) > 1 and (failures := failures + 1) < tuning.FAILED_MOVES:
        budget.check()
        busy = random.choice(np.flatnonzero(counts > counts.min() + 1))
        idle = random.choice(np.flatnonzero(counts < counts[busy] - 1))
        rows = random.permutation(np.flatnonzero(words[:, busy] > words[:, idle]))[: tuning.MOVED_WORDS]
        moved = words[rows].astype(np.float32)
        moved[:, busy], moved[:, idle] = 0, 1
        shared = moved @ words[words[:, idle] == 1].T.astype(np.float32)  # it comes no nearer to any other word
        if len(free := np.flatnonzero(shared.max(axis=1, initial=0) <= most_shared)):
            words[rows[free[0]]], failures = moved[free[0]], 0
            counts[[busy, idle]] += -1, 1
