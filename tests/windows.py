"""Sliding windows by plain numpy, to check the guided encoder against."""

import itertools

import numpy as np


def window_sums(bits, window):
    totals = np.append(0, np.cumsum(bits, dtype=np.int64))
    return totals[window:] - totals[:-window]


def capacity(window, low, high):
    """Return log2 of the transfer matrix's largest eigenvalue, by power iteration on the last `window` - 1 bits."""
    counts = range(max(low - 1, 0), high + 1)
    states = [sum(1 << at for at in ones) for k in counts for ones in itertools.combinations(range(window - 1), k)]
    index, mask = {state: at for at, state in enumerate(states)}, (1 << window - 1) - 1
    zero, one = (
        np.array(
            [index[(2 * state + bit) & mask] if low <= state.bit_count() + bit <= high else -1 for state in states]
        )
        for bit in (0, 1)
    )
    ways, growth = np.append(np.ones(len(states)), 0), []
    for _ in range(40 * window):
        ways[:-1] = ways[zero] + ways[one]
        growth.append(np.log2(total := ways.sum()))
        ways /= total
    return float(np.mean(growth[-20 * window :]))
