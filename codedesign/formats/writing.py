"""Writing codebooks and constraints in other programs' forms."""

import filecmp
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from codedesign.codes.code import ConstraintCode, require_code
from codedesign.codes.codebook import Codebook
from codedesign.formats.table import CODE_FORMATS, WORD_FORMATS, Format, function
from codedesign.support.arguments import choice
from codedesign.support.errors import InvalidInput
from codedesign.support.storage import PathLike, as_path, replacing


def format_of(path: PathLike, given: str | None, formats: Mapping[str, Format]) -> Format:
    """Return the format that is given, or else the one that the file's ending stands for."""
    suffix = as_path(path).suffix.lower()
    if given is not None:
        return formats[choice("format", given, formats)]
    for each in formats.values():
        if suffix in (*each.endings, f".{each.name}"):
            return each
    endings = ", ".join(each.endings[0] for each in formats.values())
    raise InvalidInput(f"the name {path} shows no format; end it in {endings}, or give a format")


def write_codebook(
    path: PathLike, words: Any, *, format: str | None = None, names: Sequence[str] | None = None, force: bool = False
) -> None:
    """Write `words` in a `format`: "text", "csv", "numpy", "json", "gap", "sage" or "brouwer".

    By default the ending decides. Brouwer's form has generators and one word an orbit, where a group is known.
    `names` label the words, in place of a codebook's own; text, NumPy and Brouwer's files hold none. A different file
    at `path` is replaced only with `force`.
    """
    chosen, book = format_of(path, format, WORD_FORMATS), Codebook.from_words(words, names)
    if not book.length:
        raise InvalidInput("an empty list does not show the words' length; give an array of shape (0, length)")
    if names is not None and not chosen.keeps_names:
        raise InvalidInput(f"the format {chosen.name} holds no names; write a CSV")
    _write(path, function(chosen.writer)(book), force)


def write_code(path: PathLike, code: ConstraintCode, *, format: str | None = None, force: bool = False) -> None:
    """Write the constraints of `code` in a `format`: "dimacs", "opb" or "alist"; by default, as the ending says.

    A different file at `path` is replaced only with `force`.
    """
    lines = function(format_of(path, format, CODE_FORMATS).writer)(require_code(code))
    _write(path, (f"{line}\n".encode() for line in lines), force)


def _write(path: PathLike, parts: Iterable[bytes], force: bool) -> None:
    with replacing(path) as file:
        file.writelines(parts)
        file.flush()
        if not force and Path(path).is_file() and not filecmp.cmp(file.name, path, shallow=False):
            raise InvalidInput(f"{path} holds something else; choose another path, or give --force (force=True)")
