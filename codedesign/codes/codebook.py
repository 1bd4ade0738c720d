"""A list of words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.display import format_word
from codedesign.support.arguments import bit_rows, integer
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import pack, unpack


class Codebook:
    """Words of one length, stored packed. Indexing, iterating and `np.asarray` give uint8 rows.

    `code` is the constraint code that the words come from, if any, and `complete` says that none of it is missing.

    >>> book = Codebook.from_words(["0011", "1100"])
    >>> len(book), book[1].tolist()
    (2, [1, 1, 0, 0])
    """

    def __init__(
        self, packed: np.ndarray, length: int, *, code: ConstraintCode | None = None, complete: bool = True
    ) -> None:
        self.packed = np.ascontiguousarray(packed, np.uint64).view()
        self.packed.flags.writeable = False
        self.length = length
        self.code = code
        self.complete = complete

    @staticmethod
    def from_words(words: Any) -> "Codebook":
        """Keep rows of 0 and 1 as they are given, repeats included. A codebook is returned as it is."""
        if isinstance(words, Codebook):
            return words
        rows = bit_rows("word", words)
        return Codebook(pack(rows), rows.shape[1])

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, index: Any) -> np.ndarray:
        chosen = self.packed[index, :]
        return unpack(chosen[None], self.length)[0] if chosen.ndim == 1 else unpack(chosen, self.length)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self[:], dtype)

    def batches(self, size: int = 65_536) -> Iterator[np.ndarray]:
        """Yield the words unpacked, at most `size` at a time."""
        for start in range(0, len(self), integer("size", size, 1)):
            yield self[start : start + size]

    def __iter__(self) -> Iterator[np.ndarray]:
        for batch in self.batches(4096):
            yield from batch

    def __contains__(self, word: Any) -> bool:
        try:
            wanted = pack(bit_rows("word", word, self.length))
        except InvalidInput:
            return False
        return len(wanted) == 1 and bool((self.packed == wanted).all(axis=1).any())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codebook) and self.length == other.length and np.array_equal(self.packed, other.packed)

    @property
    def weights(self) -> np.ndarray:
        """The number of ones in each word."""
        return np.bitwise_count(self.packed).sum(axis=1, dtype=np.int64)

    def grid(self, index: int) -> str:
        """Return one word as text, in its code's shape."""
        return format_word(self[index], self.code.shape if self.code else (self.length,))

    def __repr__(self) -> str:
        words = "1 word" if len(self) == 1 else f"{len(self):,} words"
        return f"<Codebook: {words} of length {self.length}{'' if self.complete else ', incomplete'}>"
