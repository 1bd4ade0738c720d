"""Files and stored entries as CODE."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.designs.planes import ProjectivePlane
from codedesign.formats.codes import CodeFile, plane_in, squares_in
from codedesign.formats.json_words import is_json_object
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.summary import described, summary
from codedesign.support.errors import InvalidInput

Builder = Callable[[], ConstraintCode | Codebook]


def say_read(path: Path, contents: str) -> None:
    print(f"read {path}: {contents}", file=sys.stderr)


def read_plane(
    path: Path, pick: int | None = None, base: int | None = None, points: str | None = None
) -> ProjectivePlane:
    reading = Reading(Source(path), "constraints", base=base, points=points)
    plane = plane_in(reading, pick)
    say_read(path, summary(reading, (pick or 1) - 1))
    return plane


def read_squares(path: Path, pick: int | None) -> np.ndarray:
    reading = Reading(Source(path), "squares")
    squares = squares_in(reading, pick)
    say_read(path, summary(reading, pick and pick - 1))
    return squares


def is_stored_result(source: Source) -> bool:
    """Say whether a file is the JSON of an entry, a recipe or a certificate."""
    if source.path.name.endswith(("entry.json", "certificate.json", "recipe.json")):  # it may be damaged
        return True
    return is_json_object(source) and re.search(r'"format"\s*:\s*"codedesign-(?!codebook)', source.text) is not None


def file_builders(
    path: Path,
    k: str | None,
    pick: str | None,
    options: tuple[Any, Any, Any, Any],
    net: int | list[int] | None,
    infinity: int | None,
    *,
    words: bool,
) -> list[Builder]:
    """Return what builds each design that is picked. Each says what it read as it builds."""
    source = None if path.is_dir() else Source(path)
    constraining = k is not None or net is not None or infinity is not None
    if source is None or is_stored_result(source):
        if constraining or pick not in (None, "all") or any(value is not None for value in options):
            raise InvalidInput(f"entries state their own constraints; of the options of CODE, {path} takes --pick all")
        return _entry_builders(path, pick, words)
    file = CodeFile(
        Reading(source, "either" if words and not constraining else "constraints", *options), k, net, infinity
    )

    def build(index: int) -> ConstraintCode | Codebook:
        subject = file.subject(index)
        say_read(path, file.summary(index))
        return subject

    chosen = range(len(file.reading.designs)) if pick == "all" else [file.picked(None if pick is None else int(pick))]
    return [partial(build, index) for index in chosen]


def _entry_builders(path: Path, pick: str | None, words: bool) -> list[Builder]:
    from codedesign.catalog.store import entry_files, read_entry

    def build(file: Path) -> ConstraintCode | Codebook:
        subject = read_entry(file).subject
        if isinstance(subject, Codebook) and not words:
            raise InvalidInput(f"{file} is the entry of a list of words, and this command needs constraints")
        say_read(file, f"an entry of {described(subject)}")
        return subject

    return [partial(build, file) for file in (entry_files(path) if pick == "all" else [path])]
