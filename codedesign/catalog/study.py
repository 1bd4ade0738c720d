"""One code under study, and the costly results that several of its claims share."""

from codedesign.analysis.classes import WordClass, classes, needs_listing
from codedesign.analysis.counting import count
from codedesign.analysis.listing import codewords
from codedesign.catalog.entry import Entry
from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign_solvers.core import Budget

MAX_WORDS_LISTED = 2_000_000


class Study:
    """It takes the code from an entry and none of the claims, so it serves to make them and to check them."""

    def __init__(self, entry: Entry, code: ConstraintCode | None = None) -> None:
        """Give the `code` that the entry is about if it is at hand, since a long one takes seconds to build again."""
        self.subject = code or entry.subject
        self.code = entry.code if isinstance(self.subject, Codebook) else self.subject
        self._book = self.subject if isinstance(self.subject, Codebook) else None
        self._size = None if self._book is None else len(self._book)
        self._classes: list[WordClass] | None = None

    def size(self, seconds: float | None = None) -> int:
        if self._size is None:
            self._size = count(self.code, seconds=seconds)
        return self._size

    def book(self, seconds: float | None = None) -> Codebook:
        if self._book is None:
            self._book = codewords(self.code, seconds=seconds)
        return self._book

    def classes(self, seconds: float | None = None) -> list[WordClass]:
        if self._classes is None:
            budget = Budget(seconds)
            words = self.book(seconds) if needs_listing(self.subject) else self.subject
            self._classes = classes(words, seconds=seconds and budget.remaining)
        return self._classes
