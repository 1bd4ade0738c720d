"""Reading a codebook in any of its forms."""

import reprlib

from codedesign.codes.codebook import Codebook
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source, option
from codedesign.support.storage import PathLike


def read_codebook(
    path: PathLike, *, length: int | None = None, form: str | None = None, base: int | None = None
) -> Codebook:
    """Return the words of the file at `path`, in its order, with any repeats and any names.

    The options are needed only where an error asks for them: the words' `length`, as when a spreadsheet has dropped
    leading zeros, the file's `form`, and the `base` that the places of a word's ones count from.
    """
    reading = Reading(Source(path), "words", form, base, length=length)
    book = codebook_in(reading)
    reading.source.require_length(book.length, length)
    return book


def codebook_in(reading: Reading) -> Codebook:
    """Return the words, whose length differs from the given one if the file shows another."""
    holds = reading.format.holds
    if holds not in ("words", "matrix"):
        if not reading.sheets[0].rows and reading.format.name == "blocks":
            raise reading.source.error("it holds no words, nor any other data")
        cells = ((row.line, cell) for row in reading.sheets[0].rows for cell in row.tokens if cell.strip("01"))
        line, cell = (
            next(cells, (None, None)) if reading.format.name in ("blocks", "squares", "array") else (None, None)
        )
        cause = f"it is in the form {reading.format.name}" if cell is None else f"it has {reprlib.repr(cell)}"
        raise reading.source.error(
            f"it holds no words of 0 and 1, since {cause}; for words as the places of their ones "
            f"or in hexadecimal, give {option('form', 'supports', 'hex')}",
            line,
        )
    return reading.designs[0]
