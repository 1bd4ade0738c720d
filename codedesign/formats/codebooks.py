"""Reading a codebook in any of its forms."""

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
        raise reading.source.error(
            f"it holds no words of 0 and 1, and reads more like {holds}; for words as the places of their ones "
            f"or in hexadecimal, give {option('form', 'supports', 'hex')}"
        )
    return reading.designs[0]
