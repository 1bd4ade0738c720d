"""What every syntax is read into: rows of data, with what the file says about them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row
from codedesign.formats.syntax.titles import Stated, stated_in


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    heading: list[str] | None = None
    stated: Stated = field(default_factory=dict)
    captions: list[str] = field(default_factory=list)
    """Its titles, and the names of the variables that hold it."""
    holds: str | None = None
    """One of "blocks", "words", "squares", "array" and "points by blocks", where a call or a field says so."""
    labels: list[str] | None = None
    """The points or the names of the words, where they are listed apart."""
    bits: np.ndarray | None = None
    """Stands for the rows where they came as one array."""
    is_title: Callable[[Row], bool] = lambda row: False
    is_plain: bool = False
    """Whether the rows are the lines of the text. Only the first are split until a reader asks for all."""
    aligned: bool = False

    def add_title(self, source: Source, row: Row) -> None:
        source.note(f"skipped line {row.line} as a title")
        self.captions.append(row.text)
        self.stated |= stated_in(row.text)
