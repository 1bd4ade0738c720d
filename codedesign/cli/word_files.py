"""Files of words that commands write."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from codedesign.formats.table import WORD_FORMATS

if TYPE_CHECKING:
    from codedesign.codes.codebook import Codebook


def save_words(path: Path, book: "Codebook", format: str | None, force: bool) -> None:
    """Write a codebook, and say so if the format has no place for its names."""
    from codedesign.formats.writing import format_of, write_codebook

    write_codebook(path, book, format=format, force=force)
    if book.names and not format_of(path, format, WORD_FORMATS).keeps_names:
        keeping = ", ".join(each.endings[0] for each in WORD_FORMATS.values() if each.keeps_names)
        print(f"{path} has the words without their names; these keep them: {keeping}", file=sys.stderr)
