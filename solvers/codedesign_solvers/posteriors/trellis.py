"""Posteriors by one backward and one forward pass over a layered graph (Bahl, Cocke, Jelinek and Raviv)."""

from collections.abc import Sequence

import numpy as np

from codedesign_solvers.core import UNLIMITED, System, TooLarge, unpack
from codedesign_solvers.estimation import counters_of
from codedesign_solvers.kernels import inline, kernel
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.lanes import BitSums, log_sum


class Trellis(BitSums):
    """The `tables` and `order` of a `LayeredGraph`, with the states of all layers numbered through.

    Layer t starts at `starts[t]` with its dead state. Words run from state 1 to the very last one.
    """

    def __init__(self, tables: Sequence[np.ndarray], order: np.ndarray) -> None:
        self.length, self.order = len(order), np.asarray(order, np.int64)
        self.starts = np.cumsum([0, *map(len, tables)])
        self.states = int(self.starts[-1]) + 2
        self.children = np.concatenate([t + at for t, at in zip(tables, self.starts[1:], strict=True)]).astype(
            np.uint32
        )

    @classmethod
    def of_words(cls, packed: np.ndarray, length: int) -> "Trellis":
        """Merge the sorted, distinct words' prefixes, and from the end those that have the same continuations."""
        bits = unpack(packed, length)
        first_change = np.append(-1, (bits[1:] != bits[:-1]).argmax(axis=1))
        tables, states, total = [], np.ones(len(bits), np.int64), 0
        for point in reversed(range(length)):
            UNLIMITED.check()
            leaders = np.flatnonzero(first_change <= point)  # the first word of each prefix that ends with this point
            parents = np.cumsum(first_change[leaders] < point) - 1
            pairs = np.zeros((parents[-1] + 1, 2), np.int32)
            pairs[parents, bits[leaders, point]] = states
            distinct, states = np.unique(pairs.view(np.int64).ravel(), return_inverse=True)
            tables.append(np.append(0, distinct).view(np.int32).reshape(-1, 2))
            states += 1
            if (total := total + len(distinct)) > tuning.MAX_STATES:
                raise TooLarge(f"it needs more than {tuning.MAX_STATES:,} states")
        return cls(tables[::-1], np.arange(length))

    @classmethod
    def of_constraint(cls, alone: System) -> "Trellis":
        """Return the counting table of one constraint on all the points. Heavy weights are rounded, loosening it."""
        counters = counters_of(alone)
        (width,), (modulus,) = counters.widths, counters.moduli
        moved = np.minimum((np.arange(width) + counters.steps[:, None]) % modulus, width - 1)
        moved[:, -1] = width - 1
        reached = np.zeros((alone.length + 1, width), bool)
        reached[0, 0] = True
        for seen in range(alone.length):
            reached[seen + 1] = reached[seen]
            reached[seen + 1, moved[seen, reached[seen]]] = True
        tables, numbers = [], np.isin(np.arange(width), counters.accepted.items).astype(np.int64)
        for seen in reversed(range(alone.length)):
            table = np.stack([numbers, numbers[moved[seen]]], axis=1)
            live = reached[seen] & table.any(axis=1)
            tables.append(np.vstack([[0, 0], table[live]]))
            numbers = live * np.cumsum(live)
        if not numbers[0]:
            raise TooLarge("a constraint allows no word")
        return cls(tables[::-1], np.arange(alone.length))

    def _totals(self, factors: np.ndarray, logs: bool) -> np.ndarray:
        totals = np.empty(factors.shape)
        _both_passes(self.starts, self.children, self.order, factors, logs, totals)
        return totals


@inline
def backward_pass(
    starts: np.ndarray, children: np.ndarray, order: np.ndarray, factors: np.ndarray, logs: bool, after: np.ndarray
) -> None:
    """Set `after[state]` to the sum of the products along the paths from there to the end."""
    after[-2], after[-1] = (-np.inf, 0.0) if logs else (0.0, 1.0)
    for layer in range(len(order) - 1, -1, -1):
        of_zero, of_one = factors[order[layer], 0], factors[order[layer], 1]
        for state in range(np.uint64(starts[layer]), np.uint64(starts[layer + 1])):
            zero, one = children[state, 0], children[state, 1]
            if logs:
                for lane in range(len(of_one)):
                    after[state, lane] = log_sum(after[zero, lane] + of_zero[lane], after[one, lane] + of_one[lane])
            else:
                for lane in range(len(of_one)):
                    after[state, lane] = after[zero, lane] * of_zero[lane] + after[one, lane] * of_one[lane]


@kernel
def _both_passes(
    starts: np.ndarray, children: np.ndarray, order: np.ndarray, factors: np.ndarray, logs: bool, totals: np.ndarray
) -> None:
    """Going forward, `before` holds the sums over the paths to each state of one layer, and `ahead` of the next.

    Every word takes exactly one edge of a layer, so the edges of each bit add up to that bit's total. There are at most
    `MAX_STATES` states, which fit a uint32.
    """
    lanes, nothing, widest = factors.shape[3], -np.inf if logs else 0.0, 2
    for layer in range(len(order)):
        widest = max(widest, starts[layer + 1] - starts[layer])
    after, before, ahead = np.empty((starts[-1] + 2, lanes)), np.empty((widest, lanes)), np.empty((widest, lanes))
    for group in range(len(factors)):
        backward_pass(starts, children, order, factors[group], logs, after)
        before[1] = 0.0 if logs else 1.0
        for layer in range(len(order)):
            first, end = starts[layer], starts[layer + 1]
            ahead[: starts[layer + 2] - end if layer + 1 < len(order) else 2] = nothing
            for bit in range(2):
                factor, total = factors[group, order[layer], bit], totals[group, order[layer], bit]
                total[:] = nothing
                for state in range(np.uint64(1), np.uint64(end - first)):
                    child = children[np.uint64(first) + state, bit]
                    place = np.uint64(child - end)
                    if not place:
                        continue
                    if logs:
                        for lane in range(lanes):
                            path = before[state, lane] + factor[lane]
                            ahead[place, lane] = log_sum(ahead[place, lane], path)
                            total[lane] = log_sum(total[lane], path + after[child, lane])
                    else:
                        for lane in range(lanes):
                            path = before[state, lane] * factor[lane]
                            ahead[place, lane] += path
                            total[lane] += path * after[child, lane]
            before, ahead = ahead, before
