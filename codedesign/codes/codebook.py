"""A list of words."""

import reprlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.display import bit_string, format_word
from codedesign.support import html
from codedesign.support.arguments import bit_rows, integer, one_word
from codedesign.support.arrays import Names, without_names
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import limb_count, pack, unpack


class Codebook:
    """Words of one length, stored packed. Indexing, iterating and `np.asarray` give uint8 rows.

    `packed` holds the words of `length` bits. `code` is the constraint code that they come from, if any, and `complete`
    says that none of it is missing. `names` is a tuple with a name for each word, or None.

    >>> book = Codebook.from_words(["0011", "1100"])
    >>> len(book), book[1].tolist(), int(book[0, 1])
    (2, [1, 1, 0, 0], 0)
    """

    def __init__(
        self,
        packed: np.ndarray,
        length: int,
        *,
        code: ConstraintCode | None = None,
        complete: bool = True,
        names: Iterable[str] | None = None,
    ) -> None:
        self.length = integer("length", length)
        if not isinstance(packed, np.ndarray) or packed.shape[1:] != (limb_count(self.length),):
            raise InvalidInput(
                f"packed must be another codebook's, not {reprlib.repr(packed)}; see Codebook.from_words"
            )
        self.packed = np.ascontiguousarray(packed, np.uint64).view()
        self.packed.flags.writeable = False
        self.code = None if code is None else require_code(code)
        self.complete = complete
        self.names = _checked_names(names, len(self.packed))

    @staticmethod
    def from_words(words: Any, names: Iterable[str] | None = None) -> "Codebook":
        """Keep `words` as they are given, repeats included: rows of 0 and 1, strings, a DataFrame or a sparse array.

        `names` label the words. By default a codebook, a DataFrame, a Series or a dict keeps its own.
        """
        if isinstance(words, Codebook):
            if names is None:
                return words
            return Codebook(words.packed, words.length, code=words.code, complete=words.complete, names=names)
        words, own_names = without_names(words)
        rows = bit_rows("word", words)
        return Codebook(pack(rows), rows.shape[1], names=own_names if names is None else names)

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, index: Any) -> np.ndarray:
        """Index as the array of shape (words, length) would be, unpacking only the words that are needed."""
        words, *bits = index if isinstance(index, tuple) and index else (index,)
        if words is Ellipsis or words is None or (np.ndim(words) > 1 and np.asarray(words).dtype == bool):
            return unpack(self.packed, self.length)[index]
        chosen = self.packed[words, :]
        rows = unpack(chosen.reshape(-1, chosen.shape[-1]), self.length)
        if not bits:
            return rows.reshape(*chosen.shape[:-1], self.length)
        places = slice(None) if isinstance(words, slice) else np.arange(len(rows)).reshape(chosen.shape[:-1])
        return rows[places, *bits]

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
        row = one_word(word, self.code.shape if self.code else (self.length,))
        return row.shape[1] == self.length and bool((self.packed == pack(row)).all(axis=1).any())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codebook) and self.length == other.length and np.array_equal(self.packed, other.packed)

    @property
    def weights(self) -> np.ndarray:
        """The number of ones in each word."""
        return np.bitwise_count(self.packed).sum(axis=1, dtype=np.int64)

    def grid(self, index: int) -> str:
        """Return the word at `index` as text, in its code's shape."""
        return format_word(self[index], self.code.shape if self.code else (self.length,))

    def __repr__(self) -> str:
        words = "1 word" if len(self) == 1 else f"{len(self):,} words"
        return f"<Codebook: {words} of length {self.length}{'' if self.complete else ', incomplete'}>"

    def _repr_html_(self) -> str:
        shown = self[: html.MAX_SIDE]
        columns = {"name": self.names} if self.names else {}
        rows = zip(range(len(shown)), *columns.values(), map(bit_string, shown), strict=False)
        picture = html.picture(shown, (len(self), self.length)) if shown.size else None
        return html.card(repr(self)[1:-1], picture, html.table(["", *columns, "word"], rows, len(self)))


def _checked_names(names: Iterable[str] | None, count: int) -> Names:
    if names is None:
        return None
    checked = tuple(map(str, names)) if isinstance(names, Iterable) and not isinstance(names, str) else None
    if checked is None or len(checked) != count:
        raise InvalidInput(f"names must be a list with one name for each of the {count:,} words")
    return checked
