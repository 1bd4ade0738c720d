"""Codebooks in JSON: ours, starfish's, and a table's records. Other JSON is read as a program's lists are."""

import json
import re
from typing import Any, TypeGuard

import numpy as np

from codedesign.codes.code import MAX_LENGTH, check_size
from codedesign.codes.codebook import Codebook
from codedesign.formats.reading import Reading
from codedesign.formats.source import Source
from codedesign.formats.syntax.rows import Row, plain_cell
from codedesign.formats.syntax.sheet import Sheet
from codedesign.formats.words import pack_strings, words_in
from codedesign.support.arguments import integer
from codedesign.support.errors import InvalidInput

FORMAT = "codedesign-codebook"
VERSION = 1

_OBJECT = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
_OF_WORDS = re.compile(r'"(?:words|mappings|format)"\s*:')
_OF_A_GROUP = re.compile("group|generator|orbit|shift", re.IGNORECASE)
_OF_DESIGNS = re.compile(r'"(?:blocks|lines|squares|array|points)"\s*:')


def is_json_object(source: Source) -> bool:
    return source.array is None and (opening := _OBJECT.match(source.head)) is not None and not opening[1]


def is_json(reading: Reading) -> bool:
    source = reading.source
    opening = _OBJECT.match(source.head) if source.array is None else None
    return opening is not None and bool(
        _OF_WORDS.search(source.text) or (opening[1] and not _OF_DESIGNS.search(source.head))
    )


def read_json(reading: Reading) -> list[Codebook]:
    source = reading.source

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            raise KeyError
        return fields

    try:
        document = json.loads(source.text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError, KeyError) as error:
        raise source.error("this JSON is damaged, or has a field twice", getattr(error, "lineno", None)) from None
    mappings = document.get("mappings") if isinstance(document, dict) else document
    if _are_objects(mappings) and _are_objects(mappings[0].get("codeword")):
        return [_starfish(source, mappings)]
    if _are_objects(document):
        return [_records(reading, document)]
    if (
        not isinstance(document, dict)
        or document.get("format", FORMAT) != FORMAT
        or not isinstance(document.get("words"), list)
    ):
        raise source.error('a JSON codebook must have a list of "words" and no other "format"')
    if document.get("version", VERSION) != VERSION:
        raise source.error(f"it has format version {document['version']!r}, and this release reads {VERSION}; upgrade")
    try:
        return [_listed(document)]
    except InvalidInput as error:
        raise source.error(str(error)) from None


def _are_objects(value: Any) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _listed(document: dict[str, Any]) -> Codebook:
    words = document["words"]
    others = {key: value for key, value in document.items() if key not in ("words", "names")}
    if unknown := [key for key, value in others.items() if isinstance(value, list) or _OF_A_GROUP.search(key)]:
        raise InvalidInput(f"the field {unknown[0]!r} is not understood; remove it")
    if not all(isinstance(word, str) for word in words):
        words = ["".join(map(str, word)) for word in Codebook.from_words(words)]
    length = integer("length", document.get("length", len(words[0]) if words else None), 1, MAX_LENGTH)
    if set(map(len, words)) - {length} or "".join(words).encode(errors="replace").translate(None, b"01"):
        index = next(index for index, word in enumerate(words) if len(word) != length or word.strip("01"))
        raise InvalidInput(f"word {index + 1} is not {length} bits of 0 and 1")
    if (size := document.get("size", document.get("count", len(words)))) != len(words):
        raise InvalidInput(f"it states {size!r} words and holds {len(words):,}")
    complete = document.get("complete") is not False
    return Codebook(pack_strings(words, length), length, complete=complete, names=document.get("names"))


def _records(reading: Reading, records: list[dict[str, Any]]) -> Codebook:
    """Each object is a row of a table, and errors count them as lines."""
    heading, rows = list(records[0]), []
    for number, record in enumerate(records, 1):
        if record.keys() != set(heading):
            raise reading.source.error(f"object {number} has other fields than the first")
        verbatim = ["" if record[key] is None else str(record[key]) for key in heading]
        rows.append(Row(number, list(map(plain_cell, verbatim)), (0, 0), ",", "", verbatim))
    return words_in(reading.source, Sheet(rows, heading), reading.length)[0]


def _starfish(source: Source, mappings: list[dict[str, Any]]) -> Codebook:
    """A word lists its lit rounds r and channels c. Its bits go round by round, over the rounds and channels in use."""
    try:
        places = [
            [(integer("r", spot["r"]), integer("c", spot["c"])) for spot in each["codeword"]] for each in mappings
        ]
        is_binary = all(spot["v"] == 1 for each in mappings for spot in each["codeword"])
        names = [each["target"] for each in mappings]
    except (KeyError, TypeError, InvalidInput):
        raise source.error(
            'each mapping needs a "target", and a "codeword" of whole numbers "r", "c" and "v"'
        ) from None
    if not is_binary or any(len(set(word)) < len(word) for word in places):
        raise source.error('a binary codeword lists each round and channel once, with "v": 1')
    rounds, channels = (1 + max(spot[axis] for word in places for spot in word) for axis in (0, 1))
    check_size(rounds * channels, len(places) * rounds * channels // 128)
    words = np.zeros((len(places), rounds, channels), np.uint8)
    for word, spots in zip(words, places, strict=True):
        for spot in spots:
            word[spot] = 1
    source.note(f"took the bits as {rounds} rounds of {channels} channels")
    return Codebook.from_words(words.reshape(len(words), -1), names)
