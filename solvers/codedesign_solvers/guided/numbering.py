"""A fixed number of bits a word, from a guide whose words differ a little in probability.

A counter and the message, scrambled by that counter's key, are read as a binary fraction, which steers the guide. The
try fits if the fraction is the last of its length in the word's interval, for then the word gives it back.
"""

import hashlib
import math
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from codedesign_solvers.core import Budget, TooLarge
from codedesign_solvers.errors import Unencodable
from codedesign_solvers.guided.coder import Guide, blank_digits, last_points

VERSION = 1
FAILURE_BITS = 64
"""All tries of a message fail with a probability below 2 to the minus this."""
HELD_BACK = 8
"""How many words of a stream may still be replaced, if they lead to an end that the next message cannot follow."""
_CELLS_A_CALL = 2**18
_NOTHING = np.empty((1, 0), np.uint8)


def _noise(label: str, size: int) -> np.ndarray:
    return np.frombuffer(hashlib.shake_128(f"codedesign guided {VERSION} {label}".encode()).digest(size), np.uint8)


def trial(guide: Guide, number: int, before: np.ndarray = _NOTHING) -> tuple[int, np.ndarray]:
    """Return the whole bits of information in a word that is steered by noise, or 0 at a dead end, and the word."""
    digits, words = blank_digits(1, guide.length), np.zeros((1, guide.length), np.uint8)
    digits[0, : guide.length // 4 + 8] = _noise(f"trial {number}", guide.length // 4 + 8)
    width, _, position = guide.walk(before, words, digits, True)[0].tolist()
    return width and 8 * position - (width - 1).bit_length(), words


class GuidedNumbering:
    """Messages of `bits` bits to words and back. Rows are uint8, one bit each."""

    def __init__(self, guide: Guide, budget: Budget) -> None:
        self.guide, before, carried = guide, _NOTHING, []
        for number in range(min(2**22 // guide.length, 128)):
            budget.check()
            information, word = trial(guide, number, before)
            carried.append(information - 4 * bool(guide.memory))
            before = self._ends(word)
        self.bits, self.counter_bits = _sizes(sorted(carried))
        self._keys: dict[int, np.ndarray] = {}

    def encode(self, messages: np.ndarray) -> np.ndarray:
        """Return the word of the first try that fits each message."""
        if self.guide.memory:
            return np.array(list(self.chain(messages)), np.uint8).reshape(len(messages), self.guide.length)
        words = np.empty((len(messages), self.guide.length), np.uint8)
        for rows in self._batches(len(messages)):
            for counter in range(1 << self.counter_bits):
                words[rows], fits = self._try(messages[rows], counter)
                if not len(rows := rows[~fits]):
                    break
            else:
                raise Unencodable(f"no word was found for the message in row {rows[0]}; change any bit of it")
        return words

    def chain(self, messages: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """Yield a stream's words: a depth-first search over the tries, which commits a word `HELD_BACK` later."""
        held: deque[tuple[np.ndarray, int, np.ndarray]] = deque()
        committed = _NOTHING
        for row, newest in enumerate(messages):
            waiting, counter = [newest], 0
            while waiting:
                if counter >> self.counter_bits:
                    if not held:
                        raise Unencodable(f"no word was found for the message in row {row}; change any bit of it")
                    message, counter, _ = held.pop()
                    waiting.append(message)
                else:
                    word, fits = self._try(waiting[-1][None], counter, self._ends(held[-1][2]) if held else committed)
                    if fits[0]:
                        held.append((waiting.pop(), counter, word))
                        counter = -1
                counter += 1
            if len(held) > HELD_BACK:
                committed = self._ends(word := held.popleft()[2])
                yield word[0]
        yield from (word[0] for _, _, word in held)

    def decode(self, words: np.ndarray, previous: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Return the messages, and which words have one. In a stream, each word follows its row of `previous`."""
        messages, valid = np.zeros((len(words), self.bits), np.uint8), np.zeros(len(words), bool)
        size = self.counter_bits + self.bits
        for rows in self._batches(len(words)):
            before = _NOTHING if previous is None else self._ends(previous[rows])
            digits, points = blank_digits(len(rows), self.guide.length), np.zeros((len(rows), -(-size // 8)), np.uint8)
            inside = last_points(digits, self.guide.walk(before, words[rows], digits, False), size, points)
            rows, bits = rows[inside], np.unpackbits(points[inside], axis=1, count=size)
            counters = bits[:, : self.counter_bits] @ (1 << np.arange(self.counter_bits)[::-1])
            for counter in np.unique(counters).tolist():
                messages[rows[counters == counter]] = bits[counters == counter, -self.bits :] ^ self._key(counter)
            valid[rows], counter = True, 0
            while not self.guide.memory and (later := (counters > counter) & valid[rows]).any():
                valid[rows[later]] = ~self._try(messages[rows[later]], counter)[1]  # an earlier try would have won
                counter += 1
        messages[~valid] = 0
        return messages, valid

    def _try(self, messages: np.ndarray, counter: int, before: np.ndarray = _NOTHING) -> tuple[np.ndarray, np.ndarray]:
        bits = np.empty((len(messages), self.counter_bits + self.bits), np.uint8)
        bits[:, : self.counter_bits] = counter >> np.arange(self.counter_bits)[::-1] & 1
        bits[:, self.counter_bits :] = messages ^ self._key(counter)
        digits, words = blank_digits(len(bits), self.guide.length), np.zeros((len(bits), self.guide.length), np.uint8)
        digits[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
        width, offset, position = self.guide.walk(before, words, digits, True).T
        beyond = 8 * position - bits.shape[1]
        return words, (width > 0) & (beyond > 0) & (width - 1 - offset < 1 << beyond.clip(0, 48))

    def _key(self, counter: int) -> np.ndarray:
        if counter not in self._keys:
            self._keys[counter] = _noise(f"key {counter}", -(-self.bits // 8))
        return np.unpackbits(self._keys[counter], count=self.bits)

    def _ends(self, words: np.ndarray) -> np.ndarray:
        return words[:, self.guide.length - self.guide.memory :].copy()

    def _batches(self, count: int) -> Iterator[np.ndarray]:
        size = max(1, _CELLS_A_CALL // self.guide.length)
        return (np.arange(start, min(start + size, count)) for start in range(0, count, size))


def _sizes(carried: list[int]) -> tuple[int, int]:
    """Return the bits of a message and of the counter, from the ascending information in the trials.

    A try fits if it carries as much as the trial of some rank. Tries and trials are draws of one kind, so all T tries
    rank below that trial with probability C(rank + T, T) / C(trials + T, T), whatever the distribution. Four more bits
    pay for choosing among the counters. Only the lowest quarter of the trials may be passed over, for speed.
    """
    trials, dead, options = len(carried), sum(information <= 0 for information in carried), [(0, 0)]
    for counter_bits in range(1, 13):
        tries = 1 << counter_bits
        allowed = math.comb(trials + tries, trials) >> FAILURE_BITS + 4
        ranks = range(dead, min(dead + (trials - dead) // 4 + 1, trials))
        options += [(carried[r] - counter_bits, -counter_bits) for r in ranks if math.comb(r + tries, r) <= allowed]
    bits, fewest = max(options)
    if not bits:
        raise TooLarge("the guide finds too few of its words to carry a message")
    return bits, -fewest
