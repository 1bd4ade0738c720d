"""Posteriors by a sum over a list of words, a byte at a time."""

import numpy as np

from codedesign_solvers.core import distinct_words, unpack
from codedesign_solvers.kernels import kernel
from codedesign_solvers.posteriors import tuning
from codedesign_solvers.posteriors.lanes import BitSums, log_sum


class WordSums(BitSums):
    """Packed words, at least one. A word that is listed twice counts once."""

    def __init__(self, packed: np.ndarray, length: int) -> None:
        self.packed, self.length = distinct_words(packed), length
        octets = self.packed.astype(">u8").view(np.uint8)[:, : -(-length // 8)]
        # The distinct bytes of each place are numbered through, as rows of the kernel's tables.
        used = np.array([np.bincount(column, minlength=256) > 0 for column in octets.T])
        self._places, values = np.nonzero(used)
        self._bits = unpack(values.astype(np.uint64)[:, None] << np.uint64(56), 8)
        numbers = (used.cumsum() - 1).astype(np.uint32).reshape(used.shape)
        self._words = np.ascontiguousarray(numbers[np.arange(len(used)), octets])
        self.states = 8 * len(values) + int(tuning.STATES_A_BYTE * octets.size)

    def _totals(self, factors: np.ndarray, logs: bool) -> np.ndarray:
        totals = np.empty(factors.shape)
        _sum_words(self._words, self._places.copy(), self._bits, factors, logs, totals)
        return totals


@kernel
def _sum_words(
    words: np.ndarray, places: np.ndarray, bits: np.ndarray, factors: np.ndarray, logs: bool, totals: np.ndarray
) -> None:
    """A word's product is that of its bytes' `products`. It goes into the `sums` of those bytes, and they into the
    totals of their bits. Rows number at most 32 a point, in a uint32.
    """
    length, lanes = factors.shape[1], factors.shape[3]
    nothing, unit = (-np.inf, 0.0) if logs else (0.0, 1.0)
    products, sums, product = np.empty((len(places), lanes)), np.empty((len(places), lanes)), np.empty(lanes)
    for group in range(len(factors)):
        products[:], sums[:], totals[group] = unit, nothing, nothing
        for row in range(len(places)):
            for point in range(8 * places[row], min(8 * places[row] + 8, length)):
                factor = factors[group, point, bits[row, point % 8]]
                for lane in range(lanes):
                    held = products[row, lane]
                    products[row, lane] = held + factor[lane] if logs else held * factor[lane]
        for word in range(len(words)):
            for lane in range(lanes):
                product[lane] = products[words[word, 0], lane]
            for place in range(1, words.shape[1]):
                row = words[word, place]
                for lane in range(lanes):
                    held = product[lane]
                    product[lane] = held + products[row, lane] if logs else held * products[row, lane]
            for place in range(words.shape[1]):
                row = words[word, place]
                if logs:
                    for lane in range(lanes):
                        sums[row, lane] = log_sum(sums[row, lane], product[lane])
                else:
                    for lane in range(lanes):
                        sums[row, lane] += product[lane]
        for row in range(len(places)):
            for point in range(8 * places[row], min(8 * places[row] + 8, length)):
                total = totals[group, point, bits[row, point % 8]]
                if logs:
                    for lane in range(lanes):
                        total[lane] = log_sum(total[lane], sums[row, lane])
                else:
                    for lane in range(lanes):
                        total[lane] += sums[row, lane]
